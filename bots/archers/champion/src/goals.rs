//! Where it would be good to be, and where not. Everything is priced in ticks of running.

use fuelpit_sdk::archers::{
    Archer, Arrow, ArrowType, Body, Briefing, CELL, DIRECTIONS, Entity, Family, ItemType, Kind, Mode, Rect, State,
    Vec2, View, WIDTH, foes,
};

use crate::routes::Goal;
use crate::terrain::{CELLS, Cell, Terrain, cells_of};

/// The handicap of a loose arrow, by the arrows that we have.
const ARROW: [i32; 6] = [0, 40, 90, 130, 150, 170];
const TREASURE: i32 = 20;
const REVIVAL: i32 = 0;
const FIRING_SPOT: i32 = 100;
/// With no arrow to be had, all that is left is to land on somebody's head.
const STOMP: i32 = 250;
const ANYWHERE: i32 = 500;

/// The tolls of cells.
const DEADLY: i32 = 150;
const RISKY: i32 = 15;

/// The tick of a round at which the miasma starts, and the ticks that it takes for each px.
const MIASMA_START: i32 = 1800;
const MIASMA_PACE: i32 = 8;
/// The px to keep between us and it, since the way out may be a long one.
const MIASMA_MARGIN: i32 = 35;
/// The depth that lava rises to, in px.
const LAVA_DEPTH: i32 = 30;

/// The arrows that can kill.
pub(crate) fn ammunition(archer: &Archer) -> usize {
    archer.quiver.iter().filter(|&arrow| arrow != ArrowType::Toy).count()
}

pub(crate) fn goals(briefing: &Briefing, view: &View, terrain: &Terrain, me: &Archer) -> Vec<Goal> {
    let footholds = Cell::all().filter(|&cell| terrain.has_footing(cell));
    let mut goals: Vec<_> = footholds.map(|cell| Goal { point: cell.floor(), handicap: ANYWHERE }).collect();
    if !me.quiver.is_full() {
        let is_useful =
            |arrow: &&Arrow| arrow.can_be_collected() && arrow.fuse == 0 && arrow.arrow_type != ArrowType::Toy;
        let handicap = ARROW[ammunition(me)];
        goals.extend(view.arrows.iter().filter(is_useful).map(|arrow| Goal { point: arrow.body.center(), handicap }));
    }
    goals.extend(view.entities.iter().filter_map(|entity| {
        Some(Goal { point: entity.body.center(), handicap: attraction(briefing, view, entity)? })
    }));
    for foe in foes(briefing, view) {
        if ammunition(me) > 0 {
            goals.extend(firing_spots(terrain, foe));
        } else {
            goals.push(Goal { point: foe.center() + Vec2::new(0, foe.size.y / 2 + CELL), handicap: STOMP });
        }
    }
    goals
}

fn attraction(briefing: &Briefing, view: &View, entity: &Entity) -> Option<i32> {
    match (entity.kind, entity.item_type()) {
        (_, Some(ItemType::Bomb | ItemType::ArrowToy)) => None,
        (_, Some(_)) => Some(TREASURE),
        (Kind::Chest, _) => {
            matches!(entity.state, State::Appearing | State::Closed | State::Opening).then_some(TREASURE)
        }
        (Kind::PlayerCorpse, _) if briefing.terms.revive => {
            (view.side_of(entity.player?) == view.side_of(briefing.seat.0)).then_some(REVIVAL)
        }
        _ => None,
    }
}

/// The points from which one of the eight directions leads to a foe, neither too near nor too far.
fn firing_spots(terrain: &Terrain, foe: &Body) -> impl Iterator<Item = Goal> {
    DIRECTIONS.into_iter().flat_map(move |direction| {
        let ray = (1..=7).map(move |cells| (cells, foe.center() + direction.with_length(cells * CELL)));
        let clear = ray.take_while(|&(_, point)| !terrain.solids.overlaps(Rect::around(point, Arrow::SIZE)));
        clear.skip(2).map(move |(cells, bow)| {
            let point = bow - Vec2::new(0, 3);
            let unsteady = if terrain.has_footing(terrain.cell_to_touch(point)) { 0 } else { 20 };
            // What goes up comes down again.
            let overhead = if direction == Vec2::new(0, -1) { 40 } else { 0 };
            Goal { point, handicap: FIRING_SPOT + 8 * (cells - 4).abs() + unsteady + overhead }
        })
    })
}

/// Adds the price of the dangers that are too slow, or too far off, for looking ahead to notice.
pub(crate) fn add_tolls(briefing: &Briefing, view: &View, tolls: &mut [i32; CELLS]) {
    for (area, toll) in view.entities.iter().filter_map(danger) {
        cells_of(area).for_each(|cell| tolls[cell.index()] += toll);
    }
    let reach = (view.clock as i32 - MIASMA_START) / MIASMA_PACE + MIASMA_MARGIN;
    if briefing.terms.mode == Mode::Versus && reach > 0 {
        for cell in Cell::all() {
            let x = cell.floor().x;
            tolls[cell.index()] += (reach - x.min(WIDTH - x)).clamp(0, DEADLY / 2) * 2;
        }
    }
}

fn danger(entity: &Entity) -> Option<(Rect, i32)> {
    let rect = entity.body.rect();
    Some(match (entity.kind, entity.kind.family()) {
        (Kind::Lava, _) => (Rect { bottom: -CELL, height: LAVA_DEPTH + CELL, ..rect }, DEADLY),
        (Kind::Brambles, _) => (rect.grown(CELL / 2), DEADLY),
        (Kind::FloorMiasma, _) if entity.is_listed() => (rect, DEADLY),
        (Kind::HotCoals, _) => (rect, RISKY),
        (Kind::SpikeBall, _) => (rect.grown(2 * CELL), RISKY),
        (Kind::SensorBlock | Kind::CyclopsFist, _) => {
            (Rect { bottom: rect.bottom - 60, height: 60, ..rect }, RISKY / 3)
        }
        (_, Family::Boss) => (rect.grown(2 * CELL), RISKY),
        _ => return None,
    })
}
