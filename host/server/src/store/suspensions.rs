//! Bots that keep bringing down the process that they play in.

use serde::Serialize;
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, Window, WorkerId, now, queue};

/// This many within a week suspend a bot.
const STRIKES: i64 = 3;
const WEEK: i64 = 7 * 24 * 3600;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Suspension {
    pub(crate) id: i64,
    pub(crate) bot_id: i64,
    pub(crate) bot_name: String,
    pub(crate) owner: String,
    /// What happened the last time.
    pub(crate) cause: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl Store {
    /// Blames a running match's host fault on a bot, and queues the match again. Returns whether the bot is suspended.
    /// If so, its queued matches fail, but for those in tournaments, which it will forfeit.
    pub(crate) async fn strike(
        &self,
        worker: WorkerId,
        match_id: i64,
        bot_id: i64,
        hash: &str,
        cause: &str,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.database.write().await?;
        if !queue::give_back(&mut transaction, worker, match_id, true).await? {
            return Ok(false);
        }
        query("DELETE FROM strikes WHERE created_at < $1").bind(now() - WEEK).execute(&mut transaction).await?;
        let insert = query("INSERT INTO strikes (file_hash, created_at) VALUES ($1, $2)");
        insert.bind(hash).bind(now()).execute(&mut transaction).await?;

        let count = query("SELECT count(*) FROM strikes WHERE file_hash = $1").bind(hash);
        let is_suspended = count.one::<i64>(&mut transaction).await? >= STRIKES;
        if is_suspended {
            let insert = query(
                "INSERT INTO suspensions (file_hash, bot_id, cause, created_at) VALUES ($1, $2, $3, $4)
                 ON CONFLICT DO NOTHING",
            );
            insert.bind(hash).bind(bot_id).bind(cause).bind(now()).execute(&mut transaction).await?;
            let fail = query(
                "UPDATE matches SET status = 'failed', batch = NULL, error = 'one of its bots has been suspended'
                 WHERE status = 'queued' AND tournament_id IS NULL
                     AND id IN (SELECT match_id FROM seats JOIN bots ON bots.id = bot_id WHERE file_hash = $1)",
            );
            fail.bind(hash).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(is_suspended)
    }

    pub(crate) async fn suspensions(&self, window: Window) -> Result<Vec<Suspension>, StoreError> {
        let select = query(
            "SELECT suspensions.id, bot_id, bots.name, users.name, cause, suspensions.created_at
             FROM suspensions JOIN bots ON bots.id = bot_id JOIN users ON users.id = owner_id
             WHERE suspensions.id < $1 ORDER BY suspensions.id DESC LIMIT $2",
        );
        let rows = select.bind(window.before).bind(window.limit).all(&self.database).await?;
        let suspension = |(id, bot_id, bot_name, owner, cause, created_at)| Suspension {
            id,
            bot_id,
            bot_name,
            owner,
            cause,
            created_at,
        };
        Ok(rows.into_iter().map(suspension).collect())
    }

    pub(crate) async fn count_suspensions(&self) -> Result<i64, StoreError> {
        Ok(query("SELECT count(*) FROM suspensions").one(&self.database).await?)
    }

    /// Forgets the strikes too. Returns the file's hash, if there was such a suspension.
    pub(crate) async fn lift_suspension(&self, id: i64) -> Result<Option<String>, StoreError> {
        let mut transaction = self.database.write().await?;
        let delete = query("DELETE FROM suspensions WHERE id = $1 RETURNING file_hash");
        let hash: Option<String> = delete.bind(id).optional(&mut transaction).await?;
        query("DELETE FROM strikes WHERE file_hash = $1").bind(&hash).execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(hash)
    }

    /// Those that a file has been entered in.
    pub(crate) async fn competitions_of_file(&self, hash: &str) -> Result<Vec<i64>, StoreError> {
        let select = query(
            "SELECT DISTINCT entrants.competition_id FROM bots JOIN players ON bot_id = bots.id
             JOIN entrants ON entrants.id = entrant_id WHERE file_hash = $1",
        );
        Ok(select.bind(hash).all(&self.database).await?)
    }
}
