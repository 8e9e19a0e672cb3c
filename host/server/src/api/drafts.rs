//! The workbench's drafts. The address names the account, so that a tab which is still open when somebody else has
//! logged in cannot touch theirs.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use fuelpit_catalog::Entry;
use serde::Serialize;
use utoipa::ToSchema;

use super::body::JsonBody;
use crate::access;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Draft, User};

const SOURCE_BYTES: usize = 256 << 10;

pub(super) fn check_size(source: &str) -> Result<()> {
    if source.len() <= SOURCE_BYTES {
        return Ok(());
    }
    let detail = format!("a draft can be up to {} KiB; upload a larger bot as a file", SOURCE_BYTES >> 10);
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail))
}

/// The game's starter, unless this user has saved something else.
pub(crate) async fn draft_for(app: &App, user: Option<&User>, game: &Entry) -> Result<Draft> {
    let saved = match user {
        Some(user) => app.store.draft(user, game.name()).await?,
        None => None,
    };
    Ok(saved.unwrap_or_else(|| {
        let starter = fuelpit_assets::file(&format!("starters/{}.py", game.name())).unwrap_or_default();
        Draft { source: String::from_utf8_lossy(starter).into_owned(), revision: 0 }
    }))
}

/// Your own draft for a game. Until you have saved one, it is the game's Python starter.
#[utoipa::path(get, path = "/users/{id}/drafts/{game}", security(("token" = [])), responses((status = OK, body = Draft)))]
pub(super) async fn show_draft(
    State(app): State<App>,
    user: User,
    Path((id, game)): Path<(i64, String)>,
) -> Result<Json<Draft>> {
    access::require_own_drafts(&user, id)?;
    let game = fuelpit_catalog::find(&game).map_err(Problem::not_found)?;
    draft_for(&app, Some(&user), game).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(super) struct SavedDraft {
    revision: u32,
}

/// Saves your draft for a game. Answers 409, and saves nothing, if it has been saved since the revision that you send.
#[utoipa::path(put, path = "/users/{id}/drafts/{game}", security(("token" = [])), request_body = Draft, responses((status = OK, body = SavedDraft)))]
pub(super) async fn save_draft(
    State(app): State<App>,
    user: User,
    Path((id, game)): Path<(i64, String)>,
    JsonBody(draft): JsonBody<Draft>,
) -> Result<Json<SavedDraft>> {
    access::require_own_drafts(&user, id)?;
    let game = fuelpit_catalog::find(&game).map_err(Problem::not_found)?;
    check_size(&draft.source)?;
    if !app.store.save_draft(&user, game.name(), &draft).await? {
        return Err(Problem::conflict(format!(
            "the saved draft is not at revision {}; fetch it again",
            draft.revision
        )));
    }
    Ok(Json(SavedDraft { revision: draft.revision + 1 }))
}
