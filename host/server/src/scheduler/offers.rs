//! Keeps a few batches from the head of the queue on the broker.
//!
//! Only a few, since the broker serves them in order: a newcomer's match passes all that is still in the database.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use crate::app::App;
use crate::cluster::{Broker, MOST_MATCHES};

/// What a batch should take to play, so that a thread needs only a few messages a second however short the matches are.
const BATCH_TIME: Duration = Duration::from_millis(250);
const BETWEEN_INSPECTIONS: Duration = Duration::from_secs(1);
/// Far longer than a worker takes from getting a message to claiming its batch.
const LOST_AFTER: Duration = Duration::from_secs(2);

struct Desk<'a> {
    app: &'a App,
    broker: &'a Broker,
    next_inspection: Instant,
    batch_size: usize,
    /// Unclaimed batches that the broker no longer has, and since when.
    missing: BTreeMap<i64, Instant>,
}

/// Never returns.
pub(super) async fn run(app: &App, broker: &Broker) {
    let mut desk = Desk { app, broker, next_inspection: Instant::now(), batch_size: 1, missing: BTreeMap::new() };
    loop {
        let outcome = desk.top_up().await.map_err(|error| error.to_string());
        if let Err(error) = outcome {
            tracing::error!("no matches can be published to the workers: {error}");
            desk.next_inspection = Instant::now();
            tokio::time::sleep(BETWEEN_INSPECTIONS).await;
        } else {
            drop(tokio::time::timeout(BETWEEN_INSPECTIONS, app.scheduler.offers_due.notified()).await);
        }
    }
}

impl Desk<'_> {
    async fn top_up(&mut self) -> Result<(), Box<dyn Error + Send + Sync>> {
        if Instant::now() >= self.next_inspection {
            self.inspect().await?;
        }
        let store = &self.app.store;
        let threads = store.threads().await?.elsewhere;
        let wanted = if threads == 0 { 0 } else { 2 + threads / 2 };
        let count = wanted.saturating_sub(store.unclaimed_batches().await?.len());
        if count > 0 {
            self.broker.publish(store.form_batches(self.app.id, count, self.batch_size, threads).await?).await?;
        }
        Ok(())
    }

    /// Finds the batches that were never published, or that the broker has lost or given to a worker which then died.
    async fn inspect(&mut self) -> Result<(), Box<dyn Error + Send + Sync>> {
        let (store, now) = (&self.app.store, Instant::now());
        let waiting = self.broker.tend().await?;
        let mut missing = store.unclaimed_batches().await?;
        // The broker hands out the oldest first, so those that it still has are the newest.
        missing.truncate(missing.len().saturating_sub(waiting));
        self.missing =
            missing.into_iter().map(|batch| (batch, self.missing.get(&batch).map_or(now, |&since| since))).collect();
        let lost = Vec::from_iter(
            self.missing.iter().filter(|&(_, &since)| now - since >= LOST_AFTER).map(|(&batch, _)| batch),
        );
        if !lost.is_empty() {
            store.dissolve_batches(lost).await?;
        }

        let usual = store.usual_match_time().await?.unwrap_or(BATCH_TIME);
        self.batch_size = (BATCH_TIME.div_duration_f64(usual) as usize).clamp(1, MOST_MATCHES);
        self.next_inspection = now + BETWEEN_INSPECTIONS;
        Ok(())
    }
}
