//! A game's settings and JSON schemas, for `fuelpit games` and the game's page.

use fuelpit_core::Game;
use fuelpit_core::settings::{MatchSettings, Source, flatten};
use schemars::schema_for;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Entry, Visitor};

#[derive(Debug, Serialize)]
pub struct Description {
    /// By key.
    pub settings: Vec<Setting>,
    /// JSON schemas under the keys `settings`, `message` and `action`.
    pub schemas: Value,
}

#[derive(Debug, Serialize)]
pub struct Setting {
    pub key: String,
    pub default: Value,
    pub description: String,
    /// Whether `--set` takes a file for it.
    pub takes_file: bool,
}

impl Entry {
    pub fn describe(&self) -> Description {
        self.visit(Describe)
    }
}

struct Describe;

impl Visitor for Describe {
    type Output = Description;

    fn visit<G: Game>(self) -> Description {
        let schema = schema_for!(MatchSettings<G::Settings>).to_value();
        let defaults = flatten(&MatchSettings { fuel: G::FUEL, game: G::Settings::default() }.to_map());
        let settings = defaults.into_iter().map(|(key, default)| setting(&schema, key, default)).collect();
        Description {
            settings,
            schemas: json!({ "settings": schema, "message": G::message_schema(), "action": G::action_schema() }),
        }
    }
}

/// Its description is the doc comment of the innermost field on the key's path that has one.
fn setting(root: &Value, key: String, default: Value) -> Setting {
    let mut description = "";
    let mut schema = root;
    for part in key.split('.') {
        let field = &schema["properties"][part];
        description = field["description"].as_str().unwrap_or(description);
        schema = field["$ref"].as_str().and_then(|reference| root.pointer(&reference[1..])).unwrap_or(field);
    }
    Setting {
        key,
        default,
        description: description.replace('\n', " "),
        takes_file: schema["format"] == Source::FORMAT,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_setting_of_every_game_is_described() {
        for setting in crate::games().flat_map(|game| game.describe().settings) {
            assert!(setting.description.ends_with('.'), "{} has no doc comment", setting.key);
        }
    }
}
