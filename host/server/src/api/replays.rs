//! A match's replay and full result, with only what the caller may read.

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use fuelpit_core::replay::{Replay, ReplayError, withhold_journals};
use serde::Deserialize;
use tokio::runtime::Handle;
use utoipa::IntoParams;

use super::attachment;
use crate::access::{self, forbidden};
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Match, Shelf, Status, User, unless_missing};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ReplayOptions {
    /// Includes the logs, drawings and exact fuel that are open to the caller. Without it, the file is safe to share.
    logs: Option<bool>,
}

/// A finished match's `.fpr` file. While the match is sealed, only its competition's organiser can have it.
#[utoipa::path(
    get,
    path = "/matches/{id}/replay",
    params(ReplayOptions),
    responses((status = OK, content_type = "application/octet-stream"))
)]
pub(super) async fn download_replay(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(options): Query<ReplayOptions>,
) -> Result<impl IntoResponse> {
    let (found, may_watch) = access::find_match(&app, user.as_ref(), id).await?;
    if !may_watch && found.status == Status::Finished {
        return Err(forbidden(format!("the replay of match {id} opens once its seed is out of use")));
    }
    let open = match options.logs {
        Some(true) => access::open_journals(&app, user.as_ref(), &found).await?,
        _ => Vec::new(),
    };
    let names = found.was_renamed.then(|| found.bots.iter().map(|bot| bot.name.clone()).collect::<Vec<_>>());
    let rename = |file: Vec<u8>| {
        let Some(names) = names else { return Ok(file) };
        let mut replay = Replay::from_bytes(&file)?;
        replay.header.seats.iter_mut().zip(names).for_each(|(seat, name)| seat.result.name = name);
        Ok(replay.to_bytes())
    };
    let file = read_replay(&app, &found, open, rename).await?;
    Ok((attachment(&format!("match-{id}.fpr")), file))
}

/// A match as this user may see it: with all its faults, and the details of those that are open to them.
pub(crate) async fn match_for(app: &App, user: Option<&User>, id: i64) -> Result<Match> {
    let (mut found, may_watch) = access::find_match(app, user, id).await?;
    let faults: Vec<usize> =
        found.result.iter().flat_map(|result| &result.seats).map(|seat| seat.faults.len()).collect();
    if !may_watch || found.replay_hash.is_none() || faults.iter().all(|&count| count == 0) {
        return Ok(found);
    }
    let open = access::open_journals(app, user, &found).await?;
    if faults.iter().zip(&open).any(|(&count, &is_open)| count == Match::FAULTS_IN_ROW || count > 0 && is_open) {
        found.show(read_replay(app, &found, open, |file| Ok(Replay::from_bytes(&file)?.result())).await?);
    }
    Ok(found)
}

/// Gives `read` the file, off the async threads, with the journals of only the seats that `open` marks.
pub(super) async fn read_replay<T: Send + 'static>(
    app: &App,
    found: &Match,
    open: Vec<bool>,
    read: impl FnOnce(Vec<u8>) -> Result<T, ReplayError> + Send + 'static,
) -> Result<T> {
    let Match { id, status, .. } = *found;
    let gone = move || match status {
        Status::Finished => Problem::new(StatusCode::GONE, format!("the replay of match {id} is no longer kept")),
        _ => Problem::conflict(format!("match {id} has no replay, because its status is {}", status.as_str())),
    };
    let mut hash = found.replay_hash.clone().ok_or_else(gone)?;
    let (store, replays, runtime) = (app.store.clone(), app.store.files.reader(Shelf::Replays), Handle::current());
    let job = move || {
        let file = loop {
            if let Some(file) = unless_missing(replays(&hash)).map_err(Problem::internal)? {
                break file;
            }
            // Deleting an account replaces its replays, so this one may have gone since its row was read.
            let present = runtime.block_on(store.find_match(id))?.and_then(|found| found.replay_hash);
            if std::mem::replace(&mut hash, present.ok_or_else(gone)?) == hash {
                return Err(Problem::internal(format_args!("the storage has lost the replay of match {id}")));
            }
        };
        withhold_journals(&file, |seat| open.get(seat.index()) == Some(&true)).and_then(read).map_err(Problem::internal)
    };
    app.downloads.run(job).await
}
