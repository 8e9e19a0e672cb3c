//! The JSON of the towerfall-ai mod, which gateway agents and JSON bots in the sandbox both get, byte for byte.
//!
//! `docs/gateway.md` is its reference.

mod decimal;
mod details;
mod entity;
pub mod loose;
mod messages;
mod reply;
#[cfg(test)]
mod tests;

use fuelpit_core::Message;

pub use self::loose::Unusable;
pub(crate) use self::messages::message_schema;
pub use self::messages::{Version, init, scenario, update};
pub use self::reply::{Reply, check_result};
pub(crate) use self::reply::{action_schema, action_to_json, reply_from_json};
use crate::{Briefing, View};

pub(crate) fn message_to_json(message: &Message<Briefing, View>) -> Vec<Vec<u8>> {
    match message {
        Message::Briefing(briefing) => vec![init(briefing.seat, Version::default()), scenario(&briefing.level.grid)],
        Message::Turn(view) => vec![update(view, view.tick.into(), &view.deaths)],
        // An agent would answer any other type of message as if it were an update.
        Message::End(_) => Vec::new(),
    }
}
