//! Keeps competitions moving in the background: ladders, tournaments, deadlines and ratings.
//!
//! Each step reads the store and does what is due, so a restart needs no recovery.

mod agenda;
mod ladder;
mod rater;
mod tournaments;

use std::time::Duration;

use tokio::sync::Mutex;

use self::agenda::Agenda;
pub(crate) use self::rater::refit;
pub(crate) use self::tournaments::{begin, begin_final_if_due, check_plan};
use crate::app::App;
use crate::live::Topic;
use crate::problem::Result;
use crate::store::now;

const REST_BETWEEN_STEPS: Duration = Duration::from_millis(20);
const REST_BETWEEN_FITS: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Scheduler {
    pub(crate) steps: Agenda,
    fits: Agenda,
    /// Held from reading the results to saving the ratings, so that an older fit never replaces a newer one.
    fitting: Mutex<()>,
}

/// Never returns.
pub(crate) async fn run(app: App, workers: usize) {
    let Scheduler { steps, fits, .. } = &app.scheduler;
    tokio::join!(
        steps.work_through(REST_BETWEEN_STEPS, |id| step(&app, id, workers)),
        fits.work_through(REST_BETWEEN_FITS, |id| refit(&app, id)),
        watch_the_clock(&app),
    );
}

async fn step(app: &App, competition_id: i64, workers: usize) -> Result<()> {
    let Some(competition) = app.store.competition(competition_id).await? else { return Ok(()) };
    begin_final_if_due(app, &competition).await?;
    ladder::step(app, &competition, workers).await?;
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
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
