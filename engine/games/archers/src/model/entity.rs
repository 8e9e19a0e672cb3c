use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::named;
use crate::{Body, ChestType, Family, Id, ItemType, Kind, Vec2, WIDTH};

/// Anything in the world but an archer or an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Entity {
    pub id: Id,
    pub kind: Kind,
    pub variant: Variant,
    pub body: Body,
    pub state: State,
    /// The ticks spent in this state.
    pub timer: u16,
    /// -1 or 1: the way that it looks, travels or circles.
    pub facing: i32,
    /// The hits that an enemy or a cracked wall can still take.
    pub hits: u8,
    /// The ticks for which a wounded enemy cannot be hit.
    pub immune: u8,
    /// Its own tally: a miasma's reach, the angle of a beam, an orbit or a shot, a caster's or a switch's clock, a
    /// mover's distance, a worm's surface, a shot's bounces, or the ticks of a revival.
    pub count: i32,
    /// Whose corpse or hat it is, or who is to blame for it.
    pub player: Option<u8>,
    /// The enemy that it belongs to, or a chest's twin.
    pub parent: Option<Id>,
    pub route: Option<Route>,
}

/// The ends of a patrol or a track, as centres in px. A spike ball's pivot is `from`, and `to` is on its circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Route {
    pub from: Vec2,
    pub to: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    Plain,
    Sub(SubType),
    Item(ItemType),
    /// The contents are drawn when it opens, so they are known only of a special chest, or of an opened one's twin.
    Chest(ChestType, [Option<ItemType>; 3]),
}

named! {
    pub enum SubType as "sub-type" {
        Normal = "normal",
        Green = "green",
        Blue = "blue",
        Red = "red",
        Pink = "pink",
        Fire = "fire",
        GreenFire = "greenFire",
        Boss = "boss",
        Scythe = "scythe",
    }
}

named! {
    pub enum State as "state" {
        /// Also that of anything with only one state, of a block that is solid, and of a prop in its place.
        Idle = "idle",
        Attack = "attack",
        Resting = "resting",
        Dead = "dead",
        Appearing = "appearing",
        Closed = "closed",
        Opening = "opening",
        /// Of a chest, or of a block that can be passed.
        Opened = "opened",
        Waiting = "waiting",
        Shaking = "shaking",
        Shifting = "shifting",
        Respawning = "respawning",
        Moving = "moving",
        Returning = "returning",
        Falling = "falling",
        /// Not there for now.
        Hidden = "hidden",
        /// Harmless, but not for long.
        Warning = "warning",
        /// A hazard that hurts, or a boss behind its shield.
        Active = "active",
    }
}

impl Entity {
    /// The harmless start of an attack, in ticks.
    pub const WIND_UP: u16 = 15;
    /// In px.
    pub const BEAM_WIDTH: i32 = 8;

    pub const fn sub_type(&self) -> Option<SubType> {
        if let Variant::Sub(sub_type) = self.variant { Some(sub_type) } else { None }
    }

    pub const fn item_type(&self) -> Option<ItemType> {
        if let Variant::Item(item) = self.variant { Some(item) } else { None }
    }

    pub const fn chest_type(&self) -> Option<ChestType> {
        if let Variant::Chest(chest_type, _) = self.variant { Some(chest_type) } else { None }
    }

    /// Whether it is to be seen at all.
    pub const fn is_listed(&self) -> bool {
        !matches!(self.state, State::Hidden)
    }

    /// A monster or a boss, dead or alive.
    pub const fn is_enemy(&self) -> bool {
        matches!(self.kind.family(), Family::Monster | Family::Boss)
    }

    /// A killed enemy stays for a moment.
    pub const fn is_dead(&self) -> bool {
        self.is_enemy() && matches!(self.state, State::Dead)
    }

    /// Whether touching it now is a hit.
    pub const fn can_hurt(&self) -> bool {
        match (self.kind.family(), self.kind, self.state) {
            (_, _, State::Dead) | (_, Kind::CataclysmShieldOrb | Kind::Lantern | Kind::Exploder, _) => false,
            (Family::Boss | Family::Satellite, ..) | (_, Kind::FlamingSkull | Kind::Lava, _) => true,
            (Family::Monster, _, State::Attack) => self.timer >= Self::WIND_UP,
            (Family::Hazard | Family::Shot, _, State::Active) | (Family::Prop, _, State::Falling) => true,
            _ => false,
        }
    }

    /// Whether a stomp damages it.
    pub const fn can_bounce_on(&self) -> bool {
        matches!(self.kind.family(), Family::Monster) && !self.is_dead() && !self.burns()
    }

    /// Whether a stomp on it is a hit on the stomper.
    pub const fn burns(&self) -> bool {
        let is_fiery = matches!(self.kind, Kind::FlamingSkull)
            || matches!(self.variant, Variant::Sub(SubType::Fire | SubType::GreenFire));
        is_fiery && !self.is_dead()
    }

    /// Whether it is a solid or a platform just now.
    pub const fn is_collidable(&self) -> bool {
        matches!(self.kind.family(), Family::Block | Family::Mover)
            && !matches!(self.kind, Kind::FakeWall)
            && !matches!(self.state, State::Opened | State::Warning | State::Shifting | State::Dead | State::Respawning)
    }

    /// Whether a switch block is about to swap.
    pub const fn is_about_to_switch(&self) -> bool {
        matches!(self.kind, Kind::SwitchBlock) && self.count >= 180
    }

    /// Whether a boss's shield is up.
    pub const fn has_shield(&self) -> bool {
        matches!(self.kind.family(), Family::Boss) && matches!(self.state, State::Active)
    }

    /// The left and right edges of the clear air inside a miasma, in px.
    pub const fn miasma_edges(&self) -> (i32, i32) {
        (self.count, WIDTH - self.count)
    }

    /// The way that a beam lies or a missile points, as a vector of length 256.
    pub fn direction(&self) -> Vec2 {
        crate::geometry::at_angle(self.count, crate::UNIT)
    }
}
