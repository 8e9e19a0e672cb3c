//! The choices that an admin makes for the whole arena.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, User};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SignUp {
    Open,
    Invitation,
    /// Not even an invitation works. Students can still join a competition by its code.
    Closed,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Policy {
    pub(crate) sign_up: SignUp,
    /// How many uploads one account may have.
    pub(crate) max_bots: u32,
    /// What they may add up to.
    pub(crate) max_bot_mib: u32,
    /// What the replays and settings of the matches that it asks for may add up to.
    pub(crate) max_match_mib: u32,
    /// How many of its unrated matches may be waiting or running.
    pub(crate) max_waiting_matches: u32,
    /// After this many days a replay is deleted, unless it is a tournament's. Null keeps them all.
    pub(crate) replay_days: Option<u32>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            sign_up: SignUp::Open,
            max_bots: 5000,
            max_bot_mib: 2048,
            max_match_mib: 2048,
            max_waiting_matches: 1000,
            replay_days: None,
        }
    }
}

impl Policy {
    pub(crate) fn max_match_bytes(&self) -> i64 {
        i64::from(self.max_match_mib) << 20
    }

    pub(crate) fn too_many_match_bytes(&self) -> String {
        format!("an account's matches may take at most {} MiB of storage; ask an admin for more", self.max_match_mib)
    }
}

/// What counts towards an account's quotas.
pub(crate) struct Usage {
    pub(crate) bots: i64,
    pub(crate) bot_bytes: i64,
    pub(crate) waiting_matches: i64,
}

impl Store {
    pub(crate) async fn policy(&self) -> Result<Policy, StoreError> {
        let stored: Option<String> = query("SELECT choices FROM policy").optional(&self.database).await?;
        Ok(serde_json::from_str(stored.as_deref().unwrap_or("{}")).map_err(sqlx::Error::decode)?)
    }

    pub(crate) async fn set_policy(&self, policy: &Policy) -> Result<(), StoreError> {
        let upsert =
            query("INSERT INTO policy (id, choices) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET choices = $1");
        upsert.bind(serde_json::json!(policy).to_string()).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn usage(&self, user: &User) -> Result<Usage, StoreError> {
        let select = query(
            "SELECT count(*), CAST(coalesce(sum(file_size), 0) AS BIGINT),
                 (SELECT count(*) FROM matches WHERE creator_id = $1 AND status IN ('queued', 'running'))
             FROM bots WHERE owner_id = $1",
        );
        let (bots, bot_bytes, waiting_matches) = select.bind(user.id).one(&self.database).await?;
        Ok(Usage { bots, bot_bytes, waiting_matches })
    }
}
