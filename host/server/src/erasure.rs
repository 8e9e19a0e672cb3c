//! Deletes accounts, and keeps house afterwards: it scrubs their replays, and expires old ones.

use std::error::Error;
use std::time::Duration;

use fuelpit_core::replay::Replay;

use crate::app::App;
use crate::live::Topic;
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::store::{DELETED_BOT, Shelf, Unscrubbed, User, is_lost};

const PAUSE: Duration = Duration::from_secs(600);

pub(crate) fn last_admin() -> Problem {
    Problem::conflict("that would leave the arena without an admin; make another one first")
}

/// From now on nothing shows the account's name or gives out its code. Its files go a moment later.
pub(crate) async fn erase_account(app: &App, user: &User) -> Result<()> {
    for competition_id in app.store.erase_user(user).await?.ok_or_else(last_admin)? {
        app.changed(competition_id, &[Topic::Entrants]);
    }
    app.tell(News::Housekeeping);
    Ok(())
}

/// For the server that schedules. Never returns.
pub(crate) async fn keep_house(app: &App) {
    loop {
        if let Err(error) = tidy(app).await {
            tracing::error!("deleted accounts and old replays have to wait: {error}");
        }
        let _ = tokio::time::timeout(PAUSE, app.housekeeping_due.notified()).await;
    }
}

async fn tidy(app: &App) -> Result<(), Box<dyn Error + Send + Sync>> {
    if let Some(days) = app.store.policy().await?.replay_days {
        while app.store.expire_some_replays(days).await? {}
    }
    app.store.delete_runs_of_deleted_accounts().await?;
    loop {
        while app.store.delete_some_discards().await? {}
        let Some(unscrubbed) = app.store.next_unscrubbed().await? else { return Ok(()) };
        scrub(app, unscrubbed).await?;
    }
}

async fn scrub(app: &App, mut found: Unscrubbed) -> Result<(), Box<dyn Error + Send + Sync>> {
    let seat = usize::from(found.seat);
    if let Some(record) = found.result.as_mut().and_then(|result| result.seats.get_mut(seat)) {
        DELETED_BOT.clone_into(&mut record.name);
    }
    let file = match &found.replay_hash {
        Some(hash) => match app.store.files.get(Shelf::Replays, hash).await {
            // A replay that is lost or damaged must not hold up the others, and is dropped.
            Err(error) if is_lost(&error) => Vec::new(),
            file => file?,
        },
        None => Vec::new(),
    };
    let replay = match tokio::task::spawn_blocking(move || without_seat(&file, seat)).await? {
        Some(file) => Some(app.store.files.put(Shelf::Replays, file).await?),
        None => None,
    };
    Ok(app.store.finish_scrubbing(&found, replay.as_ref()).await?)
}

/// The replay without that seat's name and journal.
fn without_seat(file: &[u8], seat: usize) -> Option<Vec<u8>> {
    let mut replay = Replay::from_bytes(file).ok()?;
    DELETED_BOT.clone_into(&mut replay.header.seats.get_mut(seat)?.result.name);
    replay.journals[seat] = None;
    Some(replay.to_bytes())
}
