//! Finds ways through the levels by playing them.
//!
//! Only runs and plain jumps are tried, and any that ends on a ledge is dropped. So no way that is found here has a step
//! of over three cells, or needs a wall jump or a dodge.

use std::collections::{BTreeMap, HashSet};

use fuelpit_archers::{
    Action, ArcherState, Archers, CELL, Grid, Kind, Listed, ModeChoice, Placement, Settings, Solids, UNIT, World,
};
use fuelpit_core::Seed;

use super::*;

/// A move that has not landed by now is an endless fall.
const LONGEST_MOVE: u32 = 150;

/// The ticks during which jump and a direction are held.
struct Move {
    jump: u32,
    run: std::ops::Range<u32>,
}

const MOVES: [Move; 9] = [
    Move { jump: 0, run: 0..9 },
    Move { jump: 0, run: 0..20 },
    Move { jump: 0, run: 0..45 },
    Move { jump: 1, run: 0..20 },
    Move { jump: 15, run: 0..12 },
    Move { jump: 15, run: 0..24 },
    Move { jump: 15, run: 0..45 },
    Move { jump: 15, run: 6..24 },
    Move { jump: 15, run: 12..26 },
];

/// One archer, with the level's blocks, surfaces and traps at work.
fn alone_in(level: &Level, start: Vec2) -> World {
    let furniture = level.placements.iter().filter(|placement| placement.kind != Kind::PurpleArcherPortal);
    let entities = Listed(furniture.copied().chain([Placement::new(Kind::Archer, start * UNIT)]).collect());
    let (mode, solids) = (ModeChoice(Some(Mode::Sandbox)), Solids(Some(level.grid)));
    let settings = Settings { mode, solids, entities, ..Settings::default() };
    fuelpit_core::start::<Archers>(&settings, 1, Seed(0)).unwrap().world().clone()
}

/// Where the archer stands after a move, unless it has died or not landed.
fn play(world: &mut World, Move { jump, run }: &Move, way: Action) -> Option<Vec2> {
    for tick in 0..LONGEST_MOVE {
        let held = |is_held, button| if is_held { button } else { Action::NONE };
        world.step(&[held(tick < *jump, Action::JUMP) | held(run.contains(&tick), way)]);
        let archer = world.view().archer(0).filter(|archer| archer.state != ArcherState::LedgeGrab)?;
        if archer.on_ground && tick >= run.end {
            return Some(archer.body.center());
        }
    }
    None
}

/// A best-first search that goes on from each cell only once.
fn can_reach(level: &Level, start: Vec2, goal: Vec2) -> bool {
    let mut frontier = BTreeMap::from([((0, 0), alone_in(level, start))]);
    let mut seen = HashSet::new();
    while let Some((_, world)) = frontier.pop_first() {
        for (next, way) in MOVES.iter().flat_map(|next| [(next, Action::LEFT), (next, Action::RIGHT)]) {
            let mut world = world.clone();
            let Some(end) = play(&mut world, next, way) else { continue };
            let gap = end.to(goal);
            if gap.x.abs() < CELL && gap.y.abs() < CELL / 2 {
                return true;
            }
            if seen.insert(end / CELL) {
                frontier.insert((gap.length_squared(), seen.len()), world);
            }
        }
    }
    false
}

#[test]
fn every_spawn_point_can_reach_the_others_and_every_chest() {
    for level in all_levels() {
        // A chest's centre is 2 px below that of an archer beside it.
        let chests = level.chests.iter().flat_map(|&spot| [spot, mirrored(spot)]).map(|spot| spot + Vec2::new(0, 2));
        // From any stop of a round trip, one can get to all the others.
        let stops: Vec<_> = level.spawns.iter().copied().chain(chests).collect();
        for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            assert!(can_reach(&level, from, to), "{}: no way from {from:?} to {to:?}", level.name);
        }
    }
}

#[test]
fn the_search_climbs_a_step_of_three_cells_and_not_one_of_four() {
    let climbs = |cells: i32| {
        let grid = Grid::from_fn(|column, row| row == 0 || (column >= 16 && row <= cells));
        let level = Level { grid, placements: Vec::new(), ..all_levels().next().unwrap() };
        can_reach(&level, Vec2::new(50, 17), Vec2::new(250, 17 + cells * CELL))
    };
    assert_eq!([3, 4].map(climbs), [true, false]);
}
