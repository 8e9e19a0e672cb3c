//! Solids and platforms that stay in their place, but come and go.

use crate::rules::{Fate, Tick};
use crate::{Entity, Kind, Rect, State};

const SWITCH_TICKS: i32 = 240;
/// In px.
const PROXIMITY: i32 = 20;

impl Tick<'_> {
    pub(in crate::rules) fn run_block(&mut self, block: &mut Entity) -> Fate {
        let rect = block.body.rect();
        match (block.kind, block.state) {
            (Kind::SwitchBlock, _) => self.run_switch(block),
            (Kind::ProximityBlock, _) if self.players().any(|it| it.body.rect().overlaps(rect.grown(PROXIMITY))) => {
                block.enter(State::Opened);
            }
            (Kind::CrackedPlatform, State::Waiting) | (Kind::CrumbleBlock, State::Idle)
                if self.view.archers.iter().any(|archer| archer.rides(rect)) =>
            {
                block.enter(State::Shaking);
            }
            (Kind::FakeWall, _) if self.is_touched(rect) => return self.shatter(block),
            _ => {}
        }
        Fate::Stays
    }

    /// `facing` is 1 while it should be solid, which it may have to wait for.
    fn run_switch(&self, block: &mut Entity) {
        block.count = (block.count + 1) % SWITCH_TICKS;
        if block.count == 0 {
            block.facing = -block.facing;
        }
        let due = if block.facing > 0 { State::Idle } else { State::Opened };
        if block.state != due {
            self.switch(block, due);
        }
    }

    /// An arrow hits a block.
    pub(in crate::rules) fn chip(&mut self, block: &mut Entity) -> Fate {
        match block.kind {
            Kind::MoonGlassBlock => block.enter(State::Opened),
            Kind::CrackedWall if block.hits <= 1 => return self.shatter(block),
            Kind::CrackedWall => block.hits -= 1,
            _ => {}
        }
        Fate::Stays
    }

    /// A crumbling wall takes those beside, above and below it along.
    pub(in crate::rules) fn crumble(&mut self, wall: &Entity) -> Fate {
        let rect = wall.body.rect();
        let reach = [
            Rect { left: rect.left - 1, width: rect.width + 2, ..rect },
            Rect { bottom: rect.bottom - 1, height: rect.height + 2, ..rect },
        ];
        self.each(
            |other: &Entity| {
                (other.kind, other.state) == (Kind::CrumbleWall, State::Idle)
                    && reach.iter().any(|reach| reach.overlaps(other.body.rect()))
            },
            |_, neighbour| {
                neighbour.enter(State::Shaking);
                Fate::Stays
            },
        );
        self.shatter(wall)
    }
}
