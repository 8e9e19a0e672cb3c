//! `--set KEY=VALUE`, where a value may name a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use fuelpit_catalog::Entry;
use fuelpit_core::settings::Changes;
use fuelpit_core::{Seed, SettingsError};
use fuelpit_league::Seating;

use crate::{input, wrong_call};

#[derive(Clone, clap::Args)]
pub(crate) struct SettingArgs {
    /// Change a setting; see `fuelpit games GAME`
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pairs: Vec<(String, String)>,
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

impl SettingArgs {
    /// These take the place of any with the same keys.
    pub(crate) fn with(mut self, pairs: Vec<(String, String)>) -> Self {
        self.pairs.extend(pairs);
        self
    }

    /// The files that they name.
    pub(crate) fn files(&self, game: &Entry) -> Vec<PathBuf> {
        let settings = game.describe().settings;
        let takes_file = |key: &str| settings.iter().any(|setting| setting.takes_file && setting.key == key);
        self.pairs
            .iter()
            .filter(|(key, value)| takes_file(key) && names_a_file(value))
            .map(|(_, path)| path.into())
            .collect()
    }

    /// Like `read`, for a series of matches. They have two seats if they can, unless `seats` says otherwise.
    pub(crate) fn read_with_seating(
        self,
        game: &Entry,
        seats: Option<usize>,
        seed: Seed,
    ) -> Result<(Changes, Seating)> {
        let any_seats = || [2].into_iter().chain(game.seats.clone()).collect();
        let (settings, seats) = self.read_for_any(game, &seats.map_or_else(any_seats, |seats| vec![seats]), seed)?;
        let is_alone = seats == 1 || game.sides(&settings)?.cooperative;
        Ok((settings, if is_alone { Seating::Alone(seats) } else { Seating::Rivals(seats) }))
    }

    /// Reads the files that they name, and checks that a match can start with them.
    pub(crate) fn read(self, game: &Entry, seats: usize, seed: Seed) -> Result<Changes> {
        Ok(self.read_for_any(game, &[seats], seed)?.0)
    }

    /// Like `read`, and returns the first of these seat counts that suits the settings.
    pub(crate) fn read_for_any(self, game: &Entry, seat_counts: &[usize], seed: Seed) -> Result<(Changes, usize)> {
        let mut values: BTreeMap<String, String> = self.pairs.into_iter().collect();
        let mut paths = BTreeMap::new();
        for setting in game.describe().settings.into_iter().filter(|setting| setting.takes_file) {
            if let Some(value) = values.get_mut(&setting.key).filter(|value| names_a_file(value)) {
                let text = input::text(Path::new(value))?;
                paths.insert(setting.key, std::mem::replace(value, text));
            }
        }

        let changes = values.into_iter().map(|(key, value)| (key, value.into())).collect();
        let suits = |&seats: &usize| game.check(&changes, seats, seed).is_ok();
        let seats = seat_counts.iter().copied().find(suits).unwrap_or(seat_counts[0]);
        match game.check(&changes, seats, seed) {
            Ok(_) => Ok((changes, seats)),
            Err(SettingsError::InFile { key, line, problem }) if paths.contains_key(key) => {
                Err(anyhow!("{}, line {line}: {problem}", paths[key]))
            }
            Err(error) => Err(wrong_call(error)),
        }
    }
}

/// The name of something built in has no dot or slash.
pub(crate) fn names_a_file(value: &str) -> bool {
    value.contains(['.', '/', '\\']) || Path::new(value).is_file()
}
