//! The playing of queued matches, as far as a server does it.
//!
//! - `local` plays them in the server's own cells.
//! - `intake` takes in what workers elsewhere have played.
//! - `recheck` plays some of those again.

mod held;
mod intake;
mod local;
mod recheck;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use fuelpit_cell::{BotSource, Failure, Order, Played, Seating};
use tokio::sync::oneshot;

pub(crate) use self::held::{Held, Hold};
pub(crate) use self::intake::take_in;
pub(crate) use self::local::work;
pub(crate) use self::recheck::keep_checking;
use crate::app::App;
use crate::store::{Finished, Match, MatchKind, MatchSeat, PULSE, Shelf, StoreError, Trust, is_lost};

const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(2);

impl Match {
    /// For one that was read with its settings.
    pub(crate) fn order(&self) -> Order {
        let seating = |seat: &MatchSeat| Seating {
            name: seat.name.clone(),
            bot: seat.file_hash.clone().map_or(BotSource::House, BotSource::File),
        };
        Order {
            rules: self.rules.clone(),
            seed: self.seed,
            settings: self.settings.clone().unwrap_or_default(),
            seats: self.bots.iter().map(seating).collect(),
        }
    }

    fn is_rated(&self) -> bool {
        self.kind != MatchKind::Unrated
    }
}

/// A result whose replay has yet to be stored.
struct Outcome {
    id: i64,
    played: Played,
    took: Duration,
    trust: Trust,
}

impl Outcome {
    async fn shelve(&self, app: &App) -> Result<Finished, StoreError> {
        let Self { id, played: Played { result, gifts, replay }, took, trust } = self;
        let replay = app.store.files.put(Shelf::Replays, replay.clone()).await?;
        Ok(Finished { id: *id, result: result.clone(), gifts: gifts.clone(), replay, took: *took, trust: *trust })
    }
}

/// A match that is watched is slower, but tells whose bot was running if it fails.
async fn play(app: &App, found: &Match, is_watched: bool) -> Result<Outcome, Failure> {
    loop {
        let (app, order, is_rated) = (App::clone(app), found.order(), found.is_rated());
        let (read, started) = (app.store.files.reader(Shelf::Bots), Instant::now());
        let job = move || {
            let storage_is_away = AtomicBool::new(false);
            let bots = |hash: &str| read(hash).inspect_err(|error| storage_is_away.store(!is_lost(error), Relaxed));
            Ok((app.cells.play(&order, &bots, is_watched, is_rated), storage_is_away.into_inner()))
        };
        match supervise(format!("match {}", found.id), job).await? {
            // That is no fault of this match, and must not use up its attempts.
            (Err(failure), true) => tracing::error!("match {} is waiting for the storage: {failure}", found.id),
            (played, _) => {
                return Ok(Outcome { id: found.id, played: played?, took: started.elapsed(), trust: Trust::Own });
            }
        }
        tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
    }
}

/// Sees a cell's job through on a thread of its own, and not on one of tokio's blocking threads, which requests need.
pub(crate) async fn supervise<T: Send + 'static>(
    thread_name: String,
    job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = oneshot::channel();
    std::thread::Builder::new().name(thread_name).spawn(move || drop(sender.send(job())))?;
    receiver.await.map_err(|_| Failure::Trouble { cause: "its supervisor crashed".to_owned(), suspect: None })?
}

/// Tries until the store works again. A full disk is no reason to lose a result, or to fail the whole queue.
async fn persist<T, F: Future<Output = Result<T, StoreError>>>(attempt: impl Fn() -> F) -> T {
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) => tracing::error!("the match queue is waiting for the database or the storage: {error}"),
        }
        tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
    }
}

/// Keeps telling the database that this server is there, and what it is playing. Never returns.
pub(crate) async fn keep_pulse(app: App) {
    loop {
        tokio::time::sleep(PULSE).await;
        let held = app.held.ids();
        // An idle laptop's disk may rest.
        if (app.store.is_shared() || !held.is_empty())
            && let Err(error) = app.store.pulse(app.id, held).await
        {
            tracing::error!("this server cannot report to the database: {error}");
        }
    }
}
