//! Takes matches from the queue and plays each on a thread of its own, never on an async one.

use std::error::Error;
use std::time::Duration;

use fuelpit_catalog::LopsidedGift;
use fuelpit_core::replay::MatchResult;
use fuelpit_referee::Entrant;
use fuelpit_sandbox::BotThread;
use tokio::sync::oneshot;

use crate::app::{App, Shared};
use crate::live::Topic;
use crate::store::{Match, MatchKind, MatchSeat, StoreError};

const PAUSE_AFTER_TROUBLE: Duration = Duration::from_millis(500);

/// Anyone can read it, so the cause, which may name the server's files, goes only to the log.
const GAVE_UP: &str = "the server failed three times to play this match; its log has the cause";

/// Whatever keeps a match from having a result. None of it is a bot's doing.
type Trouble = Box<dyn Error + Send + Sync>;

struct Report {
    /// As lists show it.
    result: MatchResult,
    /// The replay.
    file: Vec<u8>,
    gifts: Vec<LopsidedGift>,
}

pub(crate) async fn work(app: App) {
    loop {
        // Made before the look at the queue, so that a match added just after it still wakes us.
        let queued = app.match_queued.notified();
        let Some(id) = persist(|| app.store.start_next_match()).await else {
            queued.await;
            continue;
        };
        let Some(order) = persist(|| app.store.find_match(id)).await else { continue };
        let competition_id = order.competition_id;
        app.live.tell(competition_id, &[Topic::Queue]);
        match play(&app, order).await {
            Ok(Report { result, file, gifts }) => {
                let _files = app.store.hold_files().await;
                let replay_hash = persist(|| shelve(&app, file.clone())).await;
                persist(|| app.store.finish_match(id, &result, &replay_hash, &gifts)).await;
            }
            Err(trouble) => {
                tracing::warn!("match {id} gave no result: {trouble}");
                app.metrics.host_faults.inc();
                tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
                persist(|| app.store.retry_or_fail_match(id, GAVE_UP)).await;
            }
        }
        match competition_id {
            Some(competition_id) => app.changed(competition_id, &[Topic::Matches, Topic::Tournaments]),
            None => app.live.tell(None, &[Topic::Matches]),
        }
    }
}

/// Tries until the store works again. A full disk is no reason to lose a result, or to fail the whole queue.
async fn persist<T, F: Future<Output = Result<T, StoreError>>>(attempt: impl Fn() -> F) -> T {
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) => tracing::error!("the match queue is waiting for the data folder: {error}"),
        }
        tokio::time::sleep(4 * PAUSE_AFTER_TROUBLE).await;
    }
}

async fn shelve(app: &App, replay: Vec<u8>) -> Result<String, StoreError> {
    let shelf = app.store.replay_files();
    Ok(tokio::task::spawn_blocking(move || shelf.put(&replay)).await.map_err(std::io::Error::from)??)
}

async fn play(app: &App, order: Match) -> Result<Report, Trouble> {
    let id = order.id;
    let (sender, receiver) = oneshot::channel();
    let app = App::clone(app);
    BotThread::spawn(&format!("match {id}"), move |thread| drop(sender.send(referee(&app, &order, thread))))?;
    receiver.await.map_err(|_| "the referee crashed")?
}

fn referee(app: &Shared, order: &Match, thread: &BotThread) -> Result<Report, Trouble> {
    let game = fuelpit_catalog::find(&order.rules)?;
    let admit = |seat: &MatchSeat| -> Result<Entrant, Trouble> {
        let file = match &seat.file_hash {
            Some(hash) => {
                &app.store.bot_files().get(hash).map_err(|error| format!("a bot's file cannot be read: {error}"))?
            }
            None => fuelpit_assets::house_bot(game.name(), &seat.name)?.wasm,
        };
        let bot = app.admit(file, game).map_err(|error| error.sentence(&seat.name))?;
        Ok(Entrant { name: seat.name.clone(), bot: bot.into() })
    };
    let entrants = &order.bots.iter().map(admit).collect::<Result<Vec<_>, _>>()?;
    let settings = order.settings.as_ref().ok_or("its settings are missing")?;
    let mut replay = fuelpit_referee::Match { seed: order.seed, settings, entrants }.play(game, thread)?;

    let file = replay.to_bytes();
    replay.journals.fill(None);
    let mut result = replay.result();
    result.seats.iter_mut().for_each(|seat| seat.faults.truncate(Match::FAULTS_IN_ROW));
    let gifts = if order.kind == MatchKind::Unrated { Vec::new() } else { fuelpit_catalog::lopsided_gifts(&replay)? };
    Ok(Report { result, file, gifts })
}
