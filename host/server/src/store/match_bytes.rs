//! What the matches that an account has asked for take on disk.

use super::sql::{Transaction, query};
use super::{Policy, Store, StoreError};

const SUM: &str =
    "SELECT CAST(coalesce(sum(settings_bytes + replay_bytes), 0) AS BIGINT) FROM matches WHERE creator_id = $1";

impl Store {
    pub(crate) async fn match_bytes(&self, user_id: i64) -> Result<i64, StoreError> {
        Ok(query(SUM).bind(user_id).one(&self.database).await?)
    }
}

/// Once these matches have their replays: if that fills a creator's quota, the matches that they have queued fail, since
/// nobody could tell how large those would be when they were accepted.
pub(super) async fn enforce_quotas(transaction: &mut Transaction, ids: &[i64], policy: &Policy) -> sqlx::Result<()> {
    let mut creators = query(
        "SELECT DISTINCT creator_id FROM matches JOIN users ON users.id = creator_id WHERE role <> 'admin' AND matches.id",
    );
    for creator in creators.push_in(ids.iter().copied()).all::<i64>(&mut *transaction).await? {
        if query(SUM).bind(creator).one::<i64>(&mut *transaction).await? >= policy.max_match_bytes() {
            let fail = query(
                "UPDATE matches SET status = 'failed', batch = NULL, error = $2 WHERE creator_id = $1 AND status = 'queued'",
            );
            fail.bind(creator).bind(policy.too_many_match_bytes()).execute(&mut *transaction).await?;
        }
    }
    Ok(())
}
