use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::problem::Result;

const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(2);
/// A job rests this many times as long as it worked, so that a busy arena spends its cores on matches.
const REST: u32 = 4;

/// The competitions that a background job has to look at. Adding one many times costs one look.
#[derive(Default)]
pub(crate) struct Agenda {
    due: Mutex<BTreeSet<i64>>,
    added: Notify,
}

impl Agenda {
    pub(crate) fn add(&self, competition_id: i64) {
        self.due().insert(competition_id);
        self.added.notify_one();
    }

    /// Runs the job for ever, resting at least `least_rest` between rounds. One that fails is tried again.
    pub(super) async fn work_through<F: Future<Output = Result<()>>>(
        &self,
        least_rest: Duration,
        job: impl Fn(i64) -> F,
    ) {
        loop {
            self.added.notified().await;
            let (started, mut rest) = (Instant::now(), least_rest);
            let due = std::mem::take(&mut *self.due());
            for competition_id in due {
                // The cause is in the log already.
                if job(competition_id).await.is_err() {
                    self.add(competition_id);
                    rest = PAUSE_AFTER_TROUBLE;
                }
            }
            tokio::time::sleep(rest.max(REST * started.elapsed())).await;
        }
    }

    fn due(&self) -> MutexGuard<'_, BTreeSet<i64>> {
        self.due.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
