use std::sync::Arc;

use fuelpit_cell::{Cells, Confinement};
use fuelpit_core::Seed;
use tokio::sync::{Notify, Semaphore};

use crate::cluster::Broker;
use crate::hosting::Hosting;
use crate::live::Live;
use crate::news::Outbox;
use crate::playing::Held;
use crate::problem::{Problem, Result};
use crate::rate::Rates;
use crate::scheduler::Scheduler;
use crate::shares::Turns;
use crate::store::{Store, WorkerId};
use crate::tables::Tables;

pub(crate) type App = Arc<Shared>;

/// What handlers and workers share.
pub(crate) struct Shared {
    /// This server's, since it started.
    pub(crate) id: WorkerId,
    pub(crate) arena_id: String,
    /// A worker must have the same.
    pub(crate) engine: String,
    pub(crate) store: Store,
    pub(crate) broker: Option<Broker>,
    /// Where all bots run.
    pub(crate) cells: Cells,
    pub(crate) confinement: Confinement,
    pub(crate) held: Held,
    /// Of workers' results, from 0 to 1.
    pub(crate) recheck_share: f64,
    pub(crate) outbox: Outbox,
    /// Wakes the idle workers.
    pub(crate) match_queued: Notify,
    pub(crate) recheck_due: Notify,
    pub(crate) scheduler: Scheduler,
    pub(crate) live: Live,
    pub(crate) tables: Tables,
    pub(crate) exports: Lane,
    pub(crate) housekeeping_due: Notify,
    pub(crate) hosting: Hosting,
    pub(crate) rates: Rates,
    pub(crate) turns: Turns,
    /// Reading or unpacking a stored file may take tens of MiB.
    pub(crate) downloads: Lane,
    /// A compilation may take 2 GiB, and a password hash 19 MiB, so a burst of either has to wait its turn.
    pub(crate) compilations: Lane,
    pub(crate) password_hashes: Lane,
    pub(crate) verifications: Lane,
}

pub(crate) fn random_seed() -> Result<Seed> {
    fuelpit_referee::random_seed().map_err(Problem::internal)
}

/// Runs a bounded number of blocking jobs at a time.
pub(crate) struct Lane(Arc<Semaphore>);

impl Lane {
    pub(crate) fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    pub(crate) async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        // The job keeps the permit, since it goes on even if the client hangs up.
        let permit = Arc::clone(&self.0).acquire_owned().await.map_err(Problem::internal)?;
        blocking(move || {
            let _permit = permit;
            job()
        })
        .await
    }
}

/// Runs a job off the async threads.
pub(crate) async fn blocking<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(Problem::internal)?
}
