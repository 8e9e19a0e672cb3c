//! The processes that play matches: servers, and workers elsewhere. One of the servers also schedules.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::queue::REQUEUE;
use super::sql::{FromRow, Row, Transaction, query};
use super::{Store, StoreError, User, Window, now};

/// How often a process says that it is still there, and which matches it is playing.
pub(crate) const PULSE: Duration = Duration::from_secs(2);
/// After this long without a pulse, others take over its matches and its scheduling.
pub(crate) const LEASE_SECONDS: i64 = 10;

const SELECT: &str = "SELECT workers.*, users.name AS account,
        workers.id = coalesce((SELECT scheduler_id FROM arena), 0) AS schedules,
        (SELECT count(*) FROM matches WHERE matches.status = 'running' AND worker_id = workers.id) AS running
    FROM workers LEFT JOIN users ON users.id = workers.user_id";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorkerId(pub(crate) i64);

/// A server or a worker, from its start to its end.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Worker {
    pub(crate) id: i64,
    /// Null for a server.
    pub(crate) account_id: Option<i64>,
    pub(crate) account: Option<String>,
    /// Whether it is the server that runs the ladders and tournaments.
    pub(crate) schedules: bool,
    /// How many matches it plays at a time.
    pub(crate) threads: u32,
    /// How many it holds now.
    pub(crate) running: i64,
    /// How many it has finished.
    pub(crate) matches: i64,
    /// How many of its attempts gave no result.
    pub(crate) faults: i64,
    /// Seconds since 1970.
    pub(crate) started_at: i64,
    #[serde(skip)]
    pub(crate) engine: String,
}

impl FromRow for Worker {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            account_id: row.get("user_id")?,
            account: row.get("account")?,
            schedules: row.get("schedules")?,
            threads: row.get("threads")?,
            running: row.get("running")?,
            matches: row.get("matches")?,
            faults: row.get("faults")?,
            started_at: row.get("started_at")?,
            engine: row.get("engine")?,
        })
    }
}

/// How many matches can be played at a time.
#[derive(Clone, Copy)]
pub(crate) struct Threads {
    pub(crate) on_servers: usize,
    pub(crate) elsewhere: usize,
}

impl Store {
    /// A server that has a SQLite database to itself takes over at once from the one before, and needs no pulse.
    pub(crate) async fn enlist_server(&self, engine: &str, threads: u16) -> Result<WorkerId, StoreError> {
        let mut transaction = self.database.write().await?;
        if self.is_shared() {
            let select = query("SELECT CAST(floor(extract(epoch FROM clock_timestamp())) AS BIGINT)");
            let skew = (select.one::<i64>(&mut transaction).await? - now()).abs();
            // Leases go by the servers' clocks.
            if skew > LEASE_SECONDS / 3 {
                return Err(StoreError::Clock(skew));
            }
        } else {
            let requeue = query(format!("{REQUEUE} AND batch IS NULL"));
            requeue.execute(&mut transaction).await?;
            query("UPDATE workers SET seen_at = 0 WHERE user_id IS NULL AND seen_at > 0")
                .execute(&mut transaction)
                .await?;
        }
        let id =
            enlist(&mut transaction, None, engine, threads, if self.is_shared() { now() } else { i64::MAX }).await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub(crate) async fn enlist_worker(
        &self,
        account: &User,
        engine: &str,
        threads: u16,
    ) -> Result<WorkerId, StoreError> {
        let mut transaction = self.database.write().await?;
        let id = enlist(&mut transaction, Some(account.id), engine, threads, now()).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// `held` has the matches that it is playing. A server's may be rechecks too.
    pub(crate) async fn pulse(&self, worker: WorkerId, held: Vec<i64>) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let seen = query("UPDATE workers SET seen_at = $2 WHERE id = $1 AND seen_at > 0 AND seen_at < $2");
        seen.bind(worker.0).bind(now()).execute(&mut transaction).await?;
        let renew = query(
            "UPDATE matches SET renewed_at = $2 WHERE (status = 'running' AND worker_id = $1
                 OR recheck > 0 AND EXISTS (SELECT 1 FROM workers WHERE id = $1 AND user_id IS NULL)) AND id",
        );
        renew.bind(worker.0).bind(now()).push_in(held).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Frees its matches and its scheduling at once.
    pub(crate) async fn take_leave(&self, worker: WorkerId) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        query("UPDATE workers SET seen_at = 0 WHERE id = $1").bind(worker.0).execute(&mut transaction).await?;
        query(format!("{REQUEUE} AND worker_id = $1")).bind(worker.0).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Whether this server schedules. It takes over if the one that did has fallen silent.
    pub(crate) async fn stand_for_scheduler(&self, server: WorkerId) -> Result<bool, StoreError> {
        const IS_VACANT: &str = "NOT EXISTS (SELECT 1 FROM workers WHERE workers.id = scheduler_id AND seen_at >= $2)";
        let ask = |text: String| query(text).bind(server.0).bind(now() - LEASE_SECONDS);
        let look = ask(format!("SELECT coalesce(scheduler_id, 0) = $1, {IS_VACANT} FROM arena"));
        let (is_scheduler, is_vacant): (bool, bool) = look.one(&self.database).await?;
        let take_over = ask(format!("UPDATE arena SET scheduler_id = $1 WHERE {IS_VACANT}"));
        Ok(is_scheduler || is_vacant && take_over.execute(&self.database).await? > 0)
    }

    /// A transaction that fails if another server has taken over, as one may while this one is frozen or cut off.
    pub(super) async fn write_as(&self, scheduler: WorkerId) -> Result<Transaction, StoreError> {
        let mut transaction = self.database.write().await?;
        let select = query("SELECT EXISTS (SELECT 1 FROM arena WHERE scheduler_id = $1)").bind(scheduler.0);
        if select.one(&mut transaction).await? { Ok(transaction) } else { Err(StoreError::NotScheduler) }
    }

    /// Unless it has taken its leave, or been sent away.
    pub(crate) async fn worker(&self, id: WorkerId) -> Result<Option<Worker>, StoreError> {
        Ok(query(format!("{SELECT} WHERE workers.id = $1 AND seen_at > 0")).bind(id.0).optional(&self.database).await?)
    }

    /// Those that are there now.
    pub(crate) async fn workers(&self, window: Window) -> Result<Vec<Worker>, StoreError> {
        let select =
            query(format!("{SELECT} WHERE seen_at >= $1 AND workers.id < $2 ORDER BY workers.id DESC LIMIT $3"));
        Ok(select.bind(now() - LEASE_SECONDS).bind(window.before).bind(window.limit).all(&self.database).await?)
    }

    pub(crate) async fn threads(&self) -> Result<Threads, StoreError> {
        let select = query("SELECT user_id IS NULL, threads FROM workers WHERE seen_at >= $1");
        let present: Vec<(bool, u32)> = select.bind(now() - LEASE_SECONDS).all(&self.database).await?;
        let sum = |of_servers| present.iter().filter(|it| it.0 == of_servers).map(|it| it.1 as usize).sum();
        Ok(Threads { on_servers: sum(true), elsewhere: sum(false) })
    }

    /// Those of every server and worker that there has been.
    pub(crate) async fn count_faults(&self) -> Result<i64, StoreError> {
        Ok(query("SELECT CAST(coalesce(sum(faults), 0) AS BIGINT) FROM workers").one(&self.database).await?)
    }
}

async fn enlist(
    transaction: &mut Transaction,
    user_id: Option<i64>,
    engine: &str,
    threads: u16,
    seen_at: i64,
) -> sqlx::Result<WorkerId> {
    let insert =
        query("INSERT INTO workers (user_id, engine, threads, started_at, seen_at) VALUES ($1, $2, $3, $4, $5)");
    let insert = insert.bind(user_id).bind(engine).bind(u32::from(threads)).bind(now()).bind(seen_at);
    insert.insert(transaction).await.map(WorkerId)
}
