//! Keeps competitions moving in the background: ladders, tournaments, deadlines and ratings.
//!
//! Each step reads the store and does what is due, so neither a restart nor a change of server needs any recovery.

mod agenda;
mod ladder;
mod offers;
mod rater;
mod tournaments;

use std::time::Duration;

use tokio::sync::{Mutex, Notify};

use self::agenda::Agenda;
pub(crate) use self::rater::refit;
pub(crate) use self::tournaments::{begin, begin_final_if_due, check_plan};
use crate::app::App;
use crate::live::Topic;
use crate::news::News;
use crate::problem::Result;
use crate::store::{PULSE, now};

const REST_BETWEEN_STEPS: Duration = Duration::from_millis(20);
const REST_BETWEEN_FITS: Duration = Duration::from_millis(250);
const SECOND: Duration = Duration::from_secs(1);
/// Another server may die between a change and its news. The scheduler then finds the change within this time.
const BETWEEN_SURVEYS: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(crate) struct Scheduler {
    pub(crate) steps: Agenda,
    pub(crate) fits: Agenda,
    pub(crate) offers_due: Notify,
    pub(crate) survey_due: Notify,
    /// Held from reading the results to saving the ratings, so that an older fit never replaces a newer one.
    fitting: Mutex<()>,
}

/// Schedules whenever it is this server's turn. Never returns.
pub(crate) async fn run(app: App) {
    loop {
        until_scheduling_is(&app, true).await;
        tokio::select! {
            () = schedule(&app) => {}
            () = until_scheduling_is(&app, false), if app.store.is_shared() => {}
        }
        tracing::warn!("another server has taken over the scheduling");
    }
}

async fn until_scheduling_is(app: &App, ours: bool) {
    while app.store.stand_for_scheduler(app.id).await.ok() != Some(ours) {
        tokio::time::sleep(SECOND).await;
    }
}

async fn schedule(app: &App) {
    let Scheduler { steps, fits, .. } = &app.scheduler;
    tokio::join!(
        steps.work_through(REST_BETWEEN_STEPS, |id| step(app, id)),
        fits.work_through(REST_BETWEEN_FITS, |id| refit(app, id)),
        watch_the_clock(app),
        survey(app),
        requeue_abandoned(app),
        crate::erasure::keep_house(app),
        async {
            if let Some(broker) = &app.broker {
                offers::run(app, broker).await;
            }
        },
    );
}

async fn step(app: &App, competition_id: i64) -> Result<()> {
    let Some(competition) = app.store.competition(competition_id).await? else { return Ok(()) };
    begin_final_if_due(app, &competition).await?;
    ladder::step(app, &competition).await?;
    for tournament in app.store.running_tournaments(competition_id).await? {
        tournaments::step(app, tournament).await?;
    }
    Ok(())
}

/// Takes up every competition at the start, and later those whose deadlines pass.
async fn watch_the_clock(app: &App) {
    let mut last_look = None;
    loop {
        let time = now();
        let due = match last_look {
            None => app.store.competition_ids().await,
            Some(since) => app.store.deadlines_passed(since, time).await,
        };
        match due {
            Ok(due) => {
                last_look = Some(time);
                for competition_id in due {
                    app.scheduler.fits.add(competition_id);
                    app.changed(competition_id, &[Topic::Competition]);
                }
            }
            Err(error) => tracing::error!("the deadlines cannot be read: {error}"),
        }
        tokio::time::sleep(SECOND).await;
    }
}

/// Makes up for news from other servers that has been lost.
async fn survey(app: &App) {
    while app.store.is_shared() {
        drop(tokio::time::timeout(BETWEEN_SURVEYS, app.scheduler.survey_due.notified()).await);
        app.store.competition_ids().await.into_iter().flatten().for_each(|id| app.scheduler.steps.add(id));
        app.tell(News::Queued);
    }
}

async fn requeue_abandoned(app: &App) {
    // After an outage every lease has run out, so those who are still there first get time to renew theirs.
    const GRACE: Duration = PULSE.saturating_mul(2);
    let mut rest = GRACE;
    loop {
        tokio::time::sleep(rest).await;
        let requeued = app.store.requeue_abandoned().await;
        rest = if requeued.is_ok() { SECOND } else { GRACE };
        if requeued.is_ok_and(|were_any| were_any) {
            app.queued(None);
        }
    }
}
