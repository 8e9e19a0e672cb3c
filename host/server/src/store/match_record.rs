//! A match as it is read and shown.

use std::ops::Deref;

use fuelpit_core::replay::MatchResult;
use fuelpit_core::settings::Changes;
use fuelpit_core::{Seed, StateHash};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::sql::{FromRow, Row, to_json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Queued,
    Running,
    Finished,
    Failed,
}

impl Status {
    pub(crate) const ALL: [Self; 4] = [Self::Queued, Self::Running, Self::Finished, Self::Failed];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Failed => "failed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MatchKind {
    /// A challenge, a practice match or a house match.
    Unrated,
    Ladder,
    Tournament,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Match {
    pub(crate) id: i64,
    pub(crate) status: Status,
    /// 1 if it is the next to be played. Null unless it is queued.
    pub(crate) queue_position: Option<i64>,
    pub(crate) kind: MatchKind,
    pub(crate) competition_id: Option<i64>,
    pub(crate) tournament_id: Option<i64>,
    /// True while its seed is in use. The replay is then closed, and the result's `seed`, `hash` and `turns` are null.
    pub(crate) sealed: bool,
    /// True if people left it before its end. Its seats are then ranked by their scores at that point.
    pub(crate) stopped: bool,
    pub(crate) game: String,
    pub(crate) rules: String,
    /// By seat.
    pub(crate) bots: Vec<MatchSeat>,
    /// The changes to the game's defaults. Lists leave them out, since they may hold whole files.
    #[schema(value_type = Option<Object>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) settings: Option<Changes>,
    /// Null until the match has finished.
    #[schema(schema_with = crate::api::result_schema)]
    pub(crate) result: Option<ShownResult>,
    /// Why a failed match has no result.
    pub(crate) error: Option<String>,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
    /// Secret until it comes out with the result.
    #[serde(skip)]
    pub(crate) seed: Seed,
    #[serde(skip)]
    pub(crate) replay_hash: Option<String>,
    /// The account whose run of a draft it is.
    #[serde(skip)]
    pub(crate) run_by: Option<i64>,
    /// Set if it was played on a competition's terms.
    #[serde(skip)]
    pub(crate) terms_id: Option<i64>,
    /// Whether a seat has had its name changed since the replay was recorded.
    #[serde(skip)]
    pub(crate) was_renamed: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct MatchSeat {
    /// Null for a house bot or a draft.
    pub(crate) id: Option<i64>,
    /// The entrant's in a rated match, and otherwise the bot's.
    pub(crate) name: String,
    /// Null for a house bot.
    pub(crate) version: Option<i64>,
    /// Null for a house bot.
    pub(crate) owner: Option<String>,
    /// Null in an unrated match.
    pub(crate) entrant_id: Option<i64>,
    /// Whether a person played it. It then has only a name.
    pub(crate) by_hand: bool,
    #[serde(skip)]
    pub(crate) user_id: Option<i64>,
    #[serde(skip)]
    pub(crate) file_hash: Option<String>,
}

impl MatchSeat {
    pub(crate) fn is_draft(&self) -> bool {
        self.id.is_none() && self.file_hash.is_some()
    }
}

/// A result, without what would give its seed away if its match is sealed.
#[derive(Debug)]
pub(crate) struct ShownResult {
    result: MatchResult,
    sealed: bool,
}

impl Match {
    /// A bot can fault on each of thousands of turns. Its row keeps this many, and the replay has them all.
    pub(crate) const FAULTS_IN_ROW: usize = 10;

    pub(super) fn result_for_row(result: &MatchResult) -> String {
        let mut result = result.clone();
        result.seats.iter_mut().for_each(|seat| seat.faults.truncate(Self::FAULTS_IN_ROW));
        to_json(&result)
    }

    /// Shows this result, under the seats' present names.
    pub(crate) fn show(&mut self, mut result: MatchResult) {
        for (seat, bot) in result.seats.iter_mut().zip(&self.bots).filter(|(seat, bot)| seat.name != bot.name) {
            seat.name.clone_from(&bot.name);
            self.was_renamed = true;
        }
        if self.sealed {
            // Blanked here and not only in the JSON, so that no page can show them by mistake.
            (result.seed, result.hash, result.turns) = (Seed(0), StateHash::of(&()), 0);
        }
        self.result = Some(ShownResult { result, sealed: self.sealed });
    }
}

impl Deref for ShownResult {
    type Target = MatchResult;

    fn deref(&self) -> &MatchResult {
        &self.result
    }
}

impl Serialize for ShownResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.sealed {
            return self.result.serialize(serializer);
        }
        let mut shown = json!(self.result);
        for secret in ["seed", "hash", "turns"] {
            shown[secret] = Value::Null;
        }
        shown.serialize(serializer)
    }
}

/// Without its seats and its result.
impl FromRow for Match {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let tournament_id: Option<i64> = row.get("tournament_id")?;
        Ok(Self {
            id: row.get("id")?,
            status: row.word("status")?,
            queue_position: row.get("queue_position")?,
            kind: match (row.get::<Option<i64>>("bout_id")?, tournament_id) {
                (Some(_), _) => MatchKind::Ladder,
                (_, Some(_)) => MatchKind::Tournament,
                (None, None) => MatchKind::Unrated,
            },
            competition_id: row.get("competition_id")?,
            tournament_id,
            sealed: row.get("sealed")?,
            stopped: row.get("stopped")?,
            game: row.get("game")?,
            rules: row.get("rules")?,
            bots: Vec::new(),
            settings: row.json("settings")?,
            result: None,
            error: row.get("error")?,
            created_at: row.get("created_at")?,
            seed: row.parsed("seed")?,
            replay_hash: row.get("replay_hash")?,
            run_by: row.get("run_by")?,
            terms_id: row.get("terms_id")?,
            was_renamed: false,
        })
    }
}

impl FromRow for MatchSeat {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let user_id: Option<i64> = row.get("user_id")?;
        Ok(Self {
            id: row.get("bot_id")?,
            name: row.get("name")?,
            version: row.get("version")?,
            owner: row.get("owner")?,
            entrant_id: row.get("entrant_id")?,
            by_hand: user_id.is_some(),
            user_id,
            file_hash: row.get("file_hash")?,
        })
    }
}
