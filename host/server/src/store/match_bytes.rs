//! What the matches that an account has asked for take on disk.

use sqlx::SqliteConnection;

use super::{Policy, Store, StoreError};

const SUM: &str = "SELECT coalesce(sum(settings_bytes + replay_bytes), 0) FROM matches WHERE creator_id = $1";

impl Store {
    pub(crate) async fn match_bytes(&self, user_id: i64) -> Result<i64, StoreError> {
        Ok(sqlx::query_scalar(SUM).bind(user_id).fetch_one(&self.pool).await?)
    }
}

/// Records the size of a match's replay. If that fills its creator's quota, the matches that they have queued fail,
/// since nobody could tell how large those would be when they were accepted.
pub(super) async fn charge(
    connection: &mut SqliteConnection,
    id: i64,
    bytes: u64,
    policy: &Policy,
) -> sqlx::Result<()> {
    let update = sqlx::query("UPDATE matches SET replay_bytes = $2 WHERE id = $1");
    update.bind(id).bind(bytes as i64).execute(&mut *connection).await?;
    let creator = sqlx::query_scalar(
        "SELECT creator_id FROM matches JOIN users ON users.id = creator_id WHERE matches.id = $1 AND role <> 'admin'",
    );
    let Some(creator): Option<i64> = creator.bind(id).fetch_optional(&mut *connection).await? else { return Ok(()) };
    let used: i64 = sqlx::query_scalar(SUM).bind(creator).fetch_one(&mut *connection).await?;
    if used >= policy.max_match_bytes() {
        let fail =
            sqlx::query("UPDATE matches SET status = 'failed', error = $2 WHERE creator_id = $1 AND status = 'queued'");
        fail.bind(creator).bind(policy.too_many_match_bytes()).execute(connection).await?;
    }
    Ok(())
}
