//! One match, from a start or a reset, and its recording.

use fuelpit_archers::protocol::Reply;
use fuelpit_archers::{Action, Archers, Death, Event, Grid, Phase, View};
use fuelpit_core::{Events, Game, Seat};

use crate::archive::{Archive, Tape};
use crate::gallery::Gallery;
use crate::setup::Setup;

pub(crate) struct Bout {
    setup: Setup,
    game: Archers,
    /// Those that no update has told of yet.
    deaths: Vec<Death>,
    tape: Option<Tape>,
}

impl Bout {
    pub(crate) fn new(setup: Setup, archive: Option<&Archive>, gallery: Option<&mut Gallery>) -> Self {
        let game = setup.start().expect("the settings were tried when they were requested");
        if let Some(gallery) = gallery {
            gallery.begin(&setup, &game);
        }
        Self { game, deaths: Vec::new(), tape: archive.map(|archive| archive.tape(setup.clone())), setup }
    }

    pub(crate) fn view(&self) -> &View {
        self.game.world().view()
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.game.world().level().grid
    }

    /// Here the sandbox has no end.
    pub(crate) fn is_over(&self) -> bool {
        !self.setup.is_sandbox() && self.game.outcome().is_some()
    }

    pub(crate) fn rematch(&self) -> Setup {
        self.setup.rematch(self.view().next_id)
    }

    pub(crate) fn take_deaths(&mut self) -> Vec<Death> {
        std::mem::take(&mut self.deaths)
    }

    /// Holds the replies' buttons for `frames` ticks, but never skips a round's last update or the next one's first.
    pub(crate) async fn play(&mut self, replies: Vec<(Seat, Reply)>, frames: u32, mut gallery: Option<&mut Gallery>) {
        let mut actions = vec![Action::NONE; self.setup.slots.len()];
        for (seat, reply) in replies {
            actions[seat.index()] = reply.action;
            if let Some(tape) = &mut self.tape {
                tape.draw(seat, reply.drawings);
            }
        }
        let is_ending = |view: &View| matches!(view.phase, Phase::Ended(_));
        for _ in 0..if is_ending(self.view()) { 1 } else { frames } {
            match &mut gallery {
                None => self.step(&actions, &mut Events::refusals_only()),
                Some(gallery) => {
                    gallery.press_buttons(&mut actions).await;
                    let mut events = Events::recording();
                    self.step(&actions, &mut events);
                    gallery.show(&self.game, &events, self.is_over());
                }
            }
            if is_ending(self.view()) {
                break;
            }
        }
    }

    fn step(&mut self, actions: &[Action], events: &mut Events<Event>) {
        self.game.step(actions, events);
        self.deaths.extend(&self.game.world().view().deaths);
        if let Some(tape) = &mut self.tape {
            tape.step(actions);
        }
        self.tape.take_if(|tape| tape.is_full());
    }
}
