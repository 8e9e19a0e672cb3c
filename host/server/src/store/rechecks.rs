//! Workers' results that a server has yet to play again, and what follows when one comes out differently.

use fuelpit_core::replay::MatchResult;

use super::queue::ATTEMPTS;
use super::sql::{Row, query};
use super::{Finished, LEASE_SECONDS, Store, StoreError, bouts, flags, now, quarantines};

/// The value of `recheck` for a match whose worker is in quarantine. A sample has 1.
pub(super) const IN_DOUBT: i64 = 2;
/// Minutes' worth. Not for ever, since a match that no server can play would keep its tournament from ending.
const ATTEMPTS_IN_DOUBT: u32 = 30;

pub(crate) struct Recheck {
    pub(crate) id: i64,
    pub(crate) account_id: i64,
    /// The worker's.
    pub(crate) engine: String,
    pub(crate) claimed: MatchResult,
}

impl Store {
    /// The newest comes first, since it is the likeliest to be part of a tournament that is still running.
    pub(crate) async fn start_next_recheck(&self) -> Result<Option<Recheck>, StoreError> {
        let mut transaction = self.database.write().await?;
        quarantines::doubt_more(&mut transaction).await?;
        let select = query(
            "SELECT matches.id, user_id, engine, result FROM matches JOIN workers ON workers.id = worker_id
             WHERE recheck > 0 AND renewed_at < $1 ORDER BY recheck DESC, matches.id DESC LIMIT 1",
        );
        let Some(row) = select.bind(now() - LEASE_SECONDS).optional::<Row>(&mut transaction).await? else {
            transaction.commit().await?;
            return Ok(None);
        };
        let id = row.get("id")?;
        query("UPDATE matches SET renewed_at = $2 WHERE id = $1")
            .bind(id)
            .bind(now())
            .execute(&mut transaction)
            .await?;
        transaction.commit().await?;
        Ok(Some(Recheck {
            id,
            account_id: row.get("user_id")?,
            engine: row.get("engine")?,
            claimed: row.json("result")?,
        }))
    }

    /// The result stands, as confirmed or because it cannot be played again.
    pub(crate) async fn end_recheck(&self, id: i64, is_confirmed: bool) -> Result<(), StoreError> {
        let update = query("UPDATE matches SET recheck = 0, renewed_at = 0, unconfirmed = $2 WHERE id = $1");
        update.bind(id).bind(!is_confirmed).execute(&self.database).await?;
        Ok(())
    }

    /// It is tried again once its lease has run out. Returns whether that was its last attempt, so that the result stands.
    pub(crate) async fn postpone_recheck(&self, id: i64) -> Result<bool, StoreError> {
        let update = query(format!(
            "UPDATE matches SET host_faults = host_faults + 1, recheck = CASE
                 WHEN host_faults + 1 < CASE recheck WHEN {IN_DOUBT} THEN {ATTEMPTS_IN_DOUBT} ELSE {ATTEMPTS} END
                 THEN recheck ELSE 0 END
             WHERE id = $1 RETURNING recheck = 0"
        ));
        Ok(update.bind(id).optional(&self.database).await?.unwrap_or(false))
    }

    /// Puts the true result in place of a worker's false one, in its bout and its tournament too, and quarantines that
    /// worker's account. A tournament that had finished runs again, to replay what was drawn from the false result.
    pub(crate) async fn correct_match(&self, truth: &Finished, account_id: i64, cause: &str) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        quarantines::impose(&mut transaction, account_id, cause).await?;
        self.keep_files(&mut transaction, [&truth.replay]).await?;
        for statement in [
            "INSERT INTO discards (shelf, hash) SELECT 'replays', replay_hash FROM matches
             WHERE id = $1 AND replay_hash IS NOT NULL ON CONFLICT DO NOTHING",
            "DELETE FROM flags WHERE match_id = $1",
            "UPDATE tournaments SET corrections = corrections + 1,
                 status = CASE WHEN status = 'finished' THEN 'running' ELSE status END
             WHERE id = (SELECT tournament_id FROM matches WHERE id = $1)",
            // An account may have been deleted while it was played.
            "INSERT INTO unscrubbed_seats SELECT match_id, seat FROM seats JOIN bots ON bots.id = bot_id
             WHERE match_id = $1 AND file_hash = '' ON CONFLICT DO NOTHING",
        ] {
            query(statement).bind(truth.id).execute(&mut transaction).await?;
        }
        if truth.update().push(" WHERE id = $1").execute(&mut transaction).await? > 0 {
            flags::add(&mut transaction, truth.id, &truth.gifts).await?;
        } else {
            super::discards::discard(&mut transaction, &truth.replay).await?;
        }
        let closed =
            query("SELECT bout_id FROM matches JOIN bouts ON bouts.id = bout_id WHERE matches.id = $1 AND is_open = 0");
        if let Some(bout_id) = closed.bind(truth.id).optional(&mut transaction).await? {
            bouts::close(&mut transaction, bout_id).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn count_rechecks(&self) -> Result<i64, StoreError> {
        Ok(query("SELECT count(*) FROM matches WHERE recheck > 0").one(&self.database).await?)
    }
}
