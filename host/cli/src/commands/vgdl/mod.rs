//! `vgdl check` and `vgdl simulate`, and how both read a game and a level.

mod check;
mod findings;
mod simulate;

use std::path::Path;

use anyhow::Result;
use fuelpit_core::settings::Source;
use fuelpit_core::{Seed, SettingsError};
use fuelpit_vgdl::{Dialect, Rules, Settings, State, World};

use self::check::Check;
use self::findings::Findings;
use self::simulate::Simulate;
use crate::settings::names_a_file;
use crate::{input, wrong_call};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the mistakes in a game and its levels, and try each level with random moves
    Check(Check),
    /// Play given actions, and print each state as a line of JSON
    Simulate(Simulate),
}

#[derive(clap::Args)]
struct GameArgs {
    /// A description's file, or the name of a built-in game
    game: String,
    /// How to read a description that does not say: gvgai, schaul or rubenvereecken
    #[arg(long, default_value = "gvgai")]
    dialect: Dialect,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Check(check) => check.run(),
            Self::Simulate(simulate) => simulate.run(),
        }
    }
}

impl GameArgs {
    /// The rules are `None` if they have errors.
    fn read(&self, findings: &mut Findings) -> Result<(Settings, Option<Rules>)> {
        let settings = Settings { game: source(&self.game)?, dialect: self.dialect, ..Settings::default() };
        let (text, dialect) = settings.game_text().map_err(wrong_argument)?;
        Ok((settings, findings.take(&self.game, Rules::check(&text, dialect))))
    }
}

fn read_level(
    game: &Settings,
    rules: Rules,
    level: &str,
    seed: Seed,
    findings: &mut Findings,
) -> Result<Option<World>> {
    let text = Settings { level: source(level)?, ..game.clone() }.level_text(seed).map_err(wrong_argument)?;
    Ok(findings.take(level, World::check(rules, &text)))
}

fn source(argument: &str) -> Result<Source> {
    Ok(Source(if names_a_file(argument) { input::text(Path::new(argument))? } else { argument.to_owned() }))
}

/// What is a setting in a match is an argument here.
fn wrong_argument(error: SettingsError) -> anyhow::Error {
    match error {
        SettingsError::Invalid { key, problem } => wrong_call(format!("{} {problem}", key.to_uppercase())),
        other => wrong_call(other),
    }
}

fn why_stopped(state: &State) -> Option<String> {
    state.runaway().map(|runaway| format!("the game was stopped in tick {}: {runaway}", state.tick() - 1))
}
