//! Shows a config's matches to browsers, and takes the buttons of its `human` slots from them.

use std::time::Duration;

use fuelpit_archers::{Action, Archers, Event};
use fuelpit_core::{Events, Game, Outcome, Seat, Seats};
use fuelpit_live::{End, Reporter, Room, Sitter};
use tokio::time::Instant;

use crate::pace::Pace;
use crate::setup::{Setup, Slot};

/// The game's own speed, which is as fast as a person can play it.
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// An uncapped match plays thousands of ticks a second, and a browser needs only a few of them.
const LEAST_GAP: Duration = Duration::from_millis(10);

/// Dropping it tells the browsers that the match has ended.
pub(crate) struct Gallery {
    room: Room,
    pace: Pace,
    bout: Option<Showing>,
}

struct Showing {
    humans: Vec<Seat>,
    reporter: Reporter,
    ticks: u32,
    last_shown: Instant,
}

impl Gallery {
    pub(crate) fn new(room: Room) -> Self {
        Self { room, pace: Pace::new(TICK), bout: None }
    }

    pub(crate) fn begin(&mut self, setup: &Setup, game: &Archers) {
        let sitter = |(name, slot): (String, &Slot)| match slot {
            Slot::Remote => Sitter::Bot(name),
            Slot::Human => Sitter::Person(name),
        };
        let humans: Vec<_> = setup.seats_of(Slot::Human).collect();
        let mut reporter = Reporter::new(humans.clone(), Archers::FUEL);
        self.room.lay(setup.names().zip(&setup.slots).map(sitter));
        self.room.show(reporter.report(game, 0, &Events::refusals_only()));
        self.room.start();
        self.bout = Some(Showing { humans, reporter, ticks: 0, last_shown: Instant::now() });
    }

    /// Fills in the humans' actions for one tick. While a browser has a slot, it also waits until that tick is due.
    pub(crate) async fn press_buttons(&mut self, actions: &mut [Action]) {
        if self.room.is_played() {
            self.pace.wait().await;
        }
        self.bout.iter().flat_map(|bout| &bout.humans).for_each(|seat| actions[seat.index()] = Action::NONE);
        for (seat, played) in self.room.take_moves() {
            actions[seat.index()] = played.action::<Archers>();
        }
    }

    pub(crate) fn show(&mut self, game: &Archers, events: &Events<Event>, is_over: bool) {
        let Some(bout) = &mut self.bout else { return };
        bout.ticks = bout.ticks.wrapping_add(1);
        if is_over || self.room.is_played() || bout.last_shown.elapsed() >= LEAST_GAP {
            bout.last_shown = Instant::now();
            self.room.show(bout.reporter.report(game, bout.ticks, events));
        }
        if let Some(Outcome { ranks, scores }) = game.outcome().filter(|_| is_over) {
            let won = Seats::all(ranks.len()).iter().map(|seat| game.won(seat)).collect();
            self.room.end(&End { finished: true, ranks, scores, won, reason: None, replay: None });
            self.bout = None;
        }
    }
}

impl Drop for Gallery {
    fn drop(&mut self) {
        if self.bout.is_some() {
            self.room.end(&End::without_result("an agent has gone, or the client has sent a new config"));
        }
    }
}
