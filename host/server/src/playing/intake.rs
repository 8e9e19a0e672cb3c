//! Takes in a worker's reports. A result is read from its replay, once that has been checked against the order.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fuelpit_cell::{Failure, Played};
use fuelpit_core::text::inert;
use futures_util::future::try_join_all;

use super::Outcome;
use crate::app::App;
use crate::cluster::{Fate, Report};
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::store::{Match, Trust, Worker, WorkerId};

/// So many of a worker's first results are all played again, so that a broken machine is found at once.
const PROBATION: i64 = 3;
/// A worker's word on its speed only sizes the batches, but it should not count for more than this.
const LONGEST_MATCH: Duration = Duration::from_secs(3600);

/// A report of a match that the worker no longer holds is ignored, so the same ones may be sent again.
pub(crate) async fn take_in(app: &App, worker: &Worker, account_id: i64, reports: Vec<Report>) -> Result<()> {
    let id = WorkerId(worker.id);
    let mut fates: BTreeMap<i64, Fate> = reports.into_iter().map(|report| (report.match_id, report.fate)).collect();
    let held = app.store.held_by(id, fates.keys().copied().collect()).await?;
    let held = app.store.find_matches(held).await?;
    let competitions: BTreeSet<_> = held.iter().map(|found| found.competition_id).collect();

    let (mut claims, mut unplayed, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    for found in held {
        match fates.remove(&found.id) {
            Some(Fate::Played { replay, took }) => claims.push((found, replay, took.min(LONGEST_MATCH))),
            Some(Fate::Failed(cause)) => {
                let cause = inert(&cause[..cause.floor_char_boundary(400)]);
                tracing::warn!("match {} gave no result on worker {}: {cause}", found.id, worker.id);
                failed.push(found.id);
            }
            Some(Fate::Unplayed) | None => unplayed.push(found.id),
        }
    }

    let mut outcomes = Vec::new();
    for (place, (match_id, took, verdict)) in (worker.matches..).zip(verify(app, claims).await?) {
        match verdict {
            Ok(played) => outcomes.push(Outcome { id: match_id, played, took, trust: trust(app, place)? }),
            Err(Failure::Rejected(reason)) => {
                let cause = format!("its replay of match {match_id} {reason}");
                tracing::error!("worker {} is in quarantine, because {cause}; see /admin/health", worker.id);
                app.store.quarantine(account_id, &cause).await?;
                app.queued(None);
                app.tell(News::Recheck);
                return Err(crate::auth::in_quarantine(&cause));
            }
            Err(trouble) => {
                tracing::warn!("the replay of match {match_id} could not be checked: {trouble}");
                failed.push(match_id);
            }
        }
    }

    if !outcomes.is_empty() {
        let finished = try_join_all(outcomes.iter().map(|outcome| outcome.shelve(app))).await?;
        app.store.finish_matches(id, &finished).await?;
    }
    if !unplayed.is_empty() || !failed.is_empty() {
        app.store.take_back(id, &unplayed, &failed).await?;
        app.tell(News::Queued);
    }
    if !failed.is_empty() || outcomes.iter().any(|outcome| outcome.trust == Trust::Sampled) {
        app.tell(News::Recheck);
    }
    competitions.into_iter().for_each(|competition_id| app.ended(competition_id));
    Ok(())
}

async fn verify(
    app: &App,
    claims: Vec<(Match, Vec<u8>, Duration)>,
) -> Result<Vec<(i64, Duration, Result<Played, Failure>)>> {
    let shared = App::clone(app);
    let verify = move |(found, replay, took): (Match, _, _)| {
        let mut verdict = shared.cells.verify(&found.order(), replay, found.is_rated());
        // At once, since a whole batch's faults could fill the memory.
        for seat in verdict.iter_mut().flat_map(|played| &mut played.result.seats) {
            seat.faults.truncate(Match::FAULTS_IN_ROW);
            seat.faults.shrink_to_fit();
        }
        (found.id, took, verdict)
    };
    app.verifications.run(move || Ok(claims.into_iter().map(verify).collect())).await
}

/// `place` counts the worker's results so far. The draw is secret, so a worker cannot tell when it may lie.
fn trust(app: &App, place: i64) -> Result<Trust> {
    let draw = f64::from(getrandom::u32().map_err(Problem::internal)?) / 2_f64.powi(32);
    let is_sampled = app.recheck_share > 0.0 && (place < PROBATION || draw < app.recheck_share);
    Ok(if is_sampled { Trust::Sampled } else { Trust::Taken })
}
