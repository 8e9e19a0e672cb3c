//! Takes matches from the queue and plays each on a thread of its own, never on an async one.

use std::error::Error;
use std::time::Duration;

use fuelpit_core::replay::MatchResult;
use fuelpit_referee::Entrant;
use fuelpit_sandbox::BotThread;
use tokio::sync::oneshot;

use crate::app::{App, Shared};
use crate::store::{Match, MatchSeat, StoreError};

const PAUSE_AFTER_TROUBLE: Duration = Duration::from_millis(500);

/// Whatever keeps a match from having a result. None of it is a bot's doing.
type Trouble = Box<dyn Error + Send + Sync>;

pub(crate) async fn work(app: App) {
    loop {
        // Made before the look at the queue, so that a match added just after it still wakes us.
        let queued = app.match_queued.notified();
        let Some(id) = persist(|| app.store.start_next_match()).await else {
            queued.await;
            continue;
        };
        match play(&app, id).await {
            Ok((result, replay_hash)) => persist(|| app.store.finish_match(id, &result, &replay_hash)).await,
            Err(trouble) => {
                tracing::warn!("match {id} gave no result: {trouble}");
                app.metrics.host_faults.inc();
                tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
                let error = format!("the server could not play this match: {trouble}");
                persist(|| app.store.retry_or_fail_match(id, &error)).await;
            }
        }
    }
}

/// Tries until the database answers: giving up would leave a match running for ever.
async fn persist<T, F: Future<Output = Result<T, StoreError>>>(attempt: impl Fn() -> F) -> T {
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) => tracing::error!("the match queue cannot use the database: {error}"),
        }
        tokio::time::sleep(10 * PAUSE_AFTER_TROUBLE).await;
    }
}

/// Returns the public result and the hash of the stored replay.
async fn play(app: &App, id: i64) -> Result<(MatchResult, String), Trouble> {
    let order = persist(|| app.store.find_match(id)).await.ok_or("it is not in the database")?;
    let (sender, receiver) = oneshot::channel();
    let app = App::clone(app);
    BotThread::spawn(&format!("match {id}"), move |thread| drop(sender.send(referee(&app, &order, thread))))?;
    receiver.await.map_err(|_| "the referee crashed")?
}

fn referee(app: &Shared, order: &Match, thread: &BotThread) -> Result<(MatchResult, String), Trouble> {
    let game = fuelpit_catalog::find(&order.rules)?;
    let admit = |seat: &MatchSeat| -> Result<Entrant, Trouble> {
        let file = match &seat.file_hash {
            Some(hash) => {
                &app.store.bot_files().get(hash).map_err(|error| format!("a bot's file cannot be read: {error}"))?
            }
            None => fuelpit_assets::house_bot(game.name(), &seat.name)?.wasm,
        };
        let bot = app.sandbox.admit(file, &order.rules).map_err(|error| error.sentence(&seat.name))?;
        Ok(Entrant { name: seat.name.clone(), bot })
    };
    let entrants = &order.bots.iter().map(admit).collect::<Result<Vec<_>, _>>()?;
    let mut replay =
        fuelpit_referee::Match { seed: order.seed, settings: &order.settings, entrants }.play(game, thread)?;

    let replay_hash = app.store.replay_files().put(&replay.to_bytes())?;
    replay.journals.fill(None);
    Ok((replay.result(), replay_hash))
}
