//! What a level is furnished with, and what arrows leave behind in it.

mod blocks;
mod explosions;
mod hazards;
mod movers;
mod props;

pub(super) use self::explosions::{BLAST, SUPER_BLAST};
use super::Tick;
use super::motion::{DOWN, RIGHT};
use crate::{Archer, ArcherState, Body, Rect};

impl Body {
    fn stands_on(&self, block: Rect) -> bool {
        self.speed.y <= 0 && self.rect().shifted(DOWN).overlaps(block) && !self.rect().overlaps(block)
    }
}

impl Archer {
    /// It stands on the block, or hangs from it.
    fn rides(&self, block: Rect) -> bool {
        let hands = self.body.rect().shifted(RIGHT * self.facing);
        let hands = Rect { bottom: hands.top() - 1, height: 1, ..hands };
        self.body.stands_on(block) || (self.state == ArcherState::LedgeGrab && hands.overlaps(block))
    }
}

impl Tick<'_> {
    /// Whether any archer overlaps an area.
    pub(super) fn is_touched(&self, area: Rect) -> bool {
        self.view.archers.iter().any(|archer| !archer.is_dead() && archer.body.rect().overlaps(area))
    }
}
