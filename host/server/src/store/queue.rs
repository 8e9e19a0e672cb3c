//! The moves of a match from `queued` to `running` and on to `finished` or `failed`.

use fuelpit_catalog::LopsidedGift;
use fuelpit_core::replay::MatchResult;
use fuelpit_league::Played;
use sqlx::AssertSqlSafe;

use super::columns::to_json;
use super::tournaments::CAN_PLAY;
use super::{Status, Store, StoreError, flags, match_bytes};

/// The place in the queue of a queued row of `matches`, from 1.
pub(super) const POSITION: &str = "(SELECT count(*) FROM matches AS ahead
    WHERE ahead.status = 'queued' AND (ahead.turn, ahead.id) <= (matches.turn, matches.id))";

/// After this many host faults, a match fails instead of being played again.
const ATTEMPTS: u32 = 3;

impl Store {
    /// Takes up the matches that a stopped server was playing. Only for the server that has claimed the folder.
    pub(crate) async fn requeue_running(&self) -> Result<(), StoreError> {
        sqlx::query("UPDATE matches SET status = 'queued' WHERE status = 'running'").execute(&self.pool).await?;
        Ok(())
    }

    /// Marks the first queued match as running, and returns its id and its host faults so far.
    ///
    /// The tournament matches of a bot that cannot play wait for the scheduler, which turns them into forfeits.
    pub(crate) async fn start_next_match(&self) -> Result<Option<(i64, u32)>, StoreError> {
        let update = sqlx::query_as(AssertSqlSafe(format!(
            "UPDATE matches SET status = 'running' WHERE id = (
                 SELECT id FROM matches WHERE status = 'queued' AND (tournament_id IS NULL OR NOT EXISTS (
                     SELECT 1 FROM seats JOIN bots ON bots.id = bot_id JOIN entrants ON entrants.id = entrant_id
                     WHERE match_id = matches.id AND NOT ({CAN_PLAY})
                 )) ORDER BY turn, id LIMIT 1
             ) RETURNING id, host_faults"
        )));
        let mut transaction = self.write().await?;
        let started = update.fetch_all(&mut *transaction).await?.pop();
        transaction.commit().await?;
        Ok(started)
    }

    pub(crate) async fn finish_match(
        &self,
        id: i64,
        result: &MatchResult,
        replay_hash: &str,
        gifts: &[LopsidedGift],
    ) -> Result<(), StoreError> {
        let (policy, replay_bytes) = (self.policy().await?, self.replay_files().size(replay_hash)?);
        let mut transaction = self.write().await?;
        let update = sqlx::query(
            "UPDATE matches SET status = 'finished', result = $2, played = $3, replay_hash = $4
             WHERE id = $1 AND status = 'running'",
        );
        let update = update.bind(id).bind(to_json(result)).bind(to_json(&Played::from(result))).bind(replay_hash);
        if update.execute(&mut *transaction).await?.rows_affected() > 0 {
            flags::add(&mut transaction, id, gifts).await?;
            match_bytes::charge(&mut transaction, id, replay_bytes, &policy).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn retry_or_fail_match(&self, id: i64, error: &str) -> Result<(), StoreError> {
        let update = sqlx::query(
            "UPDATE matches SET host_faults = host_faults + 1,
                 status = CASE WHEN host_faults + 1 < $2 THEN 'queued' ELSE 'failed' END,
                 error = CASE WHEN host_faults + 1 < $2 THEN NULL ELSE $3 END
             WHERE id = $1 AND status = 'running'",
        );
        update.bind(id).bind(ATTEMPTS).bind(error).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn fail_match(&self, id: i64, error: &str) -> Result<(), StoreError> {
        let update =
            sqlx::query("UPDATE matches SET status = 'failed', error = $2 WHERE id = $1 AND status = 'running'");
        update.bind(id).bind(error).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn count_matches(&self, status: Status) -> Result<i64, StoreError> {
        let count = sqlx::query_scalar("SELECT count(*) FROM matches WHERE status = $1");
        Ok(count.bind(status.as_str()).fetch_one(&self.pool).await?)
    }
}
