//! The fields that every entity of an update has.

use schemars::JsonSchema;
use serde::Serialize;

use super::decimal::Vector;
use super::details::Details;
use crate::{Archer, Arrow, Body, Entity, Id, Kind, State, View};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Entity")]
pub(super) struct Listing {
    r#type: &'static str,
    pub(super) id: Id,
    /// The centre, in px, with y up.
    pos: Vector,
    /// In px a tick.
    vel: Vector,
    /// The full width and height, in px.
    size: Vector,
    /// Null for a type without states.
    state: Option<&'static str>,
    /// Monsters, bosses and enemy archers.
    is_enemy: bool,
    /// Touching it now is a hit. For an archer, it can stomp.
    can_hurt: bool,
    /// It is an enemy that a stomp damages.
    can_bounce_on: bool,
    is_dead: bool,
    /// -1 or 1 for archers and enemies, and otherwise 0.
    facing: i32,
    #[serde(flatten)]
    details: Details,
    #[serde(skip)]
    pub(super) importance: Importance,
}

/// The least important are left out of an update that would be too long.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Importance {
    Hat,
    Corpse,
    RestingArrow,
    Other,
    Archer,
}

impl Listing {
    /// In ascending order of id.
    pub(super) fn all_in(view: &View) -> Vec<Self> {
        let entities = view.entities.iter().filter(|entity| entity.is_listed()).map(Self::entity);
        let archers = view.archers.iter().map(Self::archer);
        let mut all: Vec<Self> = archers.chain(view.arrows.iter().map(Self::arrow)).chain(entities).collect();
        all.sort_unstable_by_key(|listing| listing.id);
        all
    }

    fn archer(archer: &Archer) -> Self {
        Self {
            state: Some(archer.state.name()),
            is_enemy: archer.is_enemy(),
            can_hurt: archer.can_hurt(),
            can_bounce_on: archer.is_enemy() && !archer.is_dead(),
            is_dead: archer.is_dead(),
            facing: archer.facing,
            importance: Importance::Archer,
            ..Self::plain("archer", archer.id, &archer.body, Details::of_archer(archer))
        }
    }

    fn arrow(arrow: &Arrow) -> Self {
        Self {
            state: Some(arrow.state.name()),
            can_hurt: arrow.is_dangerous(),
            importance: if arrow.is_flying() { Importance::Other } else { Importance::RestingArrow },
            ..Self::plain("arrow", arrow.id, &arrow.body, Details::of_arrow(arrow))
        }
    }

    fn entity(entity: &Entity) -> Self {
        let kind = if entity.kind == Kind::CasterShot { Kind::EnemyAttack } else { entity.kind };
        Self {
            state: shown_state(entity).map(State::name),
            is_enemy: entity.is_enemy(),
            can_hurt: entity.can_hurt(),
            can_bounce_on: entity.can_bounce_on(),
            is_dead: entity.is_dead(),
            facing: if entity.is_enemy() { entity.facing } else { 0 },
            importance: match kind {
                Kind::Hat | Kind::Crown => Importance::Hat,
                Kind::PlayerCorpse => Importance::Corpse,
                _ => Importance::Other,
            },
            ..Self::plain(kind.name(), entity.id, &entity.body, Details::of_entity(entity))
        }
    }

    fn plain(name: &'static str, id: Id, body: &Body, details: Details) -> Self {
        Self {
            r#type: name,
            id,
            pos: Vector::of_units(body.pos),
            vel: Vector::of_units(body.moved),
            size: Vector::of_pixels(body.size),
            state: None,
            is_enemy: false,
            can_hurt: false,
            can_bounce_on: false,
            is_dead: false,
            facing: 0,
            details,
            importance: Importance::Other,
        }
    }
}

/// The rules give everything a state, but the protocol knows of fewer.
fn shown_state(entity: &Entity) -> Option<State> {
    match (entity.kind, entity.state) {
        (Kind::Chest | Kind::CrackedPlatform | Kind::ShiftBlock, state) => Some(state),
        _ if !entity.is_enemy() => None,
        (_, state @ (State::Attack | State::Resting | State::Dead)) => Some(state),
        _ => Some(State::Idle),
    }
}
