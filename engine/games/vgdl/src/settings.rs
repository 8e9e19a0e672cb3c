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
    /// The game's description, and the dialect to read it in unless it declares one.
    pub fn game_text(&self) -> Result<(String, Dialect), SettingsError> {
        if let Some(game) = library::find(&self.game.0) {
            return Ok((game.rules.to_owned(), Dialect::Gvgai));
        }
        self.game.read("game", &built_in_games().collect::<Vec<_>>(), |content| {
            let (Content::Text(text) | Content::BuiltIn(text)) = content;
            Ok((text.to_owned(), self.dialect))
        })
    }

    pub fn level_text(&self, seed: Seed) -> Result<String, SettingsError> {
        self.level.read("level", &LEVEL_NAMES, |content| match (content, library::find(&self.game.0)) {
            (Content::Text(text), _) => Ok(text.to_owned()),
            (Content::BuiltIn(_), None) => Err(SettingsError::invalid("level", "must be a file, as the game is one")),
            (Content::BuiltIn(name), Some(game)) => match name.parse::<usize>() {
                Ok(number) => Ok(game.levels[number].to_owned()),
                Err(_) if game.name == butterflies::NAME => {
                    Ok(Meadow::default().generate(&mut Rng::new(seed, "level")))
                }
                Err(_) => Err(SettingsError::invalid("level", "can be random only in butterflies")),
            },
        })
    }

    /// The same settings, with texts in place of any names.
    pub(crate) fn written_out(&self, seed: Seed) -> Result<Self, SettingsError> {
        let (game, dialect) = self.game_text()?;
        Ok(Self { game: Source(game), level: Source(self.level_text(seed)?), dialect, ..*self })
    }

    /// Reads the game and the level.
    pub fn world(&self, seed: Seed) -> Result<World, SettingsError> {
        check_range("last_tick", self.last_tick, 0..=limits::LAST_TICK)?;
        let in_file =
            |key| move |Diagnostic { line, message, .. }| SettingsError::InFile { key, line, problem: message };
        let (game, dialect) = self.game_text()?;
        let rules = Rules::check(&game, dialect).result.map_err(in_file("game"))?;
        Ok(World::new(rules, &self.level_text(seed)?).map_err(in_file("level"))?.with_last_tick(self.last_tick))
    }

    pub(crate) fn dice(&self, seed: Seed) -> Dice {
        match self.rng {
            Generator::Secure => Dice::secure(seed),
            Generator::Java => Dice::java(seed.0 as u64),
        }
    }
}
