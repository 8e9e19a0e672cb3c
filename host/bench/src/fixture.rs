//! Who plays what in a measure.

use anyhow::{Context, Result};
use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_loader::{Loader, Terms};
use fuelpit_referee::{Entrant, Match};
use fuelpit_sandbox::BotThread;

/// One bot in every seat.
pub(crate) struct Fixture {
    game: &'static str,
    player: Player,
    seats: usize,
    /// Given the number of the match.
    settings: fn(u32) -> Changes,
}

pub(crate) enum Player {
    House(&'static str),
    PythonStarter,
}

impl Fixture {
    /// Its levels differ too much to leave their mix to chance.
    pub(crate) const ARCHERS: Self = Self {
        settings: |number| {
            Changes::from_iter([("level".into(), (number % 12 + 1).into()), ("rounds".into(), 5.into())])
        },
        ..Self::house("archers", "@starter", 2)
    };

    pub(crate) const fn new(game: &'static str, player: Player, seats: usize) -> Self {
        Self { game, player, seats, settings: |_| Changes::new() }
    }

    pub(crate) const fn house(game: &'static str, bot: &'static str, seats: usize) -> Self {
        Self::new(game, Player::House(bot), seats)
    }

    pub(crate) fn admit(&self, loader: &Loader) -> Result<Vec<Entrant>> {
        let game = fuelpit_catalog::find(self.game)?;
        let (name, file) = match self.player {
            Player::House(name) => (name, fuelpit_assets::house_bot(self.game, name)?.wasm),
            Player::PythonStarter => {
                let file = fuelpit_assets::file(&format!("starters/{}.py", self.game));
                ("starter", file.context("this build has no Python starter")?)
            }
        };
        let bot = loader.admit(file, Terms { rules: game.rules, start_fuel: game.fuel.start })?;
        Ok(vec![Entrant { name: name.to_owned(), bot: bot.into() }; self.seats])
    }
}

/// The matches of one measure, ready to play.
pub(crate) struct Series<'a> {
    pub(crate) game: &'static Entry,
    pub(crate) matches: u32,
    pub(crate) thread: &'a BotThread,
    fixture: &'a Fixture,
    entrants: &'a [Entrant],
}

impl<'a> Series<'a> {
    pub(crate) fn new(
        fixture: &'a Fixture,
        entrants: &'a [Entrant],
        matches: u32,
        thread: &'a BotThread,
    ) -> Result<Self> {
        Ok(Self { game: fuelpit_catalog::find(fixture.game)?, matches, thread, fixture, entrants })
    }

    pub(crate) fn for_each(&self, mut play: impl FnMut(Match) -> Result<()>) -> Result<()> {
        (0..self.matches).try_for_each(|number| {
            let settings = &(self.fixture.settings)(number);
            play(Match { seed: Seed(number.into()), settings, entrants: self.entrants })
        })
    }
}
