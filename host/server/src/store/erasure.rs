//! Forgetting things: accounts, old replays, and the files that nothing names any more.
//!
//! Rows change first, in one transaction that also notes what is left to do on disk, so a crash loses none of it.

use std::io;

use fuelpit_core::replay::MatchResult;
use sqlx::QueryBuilder;

use super::accounts::IS_DISPENSABLE;
use super::members::leave_competitions;
use super::{Store, StoreError, User, now};

pub(crate) const DELETED_BOT: &str = "deleted bot";

/// A finished match whose stored replay still has the name and the logs of a deleted account's bot.
pub(crate) struct Unscrubbed {
    pub(crate) match_id: i64,
    pub(crate) seat: u8,
    pub(crate) replay_hash: Option<String>,
    pub(crate) result: Option<MatchResult>,
}

impl Store {
    /// Returns the competitions that it changes, or `None` if it would leave the arena without an admin.
    pub(crate) async fn erase_user(&self, user: &User) -> Result<Option<Vec<i64>>, StoreError> {
        let mut transaction = self.write().await?;
        let mut update = QueryBuilder::new(
            "UPDATE users SET status = 'deleted', name = 'deleted account', password_hash = NULL, name_key = ",
        );
        // No name has a line break in it.
        update
            .push_bind(format!("\n{}", user.id))
            .push(" WHERE id = ")
            .push_bind(user.id)
            .push(" AND ")
            .push(IS_DISPENSABLE);
        if update.build().execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(None);
        }
        let competitions = leave_competitions(&mut transaction, user.id).await?;
        sqlx::query("DELETE FROM credentials WHERE user_id = $1").bind(user.id).execute(&mut *transaction).await?;
        sqlx::query("DELETE FROM drafts WHERE user_id = $1").bind(user.id).execute(&mut *transaction).await?;
        let played_by_hand = sqlx::query(
            "INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats WHERE user_id = $1 ON CONFLICT DO NOTHING",
        );
        played_by_hand.bind(user.id).execute(&mut *transaction).await?;
        for (start, end) in [
            ("INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats WHERE bot_id", " ON CONFLICT DO NOTHING"),
            ("UPDATE seats SET name = 'deleted bot' WHERE bot_id", ""),
            // In a tournament it forfeits instead.
            (
                "UPDATE matches SET status = 'failed', error = 'one of its bots was deleted with its author''s account'
                 WHERE status = 'queued' AND tournament_id IS NULL AND id IN (SELECT match_id FROM seats WHERE bot_id",
                ")",
            ),
            (
                "INSERT INTO discards SELECT DISTINCT 'bots', file_hash FROM bots WHERE file_hash <> '' AND id",
                " ON CONFLICT DO NOTHING",
            ),
            ("UPDATE bots SET name = 'deleted bot', file_hash = '', file_size = 0, likeness = NULL WHERE id", ""),
        ] {
            // A team's combined bot has this person's code in it too.
            let mut statement = QueryBuilder::new(start);
            statement.push(" IN (SELECT id FROM bots WHERE owner_id = ").push_bind(user.id);
            statement.push(" UNION SELECT bot_id FROM bot_parts JOIN bots ON bots.id = part_id WHERE owner_id = ");
            statement.push_bind(user.id).push(")").push(end).build().execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(Some(competitions))
    }

    /// A match that has yet to end waits its turn.
    pub(crate) async fn next_unscrubbed(&self) -> Result<Option<Unscrubbed>, StoreError> {
        let select = sqlx::query_as(
            "SELECT match_id, seat, replay_hash, result FROM unscrubbed_seats JOIN matches ON id = match_id
             WHERE status IN ('finished', 'failed') LIMIT 1",
        );
        let row: Option<(_, _, _, Option<String>)> = select.fetch_optional(&self.pool).await?;
        let Some((match_id, seat, replay_hash, result)) = row else { return Ok(None) };
        let result = result.as_deref().map(serde_json::from_str).transpose().map_err(sqlx::Error::decode)?;
        Ok(Some(Unscrubbed { match_id, seat, replay_hash, result }))
    }

    /// `scrubbed` has the match's new result and replay.
    pub(crate) async fn finish_scrubbing(&self, scrubbed: &Unscrubbed) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        let discard = sqlx::query(
            "INSERT INTO discards SELECT 'replays', replay_hash FROM matches WHERE id = $1 AND replay_hash IS NOT NULL
             ON CONFLICT DO NOTHING",
        );
        discard.bind(scrubbed.match_id).execute(&mut *transaction).await?;
        let result = scrubbed.result.as_ref().map(|result| serde_json::json!(result).to_string());
        let update = sqlx::query("UPDATE matches SET replay_hash = $2, result = $3 WHERE id = $1");
        update.bind(scrubbed.match_id).bind(&scrubbed.replay_hash).bind(result).execute(&mut *transaction).await?;
        let delete = sqlx::query("DELETE FROM unscrubbed_seats WHERE match_id = $1 AND seat = $2");
        delete.bind(scrubbed.match_id).bind(scrubbed.seat).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The house matches on the home page stay, as do the replays that a tournament's bundle needs.
    pub(crate) async fn expire_replays(&self, days: u32) -> Result<(), StoreError> {
        let cutoff = now() - 86_400 * i64::from(days);
        let mut transaction = self.pool.begin().await?;
        for (start, end) in [
            ("INSERT INTO discards SELECT DISTINCT 'replays', replay_hash FROM matches", " ON CONFLICT DO NOTHING"),
            ("UPDATE matches SET replay_hash = NULL, replay_bytes = 0", ""),
        ] {
            let mut statement = QueryBuilder::new(start);
            statement.push(" WHERE replay_hash IS NOT NULL AND sealed = 0 AND tournament_id IS NULL");
            statement.push(" AND (creator_id IS NOT NULL OR competition_id IS NOT NULL) AND created_at < ");
            statement.push_bind(cutoff).push(end).build().execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Deletes one discarded file, unless another row has the same one. Returns whether there was any.
    pub(crate) async fn delete_next_discard(&self) -> Result<bool, StoreError> {
        let _no_file_is_being_added = self.shelving.write().await;
        let select = sqlx::query_as(
            "SELECT shelf, hash, EXISTS (SELECT 1 FROM bots WHERE file_hash = hash)
                 OR EXISTS (SELECT 1 FROM seats WHERE draft_hash = hash)
                 OR EXISTS (SELECT 1 FROM matches WHERE replay_hash = hash) FROM discards LIMIT 1",
        );
        let Some((shelf, hash, is_named)): Option<(String, String, bool)> = select.fetch_optional(&self.pool).await?
        else {
            return Ok(false);
        };
        if !is_named {
            let path = self.folder.join(&shelf).join(&hash);
            match tokio::task::spawn_blocking(|| std::fs::remove_file(path)).await.map_err(io::Error::from)? {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
                _ => {}
            }
        }
        sqlx::query("DELETE FROM discards WHERE shelf = $1 AND hash = $2")
            .bind(shelf)
            .bind(hash)
            .execute(&self.pool)
            .await?;
        Ok(true)
    }
}
