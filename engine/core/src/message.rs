use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::pack::pack;
use crate::{Game, Outcome, Shape};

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
        let mut documents = Vec::new();
        self.encode_over::<G>(message, &mut documents);
        documents
    }

    /// Like `encode`, in the memory of an earlier message's `documents`.
    pub fn encode_over<G: Game>(self, message: &Message<G::Briefing, G::View>, documents: &mut Vec<Vec<u8>>) {
        match self {
            Self::Json => *documents = G::message_to_json(message),
            Self::Packed => {
                documents.resize_with(1, Vec::new);
                documents[0].clear();
                pack(message, &mut documents[0]);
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

    /// Like `decode`, with any drawings that the reply holds, which it can even if it is no action.
    pub fn decode_with_drawings<G: Game>(self, reply: &[u8]) -> (Result<G::Action, BadReply>, Vec<Shape>) {
        match self {
            Self::Json => {
                let (action, drawings) = G::reply_from_json(reply);
                (action.map_err(BadReply::Json), drawings)
            }
            Self::Packed => (self.decode::<G>(reply), Vec::new()),
        }
    }
}
