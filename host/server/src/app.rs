use std::sync::Arc;

use fuelpit_catalog::Entry;
use fuelpit_loader::{Loader, Terms};
use fuelpit_sandbox::{AdmissionError, Bot};
use tokio::sync::{Notify, Semaphore};

use crate::metrics::Metrics;
use crate::problem::{Problem, Result};
use crate::store::Store;

pub(crate) type App = Arc<Shared>;

/// What handlers and workers share.
pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) loader: Loader,
    pub(crate) metrics: Metrics,
    /// Wakes the idle workers.
    pub(crate) match_queued: Notify,
    /// A compilation may take 2 GiB, and a password hash 19 MiB, so a burst of either has to wait its turn.
    pub(crate) compilations: Lane,
    pub(crate) password_hashes: Lane,
}

impl Shared {
    /// It blocks, for as long as a compilation takes.
    pub(crate) fn admit(&self, file: &[u8], game: &Entry) -> Result<Bot, AdmissionError> {
        self.loader.admit(file, Terms { rules: game.rules, start_fuel: game.fuel.start })
    }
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
