//! Forgetting things: accounts and old replays.
//!
//! Rows change first, in one transaction that also notes what is left to do on disk, so a crash loses none of it.

use fuelpit_core::replay::MatchResult;

use super::accounts::IS_DISPENSABLE;
use super::members::leave_competitions;
use super::sql::{Row, query};
use super::{Shelved, Store, StoreError, User, now};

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
        let mut transaction = self.database.write().await?;
        let mut update =
            query("UPDATE users SET status = 'deleted', name = 'deleted account', password_hash = NULL, name_key = ");
        // No name has a line break in it.
        update
            .push_bind(format!("\n{}", user.id))
            .push(" WHERE id = ")
            .push_bind(user.id)
            .push(" AND ")
            .push(IS_DISPENSABLE);
        if update.execute(&mut transaction).await? == 0 {
            return Ok(None);
        }
        let competitions = leave_competitions(&mut transaction, user.id).await?;
        query("DELETE FROM credentials WHERE user_id = $1").bind(user.id).execute(&mut transaction).await?;
        query("DELETE FROM drafts WHERE user_id = $1").bind(user.id).execute(&mut transaction).await?;
        let played_by_hand = query(
            "INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats WHERE user_id = $1 ON CONFLICT DO NOTHING",
        );
        played_by_hand.bind(user.id).execute(&mut transaction).await?;
        for (start, end) in [
            ("INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats WHERE bot_id", " ON CONFLICT DO NOTHING"),
            (&format!("UPDATE seats SET name = '{DELETED_BOT}' WHERE bot_id"), ""),
            // In a tournament it forfeits instead.
            (
                "UPDATE matches SET status = 'failed', batch = NULL, error = 'one of its bots was deleted with its author''s account'
                 WHERE status = 'queued' AND tournament_id IS NULL AND id IN (SELECT match_id FROM seats WHERE bot_id",
                ")",
            ),
            (
                "INSERT INTO discards (shelf, hash) SELECT DISTINCT 'bots', file_hash FROM bots WHERE file_hash <> '' AND id",
                " ON CONFLICT DO NOTHING",
            ),
            (&format!("UPDATE bots SET name = '{DELETED_BOT}', file_hash = '', file_size = 0, likeness = NULL WHERE id"), ""),
        ] {
            // A team's combined bot has this person's code in it too.
            let mut statement = query(start);
            statement.push(" IN (SELECT id FROM bots WHERE owner_id = ").push_bind(user.id);
            statement.push(" UNION SELECT bot_id FROM bot_parts JOIN bots ON bots.id = part_id WHERE owner_id = ");
            statement.push_bind(user.id).push(")").push(end).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Some(competitions))
    }

    /// A match that has yet to end waits its turn.
    pub(crate) async fn next_unscrubbed(&self) -> Result<Option<Unscrubbed>, StoreError> {
        let select = query(
            "SELECT match_id, seat, replay_hash, result FROM unscrubbed_seats JOIN matches ON id = match_id
             WHERE status IN ('finished', 'failed') LIMIT 1",
        );
        let row: Option<(_, _, _, Option<String>)> = select.optional(&self.database).await?;
        let Some((match_id, seat, replay_hash, result)) = row else { return Ok(None) };
        let result = result.as_deref().map(serde_json::from_str).transpose().map_err(sqlx::Error::decode)?;
        Ok(Some(Unscrubbed { match_id, seat, replay_hash, result }))
    }

    /// `scrubbed` has the match's new result. Nothing changes if a recheck has replaced its replay meanwhile.
    pub(crate) async fn finish_scrubbing(
        &self,
        scrubbed: &Unscrubbed,
        replay: Option<&Shelved>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let present = query("SELECT replay_hash FROM matches WHERE id = $1").bind(scrubbed.match_id);
        let Some(present) = present.optional::<Row>(&mut transaction).await? else { return Ok(()) };
        if present.get::<Option<String>>("replay_hash")? != scrubbed.replay_hash {
            return Ok(());
        }
        self.keep_files(&mut transaction, replay).await?;
        let discard = query(
            "INSERT INTO discards (shelf, hash) SELECT 'replays', replay_hash FROM matches WHERE id = $1 AND replay_hash IS NOT NULL
             ON CONFLICT DO NOTHING",
        );
        discard.bind(scrubbed.match_id).execute(&mut transaction).await?;
        let result = scrubbed.result.as_ref().map(|result| serde_json::json!(result).to_string());
        let update = query("UPDATE matches SET replay_hash = $2, result = $3 WHERE id = $1");
        update
            .bind(scrubbed.match_id)
            .bind(replay.map(|replay| &replay.hash))
            .bind(result)
            .execute(&mut transaction)
            .await?;
        let delete = query("DELETE FROM unscrubbed_seats WHERE match_id = $1 AND seat = $2");
        delete.bind(scrubbed.match_id).bind(scrubbed.seat).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Returns whether there were any. The house matches on the home page stay, as do the replays that a tournament's
    /// bundle needs.
    pub(crate) async fn expire_some_replays(&self, days: u32) -> Result<bool, StoreError> {
        let select = query(
            "SELECT id FROM matches WHERE replay_hash IS NOT NULL AND tournament_id IS NULL AND created_at < $1
                 AND sealed = 0 AND (creator_id IS NOT NULL OR competition_id IS NOT NULL) LIMIT 1000",
        );
        let ids: Vec<i64> = select.bind(now() - 86_400 * i64::from(days)).all(&self.database).await?;
        if ids.is_empty() {
            return Ok(false);
        }
        let mut transaction = self.database.write().await?;
        let mut discard = query(
            "INSERT INTO discards (shelf, hash) SELECT DISTINCT 'replays', replay_hash FROM matches
             WHERE replay_hash IS NOT NULL AND id",
        );
        discard.push_in(ids.iter().copied()).push(" ON CONFLICT DO NOTHING").execute(&mut transaction).await?;
        let mut forget = query("UPDATE matches SET replay_hash = NULL, replay_bytes = 0 WHERE id");
        forget.push_in(ids).execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
