//! Reads JSON as forgivingly as the mod does: keys in any case, `null` for absent, and numbers in quotes.

use std::fmt::{self, Display};

use fuelpit_core::json::as_typed;
use fuelpit_core::text::quoted;
use serde_json::{Map, Value};

/// Why a message cannot be used, and where in it.
#[derive(Debug, PartialEq, Eq)]
pub struct Unusable {
    /// Such as `agents[1].team`; empty for the whole message.
    path: String,
    reason: String,
}

impl Unusable {
    pub fn because(reason: impl Display) -> Self {
        Self { path: String::new(), reason: reason.to_string() }
    }

    pub fn expected(what: impl Display, found: &Value) -> Self {
        Self::because(format_args!("must be {what}, not {}", quoted(&as_typed(found))))
    }

    pub fn within(mut self, place: impl Display) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{place}{dot}{}", self.path);
        self
    }
}

impl Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.path.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.path, self.reason)
    }
}

impl std::error::Error for Unusable {}

pub type Result<T> = std::result::Result<T, Unusable>;

pub fn parse(json: &[u8]) -> Result<Value> {
    serde_json::from_slice(json).or_else(|error| {
        serde_json::from_slice(&without_non_finite(json))
            .map_err(|_| Unusable::because(format_args!("it is not JSON: {error}")))
    })
}

/// Python writes these words for floats that JSON lacks. One of them in a debug line should not end a match.
fn without_non_finite(mut json: &[u8]) -> Vec<u8> {
    const WORDS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
    let mut mended = Vec::with_capacity(json.len());
    let mut is_in_text = false;
    while let [first, rest @ ..] = json {
        if let Some(after) = WORDS.iter().find_map(|word| json.strip_prefix(*word)).filter(|_| !is_in_text) {
            mended.extend(b"null");
            json = after;
            continue;
        }
        is_in_text ^= *first == b'"';
        let (kept, after) = json.split_at(if *first == b'\\' && !rest.is_empty() { 2 } else { 1 });
        mended.extend(kept);
        json = after;
    }
    mended
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value) -> Result<Self> {
        value.as_object().map(Self).ok_or_else(|| Unusable::expected("a JSON object", value))
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.0.iter().find(|(name, value)| name.eq_ignore_ascii_case(key) && !value.is_null()).map(|(_, value)| value)
    }

    pub fn optional<T>(self, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose().map_err(|why| why.within(key))
    }

    pub fn required<T>(self, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| Unusable::because("is missing").within(key))
    }
}

pub fn list<'a, T>(value: &'a Value, read: impl Fn(&'a Value) -> Result<T>) -> Result<Vec<T>> {
    let items = value.as_array().ok_or_else(|| Unusable::expected("an array", value))?.iter().enumerate();
    items.map(|(index, item)| read(item).map_err(|why| why.within(format_args!("[{index}]")))).collect()
}

pub fn text(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| Unusable::expected("a string", value))
}

pub fn number(value: &Value) -> Result<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| Unusable::expected("a number", value))
}

/// One beyond the range of the type becomes the nearest in it.
pub fn integer(value: &Value) -> Result<i64> {
    let whole = || number(value).ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    value.as_i64().or_else(whole).ok_or_else(|| Unusable::expected("a whole number", value))
}

pub fn flag(value: &Value) -> Result<bool> {
    let choices = [("true", true), ("false", false), ("1", true), ("0", false)];
    value.as_bool().map_or_else(|| one_of(value, &choices), Ok).map_err(|_| Unusable::expected("true or false", value))
}

/// Reads one of several names, in any case.
pub fn one_of<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T> {
    let given = as_typed(value);
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Unusable::expected(format_args!("one of {}", names.join(", ")), value)
    })
}

/// An `{x, y}` object.
pub fn point(value: &Value) -> Result<[f64; 2]> {
    let fields = Fields::of(value)?;
    Ok([fields.required("x", number)?, fields.required("y", number)?])
}
