//! The JSON that bots and gateway clients exchange.

use fuelpit_core::Message;

use crate::{Action, Briefing, View};

pub(crate) fn message_to_json(message: &Message<Briefing, View>) -> Vec<Vec<u8>> {
    vec![message.to_json()]
}

pub(crate) fn action_from_json(reply: &[u8]) -> serde_json::Result<Action> {
    fuelpit_core::json::read_action(reply)
}
