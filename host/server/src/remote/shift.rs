//! One of a worker's threads: it takes a batch off the broker, claims it, plays it and reports.

use std::sync::Arc;
use std::time::{Duration, Instant};

use fuelpit_cell::Failure;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::Workshop;
use super::client::Setback;
use crate::cluster::{Assignment, Fate, REPORT_BYTES, Report, Ticket};
use crate::playing::{Hold, supervise};

/// No match of a batch begins later than this. The scheduler's guess at their length was wrong, and others should share.
const BATCH_TIME: Duration = Duration::from_secs(1);
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);

/// Returns once the worker is stopping and its last reports are in.
pub(super) async fn work(workshop: Arc<Workshop>, mut stopping: watch::Receiver<bool>) {
    // One batch is reported while the next is played.
    let (mut reporting, mut consumer) = (JoinSet::new(), None);
    loop {
        let next = async {
            let consumer = match &mut consumer {
                Some(consumer) => consumer,
                missing => missing.insert(workshop.broker.consumer().await?),
            };
            Ticket::pull(consumer).await
        };
        let next = tokio::select! {
            biased;
            _ = stopping.wait_for(|&is_stopping| is_stopping) => break,
            next = next => next,
        };
        let ticket = match next {
            Ok(Some(ticket)) => ticket,
            Ok(None) => continue,
            Err(error) => {
                tracing::warn!("waiting for the broker: {error}");
                consumer = None;
                tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
                continue;
            }
        };

        let played = async {
            let played = play_batch(&workshop, ticket.batch, &stopping).await;
            reporting.join_next().await;
            played
        };
        let is_well = match keeping(&ticket, played).await {
            Ok((reports, hold)) => {
                let is_well = !reports.iter().any(|report| matches!(report.fate, Fate::Failed(_)));
                reporting.spawn(report(Arc::clone(&workshop), ticket, reports, hold));
                is_well
            }
            // The broker delivers it again, or the scheduler publishes it again.
            Err(setback) => {
                tracing::warn!("{setback}");
                false
            }
        };
        // Or a broken machine would race through the queue.
        if !is_well {
            tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
        }
    }
    reporting.join_next().await;
}

async fn keeping<T>(ticket: &Ticket, job: impl Future<Output = T>) -> T {
    tokio::select! {
        done = job => done,
        never = ticket.keep() => match never {},
    }
}

async fn play_batch(
    workshop: &Arc<Workshop>,
    batch: i64,
    stopping: &watch::Receiver<bool>,
) -> Result<(Vec<Report>, Hold), Setback> {
    let assignments = workshop.client.claim(batch).await?;
    let hold = workshop.held.hold(assignments.iter().map(|assignment| assignment.match_id).collect());
    let (workshop, stopping, runtime) = (Arc::clone(workshop), stopping.clone(), Handle::current());
    let play = move || Ok(play_each(&workshop, &assignments, &stopping, &runtime));
    let reports = supervise("batch".to_owned(), play).await;
    Ok((reports.map_err(|failure: Failure| Setback::Outage(failure.to_string()))?, hold))
}

fn play_each(
    workshop: &Workshop,
    assignments: &[Assignment],
    stopping: &watch::Receiver<bool>,
    runtime: &Handle,
) -> Vec<Report> {
    let bots = |hash: &str| runtime.block_on(workshop.bots.get(&workshop.client, hash));
    let (began, mut bytes, mut has_failed) = (Instant::now(), 0, false);
    let mut play = |Assignment { match_id, order }: &Assignment| {
        if began.elapsed() > BATCH_TIME || bytes > REPORT_BYTES || has_failed || *stopping.borrow() {
            return Fate::Unplayed;
        }
        let started = Instant::now();
        match workshop.cells.play(order, &bots, false, false) {
            Ok(played) => {
                bytes += played.replay.len();
                Fate::Played { replay: played.replay, took: started.elapsed() }
            }
            // A service manager may have signalled the cells too.
            Err(_) if *stopping.borrow() => Fate::Unplayed,
            Err(failure) => {
                tracing::warn!("match {match_id} gave no result: {failure}");
                has_failed = true;
                Fate::Failed(failure.to_string())
            }
        }
    };
    assignments.iter().map(|assignment| Report { match_id: assignment.match_id, fate: play(assignment) }).collect()
}

/// The message is acknowledged only once the results are in the database.
async fn report(workshop: Arc<Workshop>, ticket: Ticket, mut reports: Vec<Report>, _hold: Hold) {
    let deliver = async {
        while !reports.is_empty()
            && let Err(setback) = workshop.client.report(&reports).await
        {
            tracing::warn!("{setback}");
            match setback {
                Setback::Refused(_) => return false,
                // So that a server plays them in the end.
                Setback::TooLarge(_) => reports.iter_mut().for_each(|it| it.fate = Fate::Failed(setback.to_string())),
                Setback::Outage(_) => {}
            }
            tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
        }
        true
    };
    if keeping(&ticket, deliver).await {
        ticket.done().await;
    }
}
