use axum::Json;
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use fuelpit_core::text::inert;
use fuelpit_loader::Kind;
use fuelpit_sandbox::{AdmissionError, Rejection, limits};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Page, Paging, attachment, body};
use crate::app::{App, blocking};
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{Bot, BotFilter, User};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Upload {
    game: String,
    /// Up to 40 characters.
    name: String,
}

/// Checks, compiles and stores a bot. The body is its file: a WebAssembly module, Python source, or a zip.
#[utoipa::path(
    post,
    path = "/bots",
    security(("token" = [])),
    params(Upload),
    request_body(content_type = "application/octet-stream"),
    responses((status = CREATED, body = Bot))
)]
pub(super) async fn upload_bot(
    State(app): State<App>,
    user: User,
    Query(upload): Query<Upload>,
    request: Request,
) -> Result<impl IntoResponse> {
    let is_form =
        request.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"));
    let file = body::read(request, limits::FILE_BYTES, || format!("the file {}", Rejection::TooLarge)).await?;
    if is_form {
        return Err(Problem::invalid("send the file itself as the body (curl --data-binary @FILE), not in a form"));
    }
    let game = fuelpit_catalog::find(&upload.game).map_err(Problem::invalid)?;
    let name: Name = upload.name.parse().map_err(Problem::invalid)?;

    let (shared, size) = (App::clone(&app), file.len());
    let admit = move || match shared.admit(&file, game) {
        Ok(_) => shared.store.bot_files().put(&file).map_err(Problem::internal),
        Err(error @ AdmissionError::Rejected(_)) => Err(Problem::invalid(inert(&error.sentence("the file")))),
        Err(error @ AdmissionError::Host(_)) => Err(Problem::internal(error)),
    };
    let hash = app.compilations.run(admit).await?;
    let bot = app.store.add_bot(&user, game.name(), &name, &hash, size).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/api/v1/bots/{}", bot.id))], Json(bot)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    game: Option<String>,
    owner_id: Option<i64>,
}

/// Uploaded bots.
#[utoipa::path(get, path = "/bots", params(Filter, Paging), responses((status = OK, body = Page<Bot>)))]
pub(super) async fn list_bots(
    State(app): State<App>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Bot>>> {
    let filter = BotFilter { game: super::games::named(filter.game.as_deref())?, owner_id: filter.owner_id };
    Ok(Json(paging.page(app.store.bots(filter, paging.window()?).await?, |bot| bot.id)))
}

/// One bot.
#[utoipa::path(get, path = "/bots/{id}", responses((status = OK, body = Bot)))]
pub(super) async fn show_bot(State(app): State<App>, Path(id): Path<i64>) -> Result<Json<Bot>> {
    find_bot(&app, id).await.map(Json)
}

/// A bot's file, for its owner and admins.
#[utoipa::path(
    get,
    path = "/bots/{id}/file",
    security(("token" = [])),
    responses((status = OK, content_type = "application/octet-stream"))
)]
pub(super) async fn download_bot(State(app): State<App>, user: User, Path(id): Path<i64>) -> Result<impl IntoResponse> {
    let bot = find_bot(&app, id).await?;
    if !user.may_read(Some(bot.owner_id)) {
        return Err(Problem::new(StatusCode::FORBIDDEN, "only a bot's owner can download it"));
    }
    let file = blocking(move || app.store.bot_files().get(&bot.hash).map_err(Problem::internal)).await?;
    Ok((attachment(&format!("bot-{id}.{}", Kind::of(&file).extension())), file))
}

pub(crate) async fn find_bot(app: &App, id: i64) -> Result<Bot> {
    app.store.bot(id).await?.ok_or_else(|| Problem::not_found(format!("there is no bot {id}")))
}
