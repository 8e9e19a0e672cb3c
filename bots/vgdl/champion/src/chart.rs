//! How far each cell is from a prize, and from a berth for cargo, among the things that stay where they are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fuelpit_sdk::vgdl::{Action, Briefing, Direction, Kind, Point, State};

use crate::lore::{Lore, Traits};
use crate::memory::Memory;

/// The distance of a cell from which there is no way.
const FAR: u16 = 400;
/// The costs of entering a cell, beyond the step itself.
const BREAKING: u16 = 3;
const DANGER: u16 = 2;
/// Cargo that can reach no berth counts as this many pushes away.
const STRANDED: u16 = 30;

/// Numbers the cells of a level, row by row.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    columns: i32,
    rows: i32,
    pub(crate) block: i32,
}

impl Grid {
    pub(crate) fn of(briefing: &Briefing) -> Self {
        Self { columns: briefing.columns as i32, rows: briefing.rows as i32, block: briefing.block as i32 }
    }

    pub(crate) fn cells(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// The nearest to a sprite at `position`.
    pub(crate) fn cell(self, position: Point) -> usize {
        let along = |pixels: i32, cells: i32| ((pixels + self.block / 2) / self.block).clamp(0, cells - 1);
        (along(position.y, self.rows) * self.columns + along(position.x, self.columns)) as usize
    }

    fn beside(self, cell: usize, way: Direction) -> Option<usize> {
        let (column, row) =
            (cell as i32 % self.columns + i32::from(way.x), cell as i32 / self.columns + i32::from(way.y));
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then_some((row * self.columns + column) as usize)
    }

    /// The least cost from each cell to any of `goals`. `cost` prices a step into a cell, made against a direction.
    fn distances(self, goals: Vec<usize>, cost: impl Fn(usize, Direction) -> Option<u16>) -> Vec<u16> {
        let mut distances = vec![FAR; self.cells()];
        goals.iter().for_each(|&cell| distances[cell] = 0);
        let mut queue: BinaryHeap<_> = goals.into_iter().map(|cell| Reverse((0, cell))).collect();
        while let Some(Reverse((distance, cell))) = queue.pop() {
            for way in Direction::ALL {
                if let Some((from, step)) = self.beside(cell, way).zip(cost(cell, way))
                    && distance + step < distances[from]
                {
                    distances[from] = distance + step;
                    queue.push(Reverse((distance + step, from)));
                }
            }
        }
        distances
    }
}

pub(crate) struct Chart {
    pub(crate) grid: Grid,
    to_prize: Vec<u16>,
    /// The types to be pushed, if there is anywhere to push them.
    cargo: Vec<Kind>,
    to_berth: Vec<u16>,
}

impl Chart {
    pub(crate) fn new(grid: Grid, now: &State, lore: &Lore, memory: &Memory) -> Self {
        let cells_of = |kind| now.sprites(kind).map(move |sprite| grid.cell(sprite.position));
        let cells = |test: fn(&Traits) -> bool| lore.kinds(test).flat_map(cells_of);

        let mut tolls = vec![Some(1); grid.cells()];
        for kind in lore.kinds(|it| (it.blocks || it.harms) && !it.roams) {
            let it = lore.of(kind);
            let toll =
                if it.blocks { (it.yields && !memory.is_futile(kind)).then_some(BREAKING) } else { Some(DANGER) };
            cells_of(kind).for_each(|cell| tolls[cell] = tolls[cell].zip(toll).map(|(sum, toll)| sum.max(1 + toll)));
        }

        let mut is_clear = vec![true; grid.cells()];
        cells(|it| it.stops_cargo).for_each(|cell| is_clear[cell] = false);
        let berths: Vec<_> = cells(|it| it.is_berth).collect();
        let cargo: Vec<_> = lore.kinds(|it| it.is_cargo && !berths.is_empty()).collect();
        let to_berth = grid.distances(berths, |cell, way| {
            let from = grid.beside(cell, way)?;
            (is_clear[from] && is_clear[grid.beside(from, way)?]).then_some(1)
        });

        let prizes = lore.kinds(|it| it.is_prize).filter(|&kind| !memory.is_futile(kind));
        let mut goals: Vec<_> = prizes.flat_map(cells_of).collect();
        // Cargo is a prize on the side from which a push brings it nearer.
        for cell in cargo.iter().copied().flat_map(cells_of) {
            let helps = |&way: &Direction| grid.beside(cell, way).is_some_and(|to| to_berth[to] < to_berth[cell]);
            goals.extend(Direction::ALL.into_iter().filter(helps).filter_map(|way| grid.beside(cell, -way)));
            tolls[cell] = Some(1 + BREAKING);
        }
        let mut is_goal = vec![false; grid.cells()];
        goals.iter().for_each(|&cell| is_goal[cell] = true);
        let to_prize = grid.distances(goals, |cell, _| tolls[cell].map(|toll| if is_goal[cell] { 1 } else { toll }));
        Self { grid, to_prize, cargo, to_berth }
    }

    pub(crate) fn steps_to_prize(&self, cell: usize) -> f32 {
        self.to_prize[cell].into()
    }

    pub(crate) fn pushes_left(&self, state: &State) -> f32 {
        let cargo = self.cargo.iter().flat_map(|&kind| state.sprites(kind));
        cargo.map(|sprite| f32::from(self.to_berth[self.grid.cell(sprite.position)].min(STRANDED))).sum()
    }

    /// Whether an action leads nearer to a prize.
    pub(crate) fn leads_on(&self, cell: usize, action: Action) -> bool {
        self.grid.beside(cell, action.direction()).is_some_and(|to| self.to_prize[to] < self.to_prize[cell])
    }
}
