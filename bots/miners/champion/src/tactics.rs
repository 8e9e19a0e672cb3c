//! How a squad flies: it keeps together on the way, and fights from the edge of its range.

use fuelpit_sdk::miners::{Kind, Pos, Ship};

use crate::route::Route;
use crate::situation::Situation;
use crate::traffic::{STEP, Traffic};

/// A ship turns on an armed enemy that is at most this many steps outside a fighter's range.
const ENGAGING_STEPS: u32 = 2;
/// How far a ship may get ahead of the middle of its squad.
const MAX_LEAD: u32 = 1;
/// Once in this many turns it moves on even so, since in a large squad it may be what holds the middle up.
const CREEP_INTERVAL: u32 = 4;
/// For each step nearer than need be. It is small, so that the front rank makes room for the next.
const TOO_CLOSE: u32 = 3;
/// For each enemy gun that bears on a tile, up to so many that it is still better to join the fight than to hang back.
const UNDER_FIRE: u32 = 2;
const MAX_GUNS: usize = 4;
/// For sitting out a fight indoors, where the building takes all the fire and its fall kills everyone inside.
const HIDING: u32 = 4;
/// The guard waits this far from its base, which keeps the docks and their doors free.
const POST_DISTANCE: u32 = 3;
/// For each step away from there. It is less than a miner's step, so that the guard gives way.
const OFF_POST: u32 = 3;

/// Sends a squad against whatever is at `targets`, and against anything armed that it meets on the way.
pub(crate) fn attack<'a>(situation: &Situation, squad: &[&'a Ship], targets: &[Pos], traffic: &mut Traffic<'a>) {
    let enemy = situation.enemy;
    let turrets = enemy.buildings.iter().filter(|building| building.kind == Kind::Turret).map(|turret| turret.pos);
    let guns: Vec<Pos> = enemy.fighters().map(|fighter| fighter.pos).chain(turrets).collect();
    let to_gun = Route::new(&situation.maze, guns.iter().copied());
    let to_target = Route::new(&situation.maze, targets.iter().copied());

    let guns_on = |tile: Pos| {
        guns.iter().filter(|gun| gun.distance(tile) <= situation.settings.fighter.range).take(MAX_GUNS).count() as u32
    };

    let contact = situation.settings.fighter.range + ENGAGING_STEPS;
    let is_engaged = squad.iter().any(|ship| to_gun.steps(ship.pos) <= contact);
    let mut progress: Vec<u32> = squad.iter().map(|ship| to_target.steps(ship.pos)).collect();
    progress.sort_unstable();
    let middle = progress.get(progress.len() / 2).filter(|_| !situation.turn.is_multiple_of(CREEP_INTERVAL));
    let front = middle.map_or(0, |middle| middle.saturating_sub(MAX_LEAD + 1));

    for &ship in squad {
        let range = situation.settings.weapon(ship.kind).map_or(0, |weapon| weapon.range).max(1);
        let (route, foes, limit) = if is_engaged && to_gun.steps(ship.pos) <= 2 * contact {
            (&to_gun, &guns[..], 0)
        } else {
            (&to_target, targets, front)
        };
        let foe = foes.iter().min_by_key(|&&foe| (foe.distance(ship.pos), situation.mirrored(foe)));
        traffic.direct(ship, None, |tile| {
            // Shots pass over deposits, so a ship may be in range with a long way still to fly.
            let approach = match foe.and_then(|foe| range.checked_sub(foe.distance(tile))) {
                Some(slack) => slack * TOO_CLOSE + guns_on(tile) * UNDER_FIRE,
                None => route.steps(tile).max(limit).saturating_sub(range) * STEP,
            };
            approach + if situation.is_our_building(tile) { HIDING } else { 0 }
        });
    }
}

/// Gathers a squad around one of our bases.
pub(crate) fn guard<'a>(situation: &Situation, squad: &[&'a Ship], base: Pos, traffic: &mut Traffic<'a>) {
    let route = Route::new(&situation.maze, [base]);
    for &ship in squad {
        traffic.direct(ship, None, |tile| {
            let steps = route.steps(tile);
            // Flat near the post, so that the guard comes to rest.
            let straying = POST_DISTANCE.saturating_sub(steps + 1) + steps.saturating_sub(POST_DISTANCE + 1);
            (straying + situation.danger[tile]) * OFF_POST
        });
    }
}
