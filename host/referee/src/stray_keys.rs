//! Finds keys that a game ignores in a reply. A misspelt one is a mistake that nothing else would show.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use fuelpit_core::Game;
use fuelpit_core::json::keys_of;
use serde_json::Value;

/// For one game only.
#[derive(Default)]
pub(crate) struct StrayKeys {
    known: OnceCell<BTreeSet<String>>,
}

impl StrayKeys {
    pub(crate) fn first_in<G: Game>(&self, reply: &[u8]) -> Option<String> {
        let known = self.known.get_or_init(|| keys_of(&G::action_schema()));
        first_unknown(&serde_json::from_slice(reply).ok()?, known).cloned()
    }
}

fn first_unknown<'a>(value: &'a Value, known: &BTreeSet<String>) -> Option<&'a String> {
    match value {
        Value::Array(items) => items.iter().find_map(|item| first_unknown(item, known)),
        Value::Object(fields) => fields
            .iter()
            .find_map(|(key, field)| if known.contains(key) { first_unknown(field, known) } else { Some(key) }),
        _ => None,
    }
}
