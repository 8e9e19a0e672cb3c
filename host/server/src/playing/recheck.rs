//! Plays again some of what workers have played, and all of it once one has been caught out. A server is the judge,
//! since two workers that disagree leave open which of them is wrong.

use std::time::Duration;

use fuelpit_core::replay::MatchResult;
use tokio::sync::watch;

use super::{local, persist, play};
use crate::app::App;
use crate::live::Topic;
use crate::news::News;
use crate::store::{LEASE_SECONDS, Match, Recheck};

/// Also plays the matches that workers have given up on. Returns once the server is stopping.
pub(crate) async fn keep_checking(app: App, mut stopping: watch::Receiver<bool>) {
    while !*stopping.borrow() {
        let due = app.recheck_due.notified();
        if let Some(started) = persist(|| app.store.start_troubled_match(app.id)).await {
            if let Some(unsaved) = local::attempt(&app, started, &stopping).await {
                unsaved.save(App::clone(&app)).await;
            }
        } else if let Some(recheck) = persist(|| app.store.start_next_recheck()).await {
            check(&app, recheck).await;
        } else {
            tokio::select! {
                // One that another server has left half done comes with no news.
                _ = tokio::time::timeout(Duration::from_secs(LEASE_SECONDS as u64), due) => {}
                _ = stopping.changed() => {}
            }
        }
    }
}

async fn check(app: &App, Recheck { id, account_id, engine, claimed }: Recheck) {
    let _hold = app.held.hold(vec![id]);
    let Some(found) = persist(|| app.store.find_match(id)).await else { return };
    let has_lost_a_bot = found.bots.iter().any(|seat| seat.file_hash.as_deref() == Some(""));
    if engine != app.engine || has_lost_a_bot {
        persist(|| app.store.end_recheck(id, false)).await;
    } else {
        match play(app, &found, false).await {
            Ok(truth) if agrees(&truth.played.result, &claimed) => persist(|| app.store.end_recheck(id, true)).await,
            Ok(truth) => {
                let cause = format!("match {id} came out differently when a server played it again");
                tracing::error!("{cause}, so its worker is in quarantine; see /admin/health");
                persist(|| async { app.store.correct_match(&truth.shelve(app).await?, account_id, &cause).await })
                    .await;
                app.queued(found.competition_id);
                app.tell(News::Recheck);
                app.tell(News::Housekeeping);
                found.competition_id.into_iter().for_each(|id| app.tell(News::Fit(id)));
            }
            Err(failure) => {
                tracing::warn!("match {id} could not be played again: {failure}");
                if persist(|| app.store.postpone_recheck(id)).await {
                    tracing::error!("no server can play match {id}, so its worker's result stands unchecked");
                }
            }
        }
    }
    // A tournament does not finish while one of its results is in doubt.
    found.competition_id.into_iter().for_each(|id| app.changed(id, &[Topic::Tournaments]));
}

/// In all that a row keeps: the final state, the turns, and each seat's rank, score, fuel and first faults.
fn agrees(truth: &MatchResult, claimed: &MatchResult) -> bool {
    let mut truth = truth.clone();
    for (seat, other) in truth.seats.iter_mut().zip(&claimed.seats) {
        // An entrant may have been renamed since.
        seat.name.clone_from(&other.name);
        seat.faults.truncate(Match::FAULTS_IN_ROW);
    }
    truth == *claimed
}
