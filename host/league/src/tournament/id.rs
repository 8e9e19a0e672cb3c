use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Written `ROUND-TABLE`. Both count from 1, and a player's rounds rise, in either side of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MeetingId {
    pub round: u32,
    pub table: u32,
}

/// Written `ROUND-TABLE-LEG`. Within a tournament it always means the same seed and seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct MatchId {
    pub meeting: MeetingId,
    pub leg: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("a match is named by three numbers, such as 2-14-1")]
pub struct BadMatchId;

impl fmt::Display for MeetingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.round, self.table)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.meeting, self.leg)
    }
}

impl FromStr for MatchId {
    type Err = BadMatchId;

    fn from_str(text: &str) -> Result<Self, BadMatchId> {
        match text.splitn(3, '-').map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[round, table, leg]) => Ok(Self { meeting: MeetingId { round, table }, leg }),
            _ => Err(BadMatchId),
        }
    }
}

impl From<MatchId> for String {
    fn from(id: MatchId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for MatchId {
    type Error = BadMatchId;

    fn try_from(text: String) -> Result<Self, BadMatchId> {
        text.parse()
    }
}
