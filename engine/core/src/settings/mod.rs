//! A match's settings: a game's defaults with the user's changes laid over them.
//!
//! A setting is named by its dotted path, such as `miner.health`. Keys under `fuel.` are the same in every game.

mod source;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::source::{Content, Source};
use crate::json::{as_typed, exact_integer};
use crate::text::{grouped, quoted, suggestion};
use crate::{FuelBudget, Game};

/// Settings by key. Keys may be dotted, nested or both, and a number or flag may be given as text.
pub type Changes = Map<String, Value>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("{title} takes {} bot{}, not {given}", seat_counts(allowed), if *allowed.end() == 1 { "" } else { "s" })]
    Seats { title: String, allowed: RangeInclusive<usize>, given: usize },
    #[error("{game} has no setting {}{hint}", quoted(key))]
    Unknown { game: &'static str, key: String, hint: String },
    #[error("the setting {key} {problem}")]
    Invalid { key: String, problem: String },
    /// A mistake in the text of a [`Source`]. Lines count from 1.
    #[error("line {line} of the setting {key}: {problem}")]
    InFile { key: &'static str, line: usize, problem: String },
}

impl SettingsError {
    /// `problem` finishes the sentence "the setting KEY ...".
    pub fn invalid(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { key: key.into(), problem: problem.into() }
    }
}

/// `2`, or `2 to 20`.
pub fn seat_counts(allowed: &RangeInclusive<usize>) -> String {
    match (allowed.start(), allowed.end()) {
        (fewest, most) if fewest == most => most.to_string(),
        (fewest, most) => format!("{fewest} to {most}"),
    }
}

/// Checks that a numeric setting lies in its range.
pub fn check_range<N: Into<u64> + Copy>(key: &str, value: N, allowed: RangeInclusive<N>) -> Result<(), SettingsError> {
    let [value, least, most] = [value, *allowed.start(), *allowed.end()].map(Into::into);
    if (least..=most).contains(&value) {
        return Ok(());
    }
    let [value, least, most] = [value, least, most].map(grouped);
    Err(SettingsError::invalid(key, format!("must be from {least} to {most}, not {value}")))
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Settings")]
pub struct MatchSettings<S> {
    pub fuel: FuelBudget,
    #[serde(flatten)]
    pub game: S,
}

/// Lays changes over a game's defaults. The game checks its own ranges when it starts.
pub fn resolve<G: Game>(changes: &Changes) -> Result<MatchSettings<G::Settings>, SettingsError> {
    let unchanged = MatchSettings { fuel: G::FUEL, game: G::Settings::default() };
    if changes.is_empty() {
        return Ok(unchanged);
    }
    let mut values = to_map(&unchanged);
    let defaults = flatten(&values);
    for (key, value) in flatten(changes) {
        let Some(default) = defaults.get(&key) else {
            return Err(unknown::<G>(key, &defaults));
        };
        let value = shaped_like(default, &value).map_err(|expected| {
            SettingsError::invalid(&key, format!("must be {expected}, not {}", quoted(&as_typed(&value))))
        })?;
        let (first, rest) = key.split_once('.').unwrap_or((&key, ""));
        *rest.split_terminator('.').fold(&mut values[first], |group, part| &mut group[part]) = value;
    }

    // The two halves are read apart because a flattened field would hide the path to a wrong value.
    let fuel: FuelBudget = read("fuel.", values.remove("fuel").unwrap_or_default())?;
    for (key, value) in fuel.fields() {
        check_range(key, value, 0..=FuelBudget::LIMIT)?;
    }
    Ok(MatchSettings { fuel, game: read("", values.into())? })
}

impl<S: Serialize> MatchSettings<S> {
    /// Every setting, as nested objects; [`resolve`] reads them back.
    pub fn to_map(&self) -> Changes {
        to_map(self)
    }
}

fn to_map(settings: &impl Serialize) -> Changes {
    match serde_json::to_value(settings) {
        Ok(Value::Object(map)) => map,
        _ => unreachable!("settings are a struct with text keys"),
    }
}

/// Turns nested objects into dotted keys.
pub fn flatten(settings: &Changes) -> Changes {
    /// No real group has such a name, and copying a very long one for each member would take gigabytes.
    const LONGEST_GROUP: usize = 100;

    fn add(flat: &mut Changes, prefix: &str, group: &Changes) {
        for (part, value) in group {
            let key = format!("{prefix}{part}");
            match value {
                // An empty object stays, so that a wrong key is noticed even then.
                Value::Object(group) if !group.is_empty() && key.len() <= LONGEST_GROUP => {
                    add(flat, &(key + "."), group)
                }
                leaf => drop(flat.insert(key, leaf.clone())),
            }
        }
    }

    let mut flat = Changes::new();
    add(&mut flat, "", settings);
    flat
}

fn unknown<G: Game>(key: String, defaults: &Changes) -> SettingsError {
    let game = G::RULES.game();
    let group = format!("{key}.");
    let members: Vec<&str> = defaults.keys().map(String::as_str).filter(|known| known.starts_with(&group)).collect();
    let hint = match suggestion(&key, defaults.keys().map(String::as_str)) {
        _ if !members.is_empty() => format!("; it is a group, so set one of {}", members.join(", ")),
        none if none.is_empty() => format!("; `fuelpit games {game}` lists them"),
        close => close,
    };
    SettingsError::Unknown { game, key, hint }
}

fn read<T: serde::de::DeserializeOwned>(prefix: &str, values: Value) -> Result<T, SettingsError> {
    serde_path_to_error::deserialize(values).map_err(|error| {
        SettingsError::invalid(format!("{prefix}{}", error.path()), format!("does not fit: {}", error.inner()))
    })
}

/// Converts a value to the type of the default, or says what was expected.
fn shaped_like(default: &Value, value: &Value) -> Result<Value, &'static str> {
    let text = as_typed(value);
    match default {
        // A number that another setting decides unless it is given.
        Value::Null if value.is_null() => Ok(Value::Null),
        Value::Null | Value::Number(_) => whole_number(&text).map(Value::from).ok_or("a whole number, 0 or more"),
        Value::Bool(_) => match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true.into()),
            "false" | "no" | "off" | "0" => Ok(false.into()),
            _ => Err("true or false"),
        },
        Value::String(_) => Ok(text.into()),
        _ => Ok(value.clone()),
    }
}

/// Reads `2500000`, `2_500_000`, `2.5e6` and `2.5M` alike.
fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "");
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    // `1.000` is one in some countries and a thousand in others.
    if text.split_once('.').is_some_and(|(_, fraction)| fraction == "000") {
        return None;
    }
    let suffixes = [('k', "e3"), ('K', "e3"), ('M', "e6"), ('G', "e9"), ('T', "e12")];
    let scientific =
        suffixes.iter().find_map(|(suffix, power)| Some(format!("{}{power}", text.strip_suffix(*suffix)?)));
    exact_integer(scientific.unwrap_or(text).parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in ["2500000", " 2_500_000 ", "+2500000", "2.5e6", "2.5M", "2500k", "2500000.0"] {
            assert_eq!(whole_number(text), Some(2_500_000), "{text}");
        }
        for text in ["", "-1", "2.5", "1,000", "1.000", "inf", "NaN", "1e99", "M", "many"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
