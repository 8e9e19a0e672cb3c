//! Matches on their way to workers elsewhere. A batch is a number that some queued matches share.

use std::time::{Duration, SystemTime};

use super::queue::{ATTEMPTS_ELSEWHERE, give_back, is_ready};
use super::sql::query;
use super::{PULSE, Store, StoreError, WorkerId, now};

/// A batch ends early once the settings of its matches come to this.
const SETTINGS_BYTES: i64 = 1 << 20;

pub(crate) struct Batch {
    pub(crate) number: i64,
    pub(crate) matches: Vec<i64>,
}

impl Store {
    /// Cuts the head of the queue into at most `count` batches of at most `size` matches. A short queue makes smaller
    /// ones, so that each of the `threads` gets some.
    pub(crate) async fn form_batches(
        &self,
        scheduler: WorkerId,
        count: usize,
        size: usize,
        threads: usize,
    ) -> Result<Vec<Batch>, StoreError> {
        let mut transaction = self.write_as(scheduler).await?;
        let head = query(format!(
            "SELECT id, settings_bytes + coalesce((SELECT octet_length(settings) FROM terms WHERE id = terms_id), 0)
             FROM matches WHERE batch IS NULL AND worker_faults < $1 AND {} ORDER BY turn, id LIMIT $2",
            is_ready()
        ));
        let shares = count.max(threads);
        let head: Vec<(i64, i64)> =
            head.bind(ATTEMPTS_ELSEWHERE).bind((shares * size) as i64).all(&mut transaction).await?;
        let size = head.len().div_ceil(shares);

        // By the clock, so that no number comes again while an old message with it is still on the broker.
        let first = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_micros() as i64);
        let (mut head, mut batches) = (head.into_iter(), Vec::new());
        for number in (first..).take(count) {
            let (mut matches, mut room) = (Vec::new(), SETTINGS_BYTES);
            while matches.len() < size
                && room > 0
                && let Some((id, bytes)) = head.next()
            {
                matches.push(id);
                room -= bytes;
            }
            if matches.is_empty() {
                break;
            }
            let mut update = query("UPDATE matches SET batch = $1 WHERE id").bind(number);
            update.push_in(matches.iter().copied()).execute(&mut transaction).await?;
            batches.push(Batch { number, matches });
        }
        transaction.commit().await?;
        Ok(batches)
    }

    /// Oldest first.
    pub(crate) async fn unclaimed_batches(&self) -> Result<Vec<i64>, StoreError> {
        let select =
            query("SELECT DISTINCT batch FROM matches WHERE batch IS NOT NULL AND status = 'queued' ORDER BY batch");
        Ok(select.all(&self.database).await?)
    }

    /// Their matches keep their places in the queue, and so go into the next batches.
    pub(crate) async fn dissolve_batches(&self, numbers: Vec<i64>) -> Result<(), StoreError> {
        let mut update = query("UPDATE matches SET batch = NULL WHERE status = 'queued' AND batch");
        update.push_in(numbers).execute(&self.database).await?;
        Ok(())
    }

    /// Gives a worker what is left of a batch. That includes matches whose worker has missed its last pulses, since
    /// the broker has then given the batch to another.
    pub(crate) async fn claim_batch(&self, worker: WorkerId, number: i64) -> Result<Vec<i64>, StoreError> {
        let mut transaction = self.database.write().await?;
        let claim = query(format!(
            "UPDATE matches SET status = 'running', worker_id = $2, renewed_at = $3
             WHERE batch = $1 AND ({} OR status = 'running' AND (worker_id = $2 OR renewed_at < $4)) RETURNING id",
            is_ready()
        ));
        let silent_since = now() - 2 * PULSE.as_secs() as i64;
        let ids = claim.bind(number).bind(worker.0).bind(now()).bind(silent_since).all(&mut transaction).await?;
        let release = query("UPDATE matches SET batch = NULL WHERE batch = $1 AND status = 'queued'");
        release.bind(number).execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(ids)
    }

    /// Queues again the matches that a worker has not got round to, and those that gave it no result.
    pub(crate) async fn take_back(&self, worker: WorkerId, unplayed: &[i64], failed: &[i64]) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        for &id in unplayed {
            give_back(&mut transaction, worker, id, false).await?;
        }
        for &id in failed {
            if give_back(&mut transaction, worker, id, true).await? {
                let count = query("UPDATE matches SET worker_faults = worker_faults + 1 WHERE id = $1");
                count.bind(id).execute(&mut transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    /// Those of these matches that a worker holds.
    pub(crate) async fn held_by(&self, worker: WorkerId, ids: Vec<i64>) -> Result<Vec<i64>, StoreError> {
        let mut select =
            query("SELECT id FROM matches WHERE status = 'running' AND worker_id = $1 AND id").bind(worker.0);
        Ok(select.push_in(ids).all(&self.database).await?)
    }

    /// Whether a worker holds a match that has this bot's file in it.
    pub(crate) async fn needs_file(&self, worker: WorkerId, hash: &str) -> Result<bool, StoreError> {
        let select = query(
            "SELECT EXISTS (SELECT 1 FROM matches JOIN seats ON match_id = matches.id LEFT JOIN bots ON bots.id = bot_id
                 WHERE status = 'running' AND worker_id = $1 AND coalesce(file_hash, draft_hash) = $2)",
        );
        Ok(select.bind(worker.0).bind(hash).one(&self.database).await?)
    }

    /// The mean time of the latest matches, if there are any.
    pub(crate) async fn usual_match_time(&self) -> Result<Option<Duration>, StoreError> {
        let select =
            query("SELECT micros FROM matches WHERE finished_at IS NOT NULL ORDER BY finished_at DESC LIMIT 100");
        let latest: Vec<i64> = select.all(&self.database).await?;
        let total = latest.iter().map(|&micros| Duration::from_micros(micros as u64)).sum::<Duration>();
        Ok(total.checked_div(latest.len() as u32))
    }
}
