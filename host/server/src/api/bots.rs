use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use fuelpit_catalog::Entry;
use fuelpit_cell::Failure;
use fuelpit_loader::Kind;
use fuelpit_sandbox::{Rejection, limits};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::body::{self, JsonBody};
use super::{Page, Paging, attachment, created};
use crate::access::{self, forbidden};
use crate::app::{App, blocking};
use crate::auth::unauthorized;
use crate::client::Client;
use crate::likeness::likeness;
use crate::live::Topic;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::quota;
use crate::rate::Action;
use crate::store::{Bot, BotFile, BotFilter, Competition, Language, NewBot, Shelf, User};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Upload {
    game: String,
    /// Up to 40 characters. A name that you have used for this game before makes a new version.
    name: String,
    /// The competition that it is for. Your teammates there and the organiser can then read it.
    competition_id: Option<i64>,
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
    client: Client,
    Query(upload): Query<Upload>,
    request: Request,
) -> Result<impl IntoResponse> {
    app.rates.charge_account(Action::Upload, &user, &client)?;
    let is_form =
        request.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"));
    let file = body::read(request, limits::FILE_BYTES, || format!("the file {}", Rejection::TooLarge)).await?;
    if is_form {
        return Err(Problem::invalid("send the file itself as the body (curl --data-binary @FILE), not in a form"));
    }
    let game = fuelpit_catalog::find(&upload.game).map_err(Problem::invalid)?;
    let name: Name = upload.name.parse().map_err(Problem::invalid)?;
    let competition = match upload.competition_id {
        Some(id) => Some(upload_target(&app, &user, id, game).await?),
        None => None,
    };

    let _turn = app.turns.to_compile(&user, &client).await;
    quota::check_upload(&app, &user, file.len()).await?;
    let file =
        admit(&app, file, competition.as_ref().map_or(game, |target| target.terms.entry), competition.as_ref()).await?;
    let competition_id = upload.competition_id.or(user.classroom_id);
    let new = NewBot { owner: &user, game: game.name(), name: &name, competition_id, file, parts: &[] };
    let bot = app.store.add_bot(new).await?;
    app.tell_pages(competition_id, &[Topic::Entrants]);
    Ok(created(&format!("bots/{}", bot.id), bot))
}

async fn upload_target(app: &App, user: &User, competition_id: i64, game: &Entry) -> Result<Competition> {
    let visit = access::competition(app, Some(user), competition_id).await?;
    visit.participant()?;
    match visit.competition.terms.game {
        played if played == game.name() => Ok(visit.competition),
        played => Err(Problem::invalid(format!("competition {competition_id} plays {played}, not {}", game.name()))),
    }
}

/// Shelves a file if it is a bot, in a language that the competition allows.
pub(super) async fn admit(
    app: &App,
    file: Bytes,
    game: &'static Entry,
    competition: Option<&Competition>,
) -> Result<BotFile> {
    let (shared, bytes) = (App::clone(app), file.clone());
    let admit = move || {
        shared.cells.admit(&bytes, game).map_err(|failure| match failure {
            Failure::Rejected(reason) => Problem::invalid(format!("the file {reason}")),
            trouble => Problem::internal(trouble),
        })
    };
    let language = if app.compilations.run(admit).await?.is_python { Language::Python } else { Language::Wasm };
    competition.iter().try_for_each(|competition| require_language(competition, language))?;

    let shelved = app.store.files.put(Shelf::Bots, file.clone()).await?;
    Ok(BotFile { shelved, likeness: blocking(move || Ok(likeness(&file))).await?, language })
}

pub(super) fn require_language(competition: &Competition, language: Language) -> Result<()> {
    let allowed = &competition.charter.languages;
    if allowed.contains(&language) {
        return Ok(());
    }
    let allowed = allowed.iter().map(|language| language.as_str()).collect::<Vec<_>>().join(" and ");
    Err(Problem::invalid(format!("this competition takes only {allowed} bots, and this one is {}", language.as_str())))
}

fn require_file(bot: &Bot) -> Result<()> {
    if bot.hash.is_empty() {
        return Err(Problem::new(StatusCode::GONE, format!("bot {} was deleted with its author's account", bot.id)));
    }
    Ok(())
}

pub(super) fn require_playable(bot: &Bot) -> Result<()> {
    require_file(bot)?;
    if bot.suspended {
        let why = "because its matches kept crashing or stalling; upload a new version, or ask an admin";
        return Err(Problem::conflict(format!("bot {} has been suspended, {why}", bot.id)));
    }
    Ok(())
}

pub(super) async fn read_file(app: &App, bot: &Bot) -> Result<Vec<u8>> {
    require_file(bot)?;
    let (shelf, hash) = (app.store.files.reader(Shelf::Bots), bot.hash.clone());
    app.downloads.run(move || shelf(&hash).map_err(Problem::internal)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    game: Option<String>,
    /// With `game` and `owner_id`, this lists one bot's versions.
    name: Option<String>,
    owner_id: Option<i64>,
    competition_id: Option<i64>,
    /// Only the bots of this entrant's members.
    entrant_id: Option<i64>,
}

/// Uploaded bots.
#[utoipa::path(get, path = "/bots", params(Filter, Paging), responses((status = OK, body = Page<Bot>)))]
pub(super) async fn list_bots(
    State(app): State<App>,
    user: Option<User>,
    Query(Filter { game, name, owner_id, competition_id, entrant_id }): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Bot>>> {
    let (viewer, game) = (user.as_ref(), super::games::named(game.as_deref())?);
    let filter = BotFilter { viewer, game, name: name.as_deref(), owner_id, competition_id, entrant_id };
    Ok(Json(paging.page(app.store.bots(filter, paging.window()?).await?, |bot| bot.id)))
}

/// One bot.
#[utoipa::path(get, path = "/bots/{id}", responses((status = OK, body = Bot)))]
pub(super) async fn show_bot(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Result<Json<Bot>> {
    access::bot(&app, user.as_ref(), id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BotChange {
    published: bool,
}

/// Opens this version's code, logs and drawings to all who can see it, or closes them again. For its owner.
#[utoipa::path(patch, path = "/bots/{id}", security(("token" = [])), request_body = BotChange, responses((status = OK, body = Bot)))]
pub(super) async fn publish_bot(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    JsonBody(BotChange { published }): JsonBody<BotChange>,
) -> Result<Json<Bot>> {
    let bot = access::bot(&app, Some(&user), id).await?;
    if !access::may_publish(&user, &bot) {
        return Err(forbidden("only a bot's owner can publish it"));
    } else if published && app.store.has_private_parts(&bot).await? {
        return Err(forbidden("this bot holds a teammate's code, which they have to publish first"));
    }
    app.store.publish_bot(id, published).await?;
    Ok(Json(Bot { published, ..bot }))
}

/// A bot's file. Unless it is published, for its owner, their teammates and organiser, and admins.
#[utoipa::path(
    get,
    path = "/bots/{id}/file",
    security((), ("token" = [])),
    responses((status = OK, content_type = "application/octet-stream"))
)]
pub(super) async fn download_bot(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<impl IntoResponse> {
    let bot = access::bot(&app, user.as_ref(), id).await?;
    if !access::may_read(&app, user.as_ref(), &bot).await? {
        let refusal = "only a bot's owner, team and organiser can download it";
        return Err(if user.is_some() { forbidden(refusal) } else { unauthorized(refusal) });
    }
    let file = read_file(&app, &bot).await?;
    Ok((attachment(&format!("bot-{id}.{}", Kind::of(&file).extension())), file))
}
