//! Where each piece is, and which way it faces, part of the way through a turn.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use fuelpit_core::Seat;
use fuelpit_miners::{Building, Event, Id, Kind, Loss, Miners, Piece, Pos, Resource, Ship};

use super::{SEATS, Scene, centre};
use crate::canvas::{Point, mix, ramp};
use crate::playback::Moment;

/// The point in a turn at which losses vanish and blow up. Before the end, so that a paused frame has the blast.
pub(super) const IMPACT: f64 = 0.8;
/// The share of a turn that it takes to face another way.
const TURNING: f64 = 0.55;

/// The pieces on show: buildings, and then the ships that are not docked throughout.
pub(super) struct Cast<'a>(Vec<Actor<'a>>);

pub(super) struct Actor<'a> {
    pub(super) piece: Piece,
    pub(super) at: Point,
    pub(super) heading: f64,
    /// Below 1 while a ship docks or leaves.
    pub(super) size: f64,
    pub(super) is_moving: bool,
    pub(super) health: u32,
    pub(super) cargo: &'a [Resource],
    pub(super) building: Option<&'a Building>,
}

impl<'a> Cast<'a> {
    pub(super) fn of(scene: &Scene<'a>) -> Self {
        let buildings = SEATS.into_iter().flat_map(|seat| {
            let standing = &current(scene).players()[seat.index()].buildings;
            standing.iter().map(move |building| Actor::building(scene, seat, building))
        });
        let ships = SEATS.into_iter().flat_map(|seat| {
            scene.before().players()[seat.index()].ships.iter().filter_map(move |ship| Actor::ship(scene, seat, ship))
        });
        Self(buildings.chain(ships).collect())
    }

    pub(super) fn actors(&self) -> &[Actor<'a>] {
        &self.0
    }

    /// Where a piece is now; one that is not on show is where the event left it.
    pub(super) fn locate(&self, piece: Piece) -> Point {
        self.0.iter().find(|actor| actor.piece.id == piece.id).map_or(centre(piece.pos), |actor| actor.at)
    }
}

/// The state whose buildings, health and cargo are on show.
fn current<'a>(scene: &Scene<'a>) -> &'a Miners {
    if scene.progress < IMPACT { scene.before() } else { scene.after() }
}

impl<'a> Actor<'a> {
    fn building(scene: &Scene, seat: Seat, building: &'a Building) -> Self {
        let piece = Piece { seat, id: building.id, kind: building.kind, pos: building.pos };
        let heading = match building.kind {
            Kind::Turret => swing(aim(scene.before(), piece), aim(scene.after(), piece), scene.progress),
            _ => 0.0,
        };
        let (at, health) = (centre(piece.pos), building.health);
        Self { piece, at, heading, size: 1.0, is_moving: false, health, cargo: &[], building: Some(building) }
    }

    /// A ship is built docked, so every one on show was there before the turn.
    fn ship(scene: &Scene<'a>, seat: Seat, before: &'a Ship) -> Option<Self> {
        let ship = current(scene).players()[seat.index()].ship(before.id)?;
        let (to, ends_docked) = match scene.after().players()[seat.index()].ship(ship.id) {
            Some(after) => (after.pos, after.docked),
            None => wreck(scene.events(), ship.id)?,
        };
        let is_moving = to != before.pos;
        let size_at = |docked| if docked { 0.0 } else { 1.0 };
        let size = mix(size_at(before.docked), size_at(ends_docked), scene.progress).sqrt();

        let old_heading = heading(scene.ago(1), before);
        let new_heading = match scene.after().players()[seat.index()].ship(ship.id) {
            Some(after) => heading(scene.ago(0), after),
            None if is_moving => bearing(before.pos, to),
            None => old_heading,
        };
        (size > 0.0).then(|| Self {
            piece: Piece { seat, id: ship.id, kind: ship.kind, pos: to },
            at: centre(before.pos).towards(centre(to), scene.progress),
            heading: swing(old_heading, new_heading, scene.progress),
            size,
            is_moving,
            health: ship.health,
            cargo: &ship.cargo,
            building: None,
        })
    }
}

/// Where a ship was destroyed, and whether it was docked there.
fn wreck(events: &[Event], id: Id) -> Option<(Pos, bool)> {
    events.iter().find_map(|event| match *event {
        Event::Destroyed { piece, cause } if piece.id == id => Some((piece.pos, cause == Loss::WithBuilding)),
        _ => None,
    })
}

/// A miner that stays to mine faces its deposit, and any other ship the way that it last went.
fn heading(moment: &Moment<Miners>, ship: &Ship) -> f64 {
    let deposit = moment.events.happened().iter().find_map(|event| match *event {
        Event::Mined { miner, from, .. } if miner.id == ship.id && miner.pos == ship.pos => Some(from),
        _ => None,
    });
    bearing(ship.pos, deposit.unwrap_or(ship.pos.step(ship.facing)))
}

/// A turret follows the nearest enemy ship.
fn aim(game: &Miners, turret: Piece) -> f64 {
    let enemies = game.players()[1 - turret.seat.index()].ships.iter();
    let nearest = enemies.min_by_key(|ship| (ship.docked, ship.pos.distance(turret.pos)));
    nearest.map_or(-FRAC_PI_2, |ship| bearing(turret.pos, ship.pos))
}

fn bearing(from: Pos, to: Pos) -> f64 {
    (centre(to) - centre(from)).angle()
}

/// Turns the short way round, and eases to a stop.
fn swing(from: f64, to: f64, progress: f64) -> f64 {
    let left = 1.0 - ramp(progress, 0.0, TURNING);
    to - ((to - from + PI).rem_euclid(TAU) - PI) * left * left
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::painters::miners::each_turn;

    #[test]
    fn a_swing_takes_the_short_way() {
        let halfway = swing(3.0, -3.0, 0.2).rem_euclid(TAU);
        assert!((3.0..TAU - 3.0).contains(&halfway));
    }

    #[test]
    fn a_paused_frame_shows_exactly_the_pieces_in_the_open() {
        each_turn(1.0, |scene| {
            let players = scene.after().players().iter();
            let buildings = players.clone().flat_map(|player| &player.buildings).map(|at| (at.id, centre(at.pos)));
            let ships = players.flat_map(|player| &player.ships).filter(|ship| !ship.docked);
            let expected = buildings.chain(ships.map(|ship| (ship.id, centre(ship.pos))));
            assert!(Cast::of(scene).actors().iter().map(|actor| (actor.piece.id, actor.at)).eq(expected));
        });
    }

    #[test]
    fn ships_that_collide_are_seen_on_their_way() {
        let mut seen = 0;
        each_turn(0.5, |scene| {
            for event in scene.events() {
                if let Event::Destroyed { piece, cause: Loss::Collision } = *event {
                    let distance = (Cast::of(scene).locate(piece) - centre(piece.pos)).length();
                    assert!([0.0, 0.5].contains(&distance));
                    seen += u32::from(distance > 0.0);
                }
            }
        });
        assert!(seen > 0);
    }
}
