//! The moves of a match from `queued` to `running` and on to `finished` or `failed`.

use fuelpit_core::replay::MatchResult;

use super::{Status, Store, StoreError};

/// After this many host faults, a match fails instead of being played again.
const ATTEMPTS: u32 = 3;

impl Store {
    /// Takes up the matches that a stopped server was playing. Only for the server that has claimed the folder.
    pub(crate) async fn requeue_running(&self) -> Result<(), StoreError> {
        sqlx::query("UPDATE matches SET status = 'queued' WHERE status = 'running'").execute(&self.pool).await?;
        Ok(())
    }

    /// Marks the oldest queued match as running, and returns its id.
    pub(crate) async fn start_next_match(&self) -> Result<Option<i64>, StoreError> {
        let update = sqlx::query_scalar(
            "UPDATE matches SET status = 'running' WHERE id = (SELECT min(id) FROM matches WHERE status = 'queued') RETURNING id",
        );
        // SQLite commits only once every row has been fetched.
        Ok(update.fetch_all(&self.pool).await?.pop())
    }

    pub(crate) async fn finish_match(
        &self,
        id: i64,
        result: &MatchResult,
        replay_hash: &str,
    ) -> Result<(), StoreError> {
        let result = serde_json::to_string(result).map_err(std::io::Error::from)?;
        let update = sqlx::query(
            "UPDATE matches SET status = 'finished', result = $2, replay_hash = $3 WHERE id = $1 AND status = 'running'",
        );
        update.bind(id).bind(result).bind(replay_hash).execute(&self.pool).await?;
        Ok(())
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

    pub(crate) async fn count_matches(&self, status: Status) -> Result<i64, StoreError> {
        let count = sqlx::query_scalar("SELECT count(*) FROM matches WHERE status = $1");
        Ok(count.bind(status.as_str()).fetch_one(&self.pool).await?)
    }
}
