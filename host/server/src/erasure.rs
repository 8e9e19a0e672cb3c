//! Deletes accounts, and keeps house afterwards: it scrubs their replays, and expires old ones.

use std::error::Error;
use std::time::Duration;

use fuelpit_core::replay::Replay;

use crate::app::App;
use crate::live::Topic;
use crate::problem::{Problem, Result};
use crate::store::{DELETED_BOT, Unscrubbed, User};

const PAUSE: Duration = Duration::from_secs(600);

pub(crate) fn last_admin() -> Problem {
    Problem::conflict("that would leave the arena without an admin; make another one first")
}

/// From now on nothing shows the account's name or gives out its code. Its files go a moment later.
pub(crate) async fn erase_account(app: &App, user: &User) -> Result<()> {
    for competition_id in app.store.erase_user(user).await?.ok_or_else(last_admin)? {
        app.changed(competition_id, &[Topic::Entrants]);
    }
    app.housekeeping_due.notify_one();
    Ok(())
}

pub(crate) async fn keep_house(app: App) {
    loop {
        if let Err(error) = tidy(&app).await {
            tracing::error!("deleted accounts and old replays have to wait: {error}");
        }
        let _ = tokio::time::timeout(PAUSE, app.housekeeping_due.notified()).await;
    }
}

async fn tidy(app: &App) -> Result<(), Box<dyn Error + Send + Sync>> {
    if let Some(days) = app.store.policy().await?.replay_days {
        app.store.expire_replays(days).await?;
    }
    app.store.delete_runs_of_deleted_accounts().await?;
    loop {
        while app.store.delete_next_discard().await? {}
        let Some(unscrubbed) = app.store.next_unscrubbed().await? else { return Ok(()) };
        let shared = App::clone(app);
        let scrubbed = tokio::task::spawn_blocking(move || scrub(&shared, unscrubbed)).await??;
        app.store.finish_scrubbing(&scrubbed).await?;
    }
}

fn scrub(app: &App, mut found: Unscrubbed) -> std::io::Result<Unscrubbed> {
    let (seat, shelf) = (usize::from(found.seat), app.store.replay_files());
    if let Some(record) = found.result.as_mut().and_then(|result| result.seats.get_mut(seat)) {
        DELETED_BOT.clone_into(&mut record.name);
    }
    let Some(hash) = found.replay_hash.take() else { return Ok(found) };
    let file = match shelf.get(&hash) {
        // A replay that is lost or damaged must not hold up the others, and is dropped.
        Err(error) if matches!(error.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::InvalidData) => {
            Vec::new()
        }
        file => file?,
    };
    if let Some(mut replay) = Replay::from_bytes(&file).ok().filter(|replay| seat < replay.header.seats.len()) {
        DELETED_BOT.clone_into(&mut replay.header.seats[seat].result.name);
        replay.journals[seat] = None;
        found.replay_hash = Some(shelf.put(&replay.to_bytes())?);
    }
    Ok(found)
}
