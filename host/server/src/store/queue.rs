//! The moves of a match from `queued` to `running` and on to `finished` or `failed`.
//!
//! Only the worker that holds a running match can move it on, so a report that comes twice, or late, changes nothing.

use std::time::Duration;

use fuelpit_catalog::LopsidedGift;
use fuelpit_core::replay::MatchResult;
use fuelpit_league::Played;

use super::sql::{Query, Transaction, query, to_json};
use super::tournaments::CAN_PLAY;
use super::{LEASE_SECONDS, Match, Shelved, Status, Store, StoreError, WorkerId, discards, flags, match_bytes, now};

/// The place in the queue of a queued row of `matches`, from 1.
pub(super) const POSITION: &str = "(SELECT count(*) FROM matches AS ahead
    WHERE ahead.status = 'queued' AND (ahead.turn, ahead.id) <= (matches.turn, matches.id))";

/// The start of a statement that puts running matches back in their old places.
pub(super) const REQUEUE: &str =
    "UPDATE matches SET status = 'queued', worker_id = NULL, batch = NULL WHERE status = 'running'";

/// After this many host faults, a match fails instead of being played again.
pub(super) const ATTEMPTS: u32 = 3;
/// After this many on workers elsewhere, only a server plays it. So no worker's word can fail a match or suspend a bot.
pub(super) const ATTEMPTS_ELSEWHERE: u32 = 2;

/// A result, with its replay in the storage.
pub(crate) struct Finished {
    pub(crate) id: i64,
    pub(crate) result: MatchResult,
    pub(crate) gifts: Vec<LopsidedGift>,
    pub(crate) replay: Shelved,
    pub(crate) took: Duration,
    pub(crate) trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    /// A server has played it.
    Own,
    Taken,
    /// A server is to play it again.
    Sampled,
}

/// A condition on a row of `matches`. The tournament matches of a bot that cannot play wait for the scheduler, which
/// turns them into forfeits.
pub(super) fn is_ready() -> String {
    format!(
        "status = 'queued' AND (tournament_id IS NULL OR NOT EXISTS (
             SELECT 1 FROM seats JOIN bots ON bots.id = bot_id JOIN entrants ON entrants.id = entrant_id
             WHERE match_id = matches.id AND NOT ({CAN_PLAY})))"
    )
}

impl Store {
    /// Has a server take the first queued match, and returns its id and its host faults so far.
    pub(crate) async fn start_next_match(&self, server: WorkerId) -> Result<Option<(i64, u32)>, StoreError> {
        self.start_first(server, 0).await
    }

    /// The same, among the matches that workers elsewhere have given up on.
    pub(crate) async fn start_troubled_match(&self, server: WorkerId) -> Result<Option<(i64, u32)>, StoreError> {
        self.start_first(server, ATTEMPTS_ELSEWHERE).await
    }

    async fn start_first(&self, server: WorkerId, worker_faults: u32) -> Result<Option<(i64, u32)>, StoreError> {
        let update = query(format!(
            "UPDATE matches SET status = 'running', worker_id = $1, renewed_at = $2, batch = NULL
             WHERE id = (SELECT id FROM matches WHERE worker_faults >= $3 AND {} ORDER BY turn, id LIMIT 1)
             RETURNING id, host_faults",
            is_ready()
        ));
        Ok(update.bind(server.0).bind(now()).bind(worker_faults).optional(&self.database).await?)
    }

    /// Returns how many of them the worker still held.
    pub(crate) async fn finish_matches(&self, worker: WorkerId, matches: &[Finished]) -> Result<usize, StoreError> {
        let policy = self.policy().await?;
        let mut transaction = self.database.write().await?;
        self.keep_files(&mut transaction, matches.iter().map(|finished| &finished.replay)).await?;
        let mut kept = Vec::new();
        for finished in matches {
            let mut update = finished.update();
            update.push(", status = 'finished', batch = NULL, finished_at = ").push_bind(now());
            update.push(" WHERE id = $1 AND status = 'running' AND worker_id = ").push_bind(worker.0);
            if update.execute(&mut transaction).await? > 0 {
                flags::add(&mut transaction, finished.id, &finished.gifts).await?;
                kept.push(finished.id);
            } else {
                discards::discard(&mut transaction, &finished.replay).await?;
            }
        }
        match_bytes::enforce_quotas(&mut transaction, &kept, &policy).await?;
        let count = query("UPDATE workers SET matches = matches + $2 WHERE id = $1");
        count.bind(worker.0).bind(kept.len() as i64).execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(kept.len())
    }

    pub(crate) async fn retry_or_fail_match(&self, server: WorkerId, id: i64, error: &str) -> Result<(), StoreError> {
        self.count_host_fault(server, id, ATTEMPTS, error).await
    }

    pub(crate) async fn fail_match(&self, server: WorkerId, id: i64, error: &str) -> Result<(), StoreError> {
        self.count_host_fault(server, id, 1, error).await
    }

    async fn count_host_fault(&self, server: WorkerId, id: i64, attempts: u32, error: &str) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        if give_back(&mut transaction, server, id, true).await? {
            let update = query(
                "UPDATE matches SET host_faults = host_faults + 1,
                     status = CASE WHEN host_faults + 1 < $2 THEN 'queued' ELSE 'failed' END,
                     error = CASE WHEN host_faults + 1 < $2 THEN NULL ELSE $3 END
                 WHERE id = $1",
            );
            update.bind(id).bind(attempts).bind(error).execute(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Takes up the matches whose worker has fallen silent. Returns whether there were any.
    pub(crate) async fn requeue_abandoned(&self) -> Result<bool, StoreError> {
        let expired = now() - LEASE_SECONDS;
        let select = query("SELECT EXISTS (SELECT 1 FROM matches WHERE status = 'running' AND renewed_at < $1)");
        Ok(select.bind(expired).one(&self.database).await?
            && query(format!("{REQUEUE} AND renewed_at < $1")).bind(expired).execute(&self.database).await? > 0)
    }

    pub(crate) async fn count_matches(&self, status: Status) -> Result<i64, StoreError> {
        let count = query("SELECT count(*) FROM matches WHERE status = $1");
        Ok(count.bind(status.as_str()).one(&self.database).await?)
    }

    /// Over the last minute.
    pub(crate) async fn matches_a_second(&self) -> Result<f64, StoreError> {
        let count = query("SELECT count(*) FROM matches WHERE finished_at > $1").bind(now() - 60);
        Ok(count.one::<i64>(&self.database).await? as f64 / 60.0)
    }
}

impl Finished {
    /// The start of a statement that stores it, in which `$1` is its id.
    pub(super) fn update(&self) -> Query {
        let update = query(
            "UPDATE matches SET result = $2, played = $3, replay_hash = $4, replay_bytes = $5, micros = $6,
                 unconfirmed = $7, recheck = $8, renewed_at = 0",
        );
        let update = update.bind(self.id).bind(Match::result_for_row(&self.result));
        let update = update.bind(to_json(&Played::from(&self.result))).bind(&self.replay.hash).bind(self.replay.size());
        update.bind(self.took.as_micros() as i64).bind(self.trust != Trust::Own).bind(self.trust == Trust::Sampled)
    }
}

/// Queues a match again. False if the worker no longer held it.
pub(super) async fn give_back(
    transaction: &mut Transaction,
    worker: WorkerId,
    id: i64,
    is_fault: bool,
) -> sqlx::Result<bool> {
    let requeue = query(format!("{REQUEUE} AND id = $1 AND worker_id = $2")).bind(id).bind(worker.0);
    let was_held = requeue.execute(&mut *transaction).await? > 0;
    if was_held && is_fault {
        query("UPDATE workers SET faults = faults + 1 WHERE id = $1").bind(worker.0).execute(transaction).await?;
    }
    Ok(was_held)
}
