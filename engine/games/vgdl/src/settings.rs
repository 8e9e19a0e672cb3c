use fuelpit_core::settings::{Content, Source, check_range};
use fuelpit_core::{Rng, Seed, SettingsError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::butterflies::{self, Meadow};
use crate::{Diagnostic, Dialect, Dice, Rules, World, built_in_games, library, limits};

const LEVEL_NAMES: [&str; 6] = ["0", "1", "2", "3", "4", "random"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// butterflies, crypt, crates, starfall, burrow or crossing; gemrush or tanks for two bots; or a VGDL file.
    pub game: Source,
    /// A built-in game's level from 0 to 4, `random` for a new one of Butterflies, or a level file.
    pub level: Source,
    /// How to read a description that does not say: gvgai, schaul or rubenvereecken.
    pub dialect: Dialect,
    /// `secure`, or `java` for GVGAI's generator, which a bot can learn to foresee.
    pub rng: Generator,
    /// Whether sprites with `hidden=True` are withheld from bots.
    pub conceal: bool,
    /// After the tick with this number the game ends, and whoever has not won loses.
    pub last_tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    Secure,
    Java,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: Source(butterflies::NAME.into()),
            level: Source("0".into()),
            dialect: Dialect::Gvgai,
            rng: Generator::Secure,
            conceal: false,
            last_tick: limits::USUAL_LAST_TICK,
        }
    }
}

impl Settings {
    /// The same settings, with the texts of the game and the level in place of any names.
    pub fn written_out(&self, seed: Seed) -> Result<Self, SettingsError> {
        let built_in = library::find(&self.game.0);
        let game = self.game.read("game", &built_in_games().collect::<Vec<_>>(), |content| match content {
            Content::Text(text) => Ok(text.to_owned()),
            Content::BuiltIn(_) => Ok(built_in.map_or("", |game| game.rules).to_owned()),
        })?;
        let level = self.level.read("level", &LEVEL_NAMES, |content| match (content, built_in) {
            (Content::Text(text), _) => Ok(text.to_owned()),
            (Content::BuiltIn(_), None) => Err(SettingsError::invalid("level", "must be a file, as the game is one")),
            (Content::BuiltIn(name), Some(game)) => match name.parse::<usize>() {
                Ok(number) => Ok(game.levels[number].to_owned()),
                Err(_) if game.name == butterflies::NAME => {
                    Ok(Meadow::default().generate(&mut Rng::new(seed, "level")))
                }
                Err(_) => Err(SettingsError::invalid("level", "can be random only in butterflies")),
            },
        })?;
        let dialect = if built_in.is_some() { Dialect::Gvgai } else { self.dialect };
        Ok(Self { game: Source(game), level: Source(level), dialect, ..*self })
    }

    /// Reads the game and the level.
    pub fn world(&self, seed: Seed) -> Result<World, SettingsError> {
        check_range("last_tick", self.last_tick, 0..=limits::LAST_TICK)?;
        let in_file =
            |key| move |Diagnostic { line, message, .. }| SettingsError::InFile { key, line, problem: message };
        let Self { game, level, dialect, .. } = self.written_out(seed)?;
        let rules = Rules::check(&game.0, dialect).result.map_err(in_file("game"))?;
        Ok(World::new(rules, &level.0).map_err(in_file("level"))?.with_last_tick(self.last_tick))
    }

    pub(crate) fn dice(&self, seed: Seed) -> Dice {
        match self.rng {
            Generator::Secure => Dice::secure(seed),
            Generator::Java => Dice::java(seed.0 as u64),
        }
    }
}
