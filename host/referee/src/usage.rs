//! How near each bot came to its limits.

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::replay::Replay;
use fuelpit_core::{Events, Game};
use fuelpit_sandbox::BotThread;

use crate::{Match, MatchError, Table};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The most that a start-up or a later briefing used.
    pub start_fuel: u64,
    /// The bot's own turns, and what they used together.
    pub turns: u32,
    pub turn_fuel: u64,
    /// The turn that used the largest share of what it had.
    pub tightest: Option<TurnFuel>,
    pub memory_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct TurnFuel {
    pub turn: u32,
    pub used: u64,
    pub allowed: u64,
}

impl Usage {
    pub(crate) fn add_turn(&mut self, new: TurnFuel) {
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        self.turns += 1;
        self.turn_fuel += new.used;
        if self.tightest.is_none_or(|old| product(new.used, old.allowed) > product(old.used, new.allowed)) {
            self.tightest = Some(new);
        }
    }
}

impl Match<'_> {
    /// Like `play`, but it stops once `goes_on` says so, given the turns played. Also returns each seat's usage.
    pub fn play_while(
        self,
        game: &Entry,
        thread: &BotThread,
        goes_on: &dyn Fn(u32) -> bool,
    ) -> Result<(Replay, Vec<Usage>), MatchError> {
        struct Play<'a>(Match<'a>, &'a BotThread, &'a dyn Fn(u32) -> bool);

        impl Visitor for Play<'_> {
            type Output = Result<(Replay, Vec<Usage>), MatchError>;

            fn visit<G: Game>(self) -> Self::Output {
                let Self(order, thread, goes_on) = self;
                let (mut table, mut events, mut turns) = (Table::<G>::new(order, thread)?, Events::refusals_only(), 0);
                while table.game().outcome().is_none() && goes_on(turns) {
                    table.step(&mut events, |_| G::Action::default())?;
                    turns += 1;
                }
                let usage = table.usage();
                Ok((table.finish(), usage))
            }
        }

        game.visit(Play(self, thread, goes_on))
    }
}
