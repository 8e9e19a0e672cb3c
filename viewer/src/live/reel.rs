//! Turns arrive in bursts and with jitter. The reel shows them at an even pace.

use std::collections::VecDeque;

use fuelpit_core::{Events, Game};

use crate::canvas::Point;
use crate::painters::Scene;
use crate::playback::Moment;

/// A hidden tab draws nothing, so turns pile up. Beyond this many, the oldest are never shown.
const MAX_BACKLOG: usize = 64;

/// `Cue` is whatever should take effect when its turn is shown.
pub(super) struct Reel<G: Game, Cue> {
    backlog: VecDeque<(Moment<G>, Cue)>,
    /// The moment on show, then earlier ones. Never empty.
    recent: Vec<Moment<G>>,
    style: Style,
    /// The moments shown so far, which is the painter's clock.
    shown: u32,
    progress: f64,
    /// How many more empty moments may follow the last real one.
    afterglow: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// How many earlier moments the painter needs.
    pub(super) memory: u32,
    /// Whether time goes on when there is nothing to show, until the last effect is gone.
    pub(super) fades: bool,
    /// The backlog at which the pace doubles.
    pub(super) slack: f64,
}

impl<G: Game, Cue> Reel<G, Cue> {
    pub(super) fn new(first: Moment<G>, style: Style) -> Self {
        let afterglow = if style.fades { style.memory } else { 0 };
        Self { backlog: VecDeque::new(), recent: vec![first], style, shown: 0, progress: 1.0, afterglow }
    }

    pub(super) fn push(&mut self, moment: Moment<G>, cue: Cue) {
        if self.backlog.len() == MAX_BACKLOG {
            self.backlog.pop_front();
        }
        self.backlog.push_back((moment, cue));
    }

    /// Lets the time of some turns pass, and calls `begin` for each that comes on. Returns whether the picture changed.
    pub(super) fn advance(&mut self, turns: f64, mut begin: impl FnMut(&Moment<G>, Cue)) -> bool {
        let before = (self.shown, self.progress);
        self.progress += turns * (1.0 + self.backlog.len() as f64 / self.style.slack);
        while self.progress > 1.0 {
            let moment = if let Some((moment, cue)) = self.backlog.pop_front() {
                begin(&moment, cue);
                self.afterglow = if self.style.fades { self.style.memory } else { 0 };
                moment
            } else if self.afterglow > 0 {
                self.afterglow -= 1;
                Moment { game: self.game().clone(), events: Events::recording() }
            } else {
                self.progress = 1.0;
                break;
            };
            self.recent.insert(0, moment);
            self.recent.truncate(self.style.memory as usize + 1);
            (self.shown, self.progress) = (self.shown + 1, self.progress - 1.0);
        }
        (self.shown, self.progress) != before
    }

    /// The position on show.
    pub(super) fn game(&self) -> &G {
        &self.recent[0].game
    }

    /// Whether the turn on show is the latest.
    pub(super) fn has_caught_up(&self) -> bool {
        self.backlog.is_empty()
    }

    /// Whether nothing moves any more.
    pub(super) fn is_at_rest(&self) -> bool {
        self.has_caught_up() && self.progress >= 1.0 && self.afterglow == 0
    }

    pub(super) fn scene(&self, pointer: Option<Point>) -> Scene<'_, G> {
        Scene::of(&self.recent, self.shown, self.progress, pointer)
    }
}

#[cfg(test)]
mod tests {
    use fuelpit_core::Seed;
    use fuelpit_mages::Mages;

    use super::*;

    fn moment() -> Moment<Mages> {
        Moment { game: fuelpit_core::start(&Default::default(), 2, Seed(0)).unwrap(), events: Events::recording() }
    }

    fn reel(backlog: u32, fades: bool) -> Reel<Mages, u32> {
        let mut reel = Reel::new(moment(), Style { memory: 3, fades, slack: 4.0 });
        (1..=backlog).for_each(|turn| reel.push(moment(), turn));
        reel
    }

    fn begun(reel: &mut Reel<Mages, u32>, turns: f64) -> Vec<u32> {
        let mut begun = Vec::new();
        reel.advance(turns, |_, turn| begun.push(turn));
        begun
    }

    #[test]
    fn a_burst_is_shown_in_order_and_faster_while_it_is_long() {
        let mut reel = reel(4, false);
        assert_eq!(begun(&mut reel, 1.0), [1, 2]);
        assert_eq!(begun(&mut reel, 0.5), [3]);
        assert!(!reel.has_caught_up());
        assert_eq!(begun(&mut reel, 9.0), [4]);
        assert!(reel.is_at_rest() && !reel.advance(1.0, |_, _| {}));
    }

    #[test]
    fn a_tab_that_was_hidden_skips_to_the_latest_turns() {
        assert_eq!(begun(&mut reel(1000, false), 100.0), Vec::from_iter(937..=1000));
    }

    #[test]
    fn effects_fade_for_as_long_as_the_painter_remembers() {
        let mut reel = reel(1, true);
        assert_eq!(begun(&mut reel, 100.0), [1]);
        assert_eq!((reel.shown, reel.recent.len(), reel.is_at_rest()), (4, 4, true));
    }
}
