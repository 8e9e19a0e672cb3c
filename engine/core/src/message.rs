use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Game, Outcome};

/// What a bot receives. Only the reply to `Turn` counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message<Briefing, View> {
    Briefing(Briefing),
    Turn(View),
    End(Outcome),
}

/// In JSON the variant is a `type` key beside the content's own keys, which postcard cannot express.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "Message", description = "What a bot receives. Only the reply to `turn` counts.")]
enum Tagged<Briefing, View, End> {
    Briefing(Briefing),
    Turn(View),
    End(End),
}

impl<Briefing, View> Message<Briefing, View>
where
    Briefing: Serialize + DeserializeOwned + JsonSchema,
    View: Serialize + DeserializeOwned + JsonSchema,
{
    pub fn to_json(&self) -> Vec<u8> {
        let tagged = match self {
            Self::Briefing(briefing) => Tagged::Briefing(briefing),
            Self::Turn(view) => Tagged::Turn(view),
            Self::End(outcome) => Tagged::End(outcome),
        };
        serde_json::to_vec(&tagged).expect("briefings and views are structs with text keys")
    }

    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        Ok(match serde_json::from_slice(json)? {
            Tagged::Briefing(briefing) => Self::Briefing(briefing),
            Tagged::Turn(view) => Self::Turn(view),
            Tagged::End(outcome) => Self::End(outcome),
        })
    }

    pub fn json_schema() -> schemars::Schema {
        schemars::schema_for!(Tagged<Briefing, View, Outcome>)
    }
}

/// How messages and replies are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Json,
    /// Postcard.
    Packed,
}

/// Why a reply is not an action.
#[derive(Debug, thiserror::Error)]
pub enum BadReply {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it does not decode as postcard: {0}")]
    Packed(postcard::Error),
    #[error("it has {0} bytes after the end of the action")]
    TrailingBytes(usize),
}

impl Encoding {
    /// The documents that carry a message; each is one call of the bot.
    pub fn encode<G: Game>(self, message: &Message<G::Briefing, G::View>) -> Vec<Vec<u8>> {
        match self {
            Self::Json => G::message_to_json(message),
            Self::Packed => {
                let mut bytes = Vec::with_capacity(2048);
                pack(message, &mut bytes);
                vec![bytes]
            }
        }
    }

    pub fn decode<G: Game>(self, reply: &[u8]) -> Result<G::Action, BadReply> {
        match self {
            Self::Json => Ok(G::action_from_json(reply)?),
            Self::Packed => match postcard::take_from_bytes(reply).map_err(BadReply::Packed)? {
                (action, []) => Ok(action),
                (_, rest) => Err(BadReply::TrailingBytes(rest.len())),
            },
        }
    }
}

/// Appends a value's postcard encoding.
pub(crate) fn pack(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("game types are plain data of known length");
}
