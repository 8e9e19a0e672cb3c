//! The cheapest way from every cell to one of the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fuelpit_sdk::archers::Vec2;

use crate::terrain::{CELLS, Cell, Move, Terrain};

/// The cost of a cell from which no goal can be reached.
const LOST: i32 = 2000;

/// A place to be. Its handicap is the detour, in ticks, that we would make to reach a perfect one instead.
pub(crate) struct Goal {
    pub(crate) point: Vec2,
    pub(crate) handicap: i32,
}

/// What to do in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Signpost {
    /// In ticks, with the tolls on the way and the goal's handicap.
    pub(crate) cost: i32,
    /// Where the feet should go next. At a goal, it is in the same cell.
    pub(crate) next: Vec2,
    pub(crate) is_jump: bool,
}

impl Signpost {
    fn lost(cell: Cell) -> Self {
        Self { cost: LOST, next: cell.floor(), is_jump: false }
    }
}

pub(crate) struct Routes {
    terrain: Terrain,
    /// The moves that end in each cell.
    arrivals: Vec<Vec<Move>>,
    signposts: Vec<Signpost>,
}

impl Routes {
    pub(crate) fn new() -> Self {
        Self { terrain: Terrain::default(), arrivals: Vec::new(), signposts: Cell::all().map(Signpost::lost).collect() }
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(crate) fn at(&self, cell: Cell) -> Signpost {
        self.signposts[cell.index()]
    }

    /// Dijkstra's search, backwards from the goals. Being in a cell costs its toll.
    pub(crate) fn update(&mut self, terrain: &Terrain, goals: &[Goal], tolls: &[i32; CELLS]) {
        if *terrain != self.terrain || self.arrivals.is_empty() {
            self.terrain = *terrain;
            self.arrivals.resize(CELLS, Vec::new());
            self.arrivals.iter_mut().for_each(Vec::clear);
            terrain.for_each_move(|to, arrival| self.arrivals[to.index()].push(arrival));
        }
        self.signposts.clear();
        self.signposts.extend(Cell::all().map(Signpost::lost));

        let mut frontier = BinaryHeap::new();
        for goal in goals {
            let cell = terrain.cell_to_touch(goal.point);
            // We would stay there, and not just pass through.
            let cost = goal.handicap + 4 * tolls[cell.index()];
            self.offer(
                cell,
                Signpost { cost, next: Vec2::new(goal.point.x, cell.floor().y), is_jump: false },
                &mut frontier,
            );
        }
        while let Some(Reverse((cost, cell))) = frontier.pop() {
            if cost > self.at(cell).cost {
                continue;
            }
            for index in 0..self.arrivals[cell.index()].len() {
                let Move { from, ticks, is_jump } = self.arrivals[cell.index()][index];
                let cost = cost + ticks + tolls[from.index()];
                self.offer(from, Signpost { cost, next: cell.floor(), is_jump }, &mut frontier);
            }
        }
    }

    fn offer(&mut self, cell: Cell, signpost: Signpost, frontier: &mut BinaryHeap<Reverse<(i32, Cell)>>) {
        if signpost.cost < self.at(cell).cost {
            self.signposts[cell.index()] = signpost;
            frontier.push(Reverse((signpost.cost, cell)));
        }
    }
}
