//! Management requests, and the replies to them.

mod config;
mod reset;

use fuelpit_archers::protocol::Unusable;
use fuelpit_archers::protocol::loose::{self, Fields};
use fuelpit_core::Seed;
use serde_json::Value;

pub(crate) use self::config::Config;
pub(crate) use self::reset::reset;

#[derive(Clone, Copy)]
pub(crate) enum Request {
    Config,
    Join,
    Reset,
}

impl Request {
    pub(crate) fn read(message: &Value) -> Result<(Self, Fields<'_>), Failure> {
        let requests = [("config", Self::Config), ("join", Self::Join), ("reset", Self::Reset)];
        let fields = Fields::of(message).map_err(Failure::Message)?;
        Ok((fields.required("type", |name| loose::one_of(name, &requests)).map_err(Failure::Message)?, fields))
    }
}

/// After a failure here the framing is in doubt, so the connection cannot go on.
pub(crate) fn parse(body: &[u8]) -> Result<Value, Failure> {
    if body.is_empty() {
        return Err(Failure::Message(Unusable::because("its length is 0")));
    }
    let message = loose::parse(body).map_err(Failure::Message)?;
    Fields::of(&message).map_err(Failure::Message)?;
    Ok(message)
}

/// The first four are the mod's own sentences, which clients compare.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("No open slot to join.")]
    NoOpenSlot,
    #[error("Game is currently owned by a different client.")]
    Owned,
    #[error("Game mode need to be specified in config request.")]
    NoMode,
    #[error("Too many agents. Only 4 bots are supported.")]
    TooManyAgents,
    #[error("Invalid config: {0}")]
    Config(Unusable),
    #[error("Invalid reset: {0}")]
    Reset(Unusable),
    #[error("Invalid message: {0}")]
    Message(Unusable),
}

impl Failure {
    pub(crate) fn reply(&self) -> Vec<u8> {
        format!(r#"{{"type":"result","success":false,"message":{}}}"#, ascii_json(&self.to_string())).into_bytes()
    }
}

pub(crate) const DONE: &[u8] = br#"{"type":"result","success":true}"#;
pub(crate) const JOINED: &[u8] =
    br#"{"type":"result","success":true,"message":"Game will start once all agents join."}"#;

/// The mod's client decodes ASCII, and a failure may quote what it was sent.
fn ascii_json(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    Value::from(text).to_string().encode_utf16().map(escape).collect()
}

/// A negative seed, which the fork's clients may send, stands for its two's complement.
fn seed(value: &Value) -> loose::Result<Seed> {
    match value.as_i64() {
        Some(number) => Ok(Seed(number as u128)),
        None => serde_json::from_value(value.clone())
            .map_err(|_| Unusable::expected("a whole number, in quotes if it is above 2^64", value)),
    }
}

/// Reads one of the names that the rules know.
fn named<T: std::str::FromStr<Err = String>>(value: &Value) -> loose::Result<T> {
    fuelpit_core::json::as_typed(value).trim().parse().map_err(Unusable::because)
}
