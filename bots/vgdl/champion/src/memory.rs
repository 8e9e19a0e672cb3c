//! What the match so far has taught: where the avatar has lingered, and which prizes will not pay yet.

use fuelpit_sdk::Seat;
use fuelpit_sdk::vgdl::{Kind, Sprite, State};

use crate::chart::Grid;
use crate::lore::Lore;

/// The ticks beside a prize, with nothing gained, after which it counts as locked.
const PATIENCE: u32 = 4;
/// The ticks after which it is tried again, since it may only have been guarded.
const GRUDGE: u32 = 60;
/// What is left of a visit after one tick.
const FADING: f32 = 0.99;

/// The avatar's type, health and resources: all that a rule can ask of it.
type Means = (Kind, i32, Vec<(Kind, i32)>);

pub(crate) struct Memory {
    grid: Grid,
    /// By cell, since the last gain.
    visits: Vec<f32>,
    /// Each type that gave nothing, what the avatar had at the time, and the tick.
    futile: Vec<(Kind, Means, u32)>,
    means: Option<Means>,
    score: i64,
    ticks_beside_prize: u32,
}

impl Memory {
    pub(crate) fn new(grid: Grid) -> Self {
        let visits = vec![0.0; grid.cells()];
        Self { grid, visits, futile: Vec::new(), means: None, score: 0, ticks_beside_prize: 0 }
    }

    pub(crate) fn observe(&mut self, now: &State, seat: Seat, me: Sprite, lore: &Lore) {
        let means = (me.kind, me.health, now.resources(seat).collect());
        if self.means.as_ref() != Some(&means) || now.score(seat) > self.score {
            self.visits.fill(0.0);
            self.ticks_beside_prize = 0;
        }
        (self.means, self.score) = (Some(means.clone()), now.score(seat));
        self.futile.retain(|&(.., tick)| now.tick() < tick + GRUDGE);
        self.visits.iter_mut().for_each(|visits| *visits *= FADING);
        self.visits[self.grid.cell(me.position)] += 1.0;

        let is_beside = |prize: Sprite| prize.position.distance(me.position) <= self.grid.block as u32;
        let mut prizes = lore.kinds(|it| it.is_prize && !it.roams && !it.is_target);
        let Some(kind) = prizes.find(|&kind| !self.is_futile(kind) && now.sprites(kind).any(is_beside)) else { return };
        self.ticks_beside_prize += 1;
        if self.ticks_beside_prize > PATIENCE {
            self.futile.push((kind, means, now.tick()));
            self.ticks_beside_prize = 0;
        }
    }

    pub(crate) fn is_futile(&self, kind: Kind) -> bool {
        self.futile.iter().any(|(futile, means, _)| *futile == kind && Some(means) == self.means.as_ref())
    }

    pub(crate) fn visits(&self, cell: usize) -> f32 {
        self.visits[cell]
    }
}
