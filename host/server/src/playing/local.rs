//! Takes matches from the queue, has cells play them, and deals with those that give no result.

use std::time::Duration;

use fuelpit_cell::Failure;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::{Hold, Outcome, persist, play};
use crate::app::App;
use crate::live::Topic;
use crate::store::{Match, MatchSeat};

const PAUSE_AFTER_FAULT: Duration = Duration::from_millis(500);

/// Anyone can read it, so the cause, which may name the server's files, goes only to the log.
const GAVE_UP: &str = "the server failed three times to play this match; its log has the cause";

/// Returns once the server is stopping and this worker's last match is stored.
pub(crate) async fn work(app: App, mut stopping: watch::Receiver<bool>) {
    // One match is stored while the next is played.
    let mut storing = JoinSet::new();
    while !*stopping.borrow() {
        // Made before the look at the queue, so that a match added just after it still wakes us.
        let queued = app.match_queued.notified();
        let Some(started) = persist(|| app.store.start_next_match(app.id)).await else {
            tokio::select! {
                () = queued => {}
                _ = stopping.changed() => {}
            }
            continue;
        };
        if let Some(unsaved) = attempt(&app, started, &stopping).await {
            storing.join_next().await;
            storing.spawn(unsaved.save(App::clone(&app)));
        }
    }
    storing.join_next().await;
}

pub(super) struct Unsaved {
    outcome: Outcome,
    competition_id: Option<i64>,
    _hold: Hold,
}

impl Unsaved {
    pub(super) async fn save(self, app: App) {
        persist(|| async { app.store.finish_matches(app.id, &[self.outcome.shelve(&app).await?]).await }).await;
        app.ended(self.competition_id);
    }
}

/// Plays a match that this server has just taken, given its id and its host faults so far.
pub(super) async fn attempt(
    app: &App,
    (id, host_faults): (i64, u32),
    stopping: &watch::Receiver<bool>,
) -> Option<Unsaved> {
    let hold = app.held.hold(vec![id]);
    let found = persist(|| app.store.find_match(id)).await?;
    app.tell_pages(found.competition_id, &[Topic::Queue]);
    match play(app, &found, host_faults > 0).await {
        Ok(outcome) => return Some(Unsaved { outcome, competition_id: found.competition_id, _hold: hold }),
        // A service manager may have signalled the cells too. It is played again later.
        Err(_) if *stopping.borrow() => {}
        Err(failure) => {
            recover(app, &found, &failure).await;
            app.queued(found.competition_id);
            app.ended(found.competition_id);
        }
    }
    None
}

async fn recover(app: &App, found: &Match, failure: &Failure) {
    let (id, cause) = (found.id, failure.to_string());
    tracing::warn!("match {id} gave no result: {cause}");
    let suspect = match failure {
        // Whoever asked for it chose the settings, and could so get another's bot suspended.
        Failure::TooSlow { .. } if !found.is_rated() => {
            return persist(|| app.store.fail_match(app.id, id, &cause)).await;
        }
        Failure::TooSlow { suspect, .. } | Failure::Trouble { suspect, .. } => *suspect,
        Failure::Rejected(_) => None,
    };
    tokio::time::sleep(PAUSE_AFTER_FAULT).await;

    let suspect = suspect.and_then(|seat| found.bots.get(seat.index()));
    let Some(MatchSeat { id: Some(bot_id), file_hash: Some(hash), .. }) = suspect else {
        return persist(|| app.store.retry_or_fail_match(app.id, id, GAVE_UP)).await;
    };
    if persist(|| app.store.strike(app.id, id, *bot_id, hash, &cause)).await {
        tracing::error!("bot {bot_id} has been suspended, because its matches keep failing; see /admin/health");
        persist(|| app.standing_changed(hash)).await;
    }
}
