//! Who is on the board at one instant of a tick, and where.

use std::collections::HashMap;

use fuelpit_vgdl::{Direction, Event, Kind, Sprite, State};

use super::pictures::Facing;
use super::{Scene, centre};
use crate::canvas::{Point, point};
use crate::sorting::sort_by_number;

/// How far into its last tick a sprite is still seen.
pub(super) const DEATH: f64 = 0.7;
/// A move of this many cells more than a sprite's speed is a jump, as through a portal, and is not shown on its way.
const LEAP: f64 = 1.5;

pub(super) struct Actor<'a> {
    pub(super) sprite: &'a Sprite,
    pub(super) centre: Point,
    pub(super) is_moving: bool,
}

impl Actor<'_> {
    pub(super) fn kind(&self) -> Kind {
        self.sprite.kind
    }
}

/// The visible sprites, lowest first.
pub(super) fn of<'a>(scene: &Scene<'a>) -> Vec<Actor<'a>> {
    let (before, after) = (scene.before().state(), scene.after().state());
    let mut departed: HashMap<u32, &Sprite> = before.sprites().map(|sprite| (sprite.id, sprite)).collect();
    let actor = |sprite: &'a Sprite, from, to| {
        let [from, to] = [from, to].map(|at| centre(after.world(), at));
        let is_leap = (to - from).length() > sprite.speed.abs() + LEAP;
        let share = if is_leap { scene.progress.round() } else { scene.progress };
        Actor { sprite, centre: from.towards(to, share), is_moving: from != to && !is_leap }
    };

    let mut actors = Vec::new();
    for sprite in after.sprites() {
        let from = departed.remove(&sprite.id).map_or(sprite.last, |earlier| earlier.position);
        actors.push(actor(sprite, from, sprite.position));
    }
    for event in scene.events().iter().filter(|_| scene.progress < DEATH) {
        if let Event::Killed(victim) = event
            && let Some(sprite) = departed.remove(&victim.id)
        {
            actors.push(actor(sprite, sprite.position, victim.at));
        }
    }

    let mut layers = vec![0; after.rules().types().len()];
    after.rules().draw_order().iter().zip(0..).for_each(|(kind, layer)| layers[kind.index()] = layer);
    actors.retain(|actor| is_visible(after, actor.kind()));
    sort_by_number(&mut actors, |actor| f64::from(layers[actor.kind().index()]));
    actors
}

/// An onlooker sees whatever any player does.
pub(super) fn is_visible(state: &State, kind: Kind) -> bool {
    state.rules()[kind].look.invisible[..state.players().len()].contains(&false)
}

/// The way that a sprite is turned, if its type is one that turns.
pub(super) fn orientation(state: &State, sprite: &Sprite) -> Option<Facing> {
    let Direction { x, y } = sprite.facing;
    Facing::along(point(x.into(), y.into())).filter(|_| state.rules()[sprite.kind].oriented)
}

/// The way of its latest move, if that was lately and `counts`.
pub(super) fn heading(scene: &Scene, sprite: &Sprite, counts: impl Fn(&Facing) -> bool) -> Option<Facing> {
    let place = |turns| {
        let state = scene.ago(turns).game.state();
        state.sprites_of(sprite.kind).find(|other| other.id == sprite.id).map(|it| centre(state.world(), it.position))
    };
    (0..super::MEMORY as usize).filter_map(|turns| Facing::along(place(turns)? - place(turns + 1)?)).find(counts)
}
