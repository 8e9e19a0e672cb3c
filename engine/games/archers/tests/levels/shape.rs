//! What can be told from a level's file alone.

use std::collections::HashSet;

use fuelpit_archers::{Archer, Arrow, CELL, Grid, Kind, Placement, Rect, Theme, UNIT};

use super::*;

fn cells() -> impl Iterator<Item = (i32, i32)> {
    (0..Grid::COLUMNS).flat_map(|column| (0..Grid::ROWS).map(move |row| (column, row)))
}

#[test]
fn each_mode_has_one_level_of_each_theme_and_no_two_levels_are_alike() {
    for mode in [Mode::Versus, Mode::Quest] {
        for theme in Theme::ALL {
            assert_eq!(levels(mode).filter(|level| level.theme == *theme).count(), 1, "{mode} {theme}");
        }
    }
    assert_eq!(all_levels().map(|level| level.name).collect::<HashSet<_>>().len(), 24);
    assert_eq!(all_levels().map(|level| level.grid.0).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn versus_levels_are_their_own_mirror_images() {
    let image = |placement: &Placement| Placement {
        pos: Vec2::new(WIDTH * UNIT - placement.pos.x, placement.pos.y),
        to: placement.to.map(mirrored),
        // Nothing else in a versus level has a front and a back.
        facing: if placement.kind == Kind::LoopPlatform { -placement.facing } else { placement.facing },
        ..*placement
    };
    for Level { name, grid, placements, .. } in levels(Mode::Versus) {
        assert_eq!(Grid::from_fn(|column, row| grid.is_solid(Grid::COLUMNS - 1 - column, row)), grid, "{name}");
        for placement in &placements {
            assert!(placements.contains(&image(placement)), "{name}: {placement}");
        }
    }
}

#[test]
fn versus_levels_have_two_pairs_of_spawn_points_and_at_least_two_of_chests() {
    for Level { name, spawns, chests, .. } in levels(Mode::Versus) {
        assert_eq!(spawns, [spawns[0], mirrored(spawns[0]), spawns[2], mirrored(spawns[2])], "{name}");
        assert!(chests.len() >= 2 && chests.iter().all(|spot| spot.x < WIDTH / 2), "{name}");
    }
}

#[test]
fn no_versus_archer_starts_in_plain_sight_of_another_within_100_px() {
    for Level { name, grid, spawns, .. } in levels(Mode::Versus) {
        for (index, &from) in spawns.iter().enumerate() {
            for way in spawns[..index].iter().map(|&to| from.to(to)).filter(|way| way.is_within(100)) {
                let mut line = (0..100).map(|percent| Rect::around(from + way * percent / 100, Arrow::SIZE));
                assert!(line.any(|rect| grid.overlaps(rect)), "{name}: from {from:?}");
            }
        }
    }
}

#[test]
fn quest_levels_rise_in_difficulty_and_have_room_for_four_players() {
    for (number, level) in (1..).zip(levels(Mode::Quest)) {
        assert_eq!((level.difficulty, level.spawns.len()), (number, 4), "{}", level.name);
        assert!(level.portals.len() >= 2 && !level.chests.is_empty(), "{}", level.name);
    }
}

#[test]
fn gaps_at_an_edge_match_the_opposite_edge() {
    for Level { name, grid, .. } in all_levels() {
        assert_eq!(grid.0.first(), grid.0.last(), "{name}");
        for row in 0..Grid::ROWS {
            assert_eq!(grid.is_solid(0, row), grid.is_solid(Grid::COLUMNS - 1, row), "{name}, row {row}");
        }
    }
}

#[test]
fn passages_are_at_least_two_cells_high() {
    for Level { name, grid, .. } in all_levels() {
        for (column, row) in cells() {
            let solids = [-1, 0, 1].map(|up| grid.is_solid(column, row + up));
            assert_ne!(solids, [true, false, true], "{name}, column {column}, row {row}");
        }
    }
}

#[test]
fn archers_and_chests_start_on_tiles_and_nothing_starts_inside_them() {
    for level in all_levels() {
        let Level { name, grid, .. } = &level;
        let archers = level.spawns.iter().map(|&spawn| Rect::around(spawn, Archer::SIZE));
        for rect in archers.chain(level.chests.iter().map(|&spot| Rect::around(spot, Kind::Chest.size()))) {
            assert!(!grid.overlaps(rect) && grid.overlaps(rect.shifted(Vec2::new(0, -1))), "{name}: {rect:?}");
        }
        let portals = level.portals.iter().map(|&portal| Rect::around(portal, Kind::Portal.size()));
        let placed = level.placements.iter().filter(|placement| placement.kind != Kind::Chain);
        for rect in portals.chain(placed.map(|placement| Rect::around(placement.pos / UNIT, placement.size))) {
            assert!(!grid.overlaps(rect), "{name}: {rect:?}");
        }
    }
}

#[test]
fn quest_level_2_has_a_clear_floor_at_100_from_50_to_270() {
    let grid = Level::built_in(Mode::Quest, 2).unwrap().grid;
    for column in 50 / CELL..270 / CELL {
        assert_eq!([9, 10, 11, 12].map(|row| grid.is_solid(column, row)), [true, false, false, false], "{column}");
    }
}
