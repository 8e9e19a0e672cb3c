//! Takes matches from the queue, has cells play them, and deals with those that give no result.

use std::time::Duration;

use fuelpit_cell::{BotSource, Failure, Order, Played, Seating};
use tokio::sync::{oneshot, watch};

use crate::app::App;
use crate::live::Topic;
use crate::store::{Match, MatchKind, MatchSeat, StoreError};

const PAUSE_AFTER_TROUBLE: Duration = Duration::from_millis(500);

/// Anyone can read it, so the cause, which may name the server's files, goes only to the log.
const GAVE_UP: &str = "the server failed three times to play this match; its log has the cause";

/// Returns once the server is stopping and this worker's match is stored.
pub(crate) async fn work(app: App, mut stopping: watch::Receiver<bool>) {
    while !*stopping.borrow() {
        // Made before the look at the queue, so that a match added just after it still wakes us.
        let queued = app.match_queued.notified();
        let Some((id, host_faults)) = persist(|| app.store.start_next_match()).await else {
            tokio::select! {
                () = queued => {}
                _ = stopping.changed() => {}
            }
            continue;
        };
        let Some(found) = persist(|| app.store.find_match(id)).await else { continue };
        app.live.tell(found.competition_id, &[Topic::Queue]);
        match play(&app, &found, host_faults > 0).await {
            Ok(played) => keep(&app, id, played).await,
            // A service manager may have signalled the cells too. The next start plays it again.
            Err(_) if *stopping.borrow() => return,
            Err(failure) => recover(&app, &found, &failure).await,
        }
        match found.competition_id {
            Some(competition_id) => app.changed(competition_id, &[Topic::Matches, Topic::Tournaments]),
            None => app.live.tell(None, &[Topic::Matches]),
        }
    }
}

/// A match that has failed before is watched, to learn whose bot is running if it fails again.
async fn play(app: &App, found: &Match, is_watched: bool) -> Result<Played, Failure> {
    let trouble = |cause: &str| Failure::Trouble { cause: cause.to_owned(), suspect: None };
    let seating = |seat: &MatchSeat| Seating {
        name: seat.name.clone(),
        bot: seat.file_hash.clone().map_or(BotSource::House, BotSource::File),
    };
    let order = Order {
        rules: found.rules.clone(),
        seed: found.seed,
        settings: found.settings.clone().ok_or_else(|| trouble("its settings are missing"))?,
        seats: found.bots.iter().map(seating).collect(),
    };
    let (app, is_rated) = (App::clone(app), found.kind != MatchKind::Unrated);
    let (sender, receiver) = oneshot::channel();
    // Not on tokio's blocking threads, which requests need.
    std::thread::Builder::new().name(format!("match {}", found.id)).spawn(move || {
        drop(sender.send(app.cells.play(&order, &|hash| app.store.bot_files().get(hash), is_watched, is_rated)));
    })?;
    receiver.await.map_err(|_| trouble("its supervisor crashed"))?
}

async fn keep(app: &App, id: i64, Played { mut result, gifts, replay }: Played) {
    result.seats.iter_mut().for_each(|seat| seat.faults.truncate(Match::FAULTS_IN_ROW));
    // The hold ends with each attempt, or on a full disk nothing could be deleted to make room.
    persist(|| async {
        let _files = app.store.hold_files().await;
        app.store.finish_match(id, &result, &shelve(app, replay.clone()).await?, &gifts).await
    })
    .await;
}

async fn recover(app: &App, found: &Match, failure: &Failure) {
    let (id, cause) = (found.id, failure.to_string());
    tracing::warn!("match {id} gave no result: {cause}");
    app.metrics.host_faults.inc();
    let suspect = match failure {
        // Whoever asked for it chose the settings, and could so get another's bot suspended.
        Failure::TooSlow { .. } if found.kind == MatchKind::Unrated => {
            return persist(|| app.store.fail_match(id, &cause)).await;
        }
        Failure::TooSlow { suspect, .. } | Failure::Trouble { suspect, .. } => *suspect,
        Failure::Rejected(_) => None,
    };
    tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;

    let suspect = suspect.and_then(|seat| found.bots.get(seat.index()));
    let Some(MatchSeat { id: Some(bot_id), file_hash: Some(hash), .. }) = suspect else {
        return persist(|| app.store.retry_or_fail_match(id, GAVE_UP)).await;
    };
    if persist(|| app.store.strike(id, *bot_id, hash, &cause)).await {
        tracing::error!("bot {bot_id} has been suspended, because its matches keep failing; see /admin/health");
        persist(|| app.standing_changed(hash)).await;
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
