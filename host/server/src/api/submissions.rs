//! Entering a bot, alone or combined from several members' files.

use std::io::{Cursor, Write};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use fuelpit_loader::Kind;
use serde::Deserialize;
use utoipa::ToSchema;
use zip::ZipWriter;
use zip::result::ZipResult;

use super::body::JsonBody;
use super::bots::{admit, read_file, require_language, require_playable};
use super::{EntrantView, Page, Paging, downloads, entrants};
use crate::access::{self, Visit};
use crate::app::{App, blocking};
use crate::client::Client;
use crate::live::Topic;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{Bot, Entrant, EntrantStatus, Language, NewBot, Submission, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SubmissionRequest {
    /// The id of an uploaded bot. To roll back, give that of an earlier one.
    bot: i64,
}

/// Makes a bot the entrant's present one, and answers with the entrant. For its members and the organiser.
#[utoipa::path(post, path = "/entrants/{id}/submissions", security(("token" = [])), request_body = SubmissionRequest, responses((status = CREATED, body = EntrantView)))]
pub(super) async fn submit_bot(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    JsonBody(request): JsonBody<SubmissionRequest>,
) -> Result<(StatusCode, Json<EntrantView>)> {
    let (visit, entrant) = submitter(&app, &user, id).await?;
    let bot = usable_bot(&app, &visit, &entrant, request.bot).await?;
    submit(&app, &visit, &entrant, &bot).await
}

/// What an entrant has submitted. The first is its present bot.
#[utoipa::path(get, path = "/entrants/{id}/submissions", params(Paging), responses((status = OK, body = Page<Submission>)))]
pub(super) async fn list_submissions(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Submission>>> {
    access::entrant(&app, user.as_ref(), id).await?;
    Ok(Json(paging.page(app.store.submissions(id, paging.window()?).await?, |submission| submission.id)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Combination {
    /// The ids of bots that are each one Python file, in the order of the team. One may come more than once.
    bots: Vec<i64>,
    /// That of the new bot; `team` if absent.
    name: Option<String>,
}

/// Zips members' Python files into one team's bot and submits it, where the game takes such a team. The files then
/// share an interpreter, and every teammate can read them.
#[utoipa::path(post, path = "/entrants/{id}/combinations", security(("token" = [])), request_body = Combination, responses((status = CREATED, body = EntrantView)))]
pub(super) async fn combine_bots(
    State(app): State<App>,
    user: User,
    client: Client,
    Path(id): Path<i64>,
    JsonBody(request): JsonBody<Combination>,
) -> Result<(StatusCode, Json<EntrantView>)> {
    let (visit, entrant) = submitter(&app, &user, id).await?;
    let (competition_id, game) = (Some(entrant.competition_id), visit.competition.terms.entry);
    let name: Name = request.name.as_deref().unwrap_or("team").parse().map_err(Problem::invalid)?;
    let Some(most) = visit.competition.terms.team_files else {
        return Err(Problem::invalid(format!("a bot for {} cannot be combined from several", game.title)));
    };
    if !(1..=most).contains(&request.bots.len()) {
        return Err(Problem::invalid(format!("a team takes 1 to {most} files, not {}", request.bots.len())));
    }
    app.rates.charge_account(Action::Upload, &user, &client)?;
    let _turn = app.turns.to_compile(&user, &client).await;
    let mut sources = Vec::new();
    for &part in &request.bots {
        let bot = usable_bot(&app, &visit, &entrant, part).await?;
        let source = read_file(&app, &bot).await?;
        if bot.language != Language::Python || Kind::of(&source) != Kind::Python {
            return Err(Problem::invalid(format!("bot {part} is not a single Python file")));
        }
        sources.push(source);
    }

    let file = blocking(move || zip_team(&sources).map_err(Problem::internal)).await?;
    crate::quota::check_upload(&app, &user, file.len()).await?;
    let file = admit(&app, file, game, Some(&visit.competition)).await?;
    let new = NewBot { owner: &user, game: game.name(), name: &name, competition_id, file, parts: &request.bots };
    let bot = app.store.add_bot(new).await?;
    // Compiling took a while, in which the deadline may have passed.
    let (visit, entrant) = submitter(&app, &user, id).await?;
    submit(&app, &visit, &entrant, &bot).await
}

fn zip_team(sources: &[Vec<u8>]) -> ZipResult<Bytes> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (place, source) in (1..).zip(sources) {
        zip.start_file(format!("member_{place:02}.py"), downloads::zip_options())?;
        zip.write_all(source)?;
    }
    Ok(zip.finish()?.into_inner().into())
}

/// The entrant, if this user can submit for it now.
async fn submitter(app: &App, user: &User, id: i64) -> Result<(Visit, Entrant)> {
    let (visit, entrant) = access::entrant(app, Some(user), id).await?;
    visit.agent_of(&entrant)?;
    // An organiser may have to mend an entry, as when a team has lost its bot with a member's account.
    if !(visit.is_organiser && visit.competition.charter.phase == crate::store::Phase::Frozen) {
        access::require_open(&visit.competition, "submit; you can still upload and practise")?;
    }
    if entrant.status != EntrantStatus::Active {
        return Err(Problem::conflict(format!("this entrant is {}, so it cannot submit", entrant.status.as_str())));
    }
    Ok((visit, entrant))
}

async fn usable_bot(app: &App, visit: &Visit, entrant: &Entrant, id: i64) -> Result<Bot> {
    let (competition, bot) = (&visit.competition, access::bot_for(app, visit, entrant, id).await?);
    require_playable(&bot)?;
    require_language(competition, bot.language)?;
    if bot.game != competition.terms.game {
        return Err(Problem::invalid(format!("bot {id} plays {}, not {}", bot.game, competition.terms.game)));
    } else if bot.private_to.is_some_and(|other| other != competition.id) {
        return Err(Problem::invalid(format!("bot {id} belongs to another private competition; upload it again")));
    }
    Ok(bot)
}

async fn submit(app: &App, visit: &Visit, entrant: &Entrant, bot: &Bot) -> Result<(StatusCode, Json<EntrantView>)> {
    let user = visit.caller()?;
    if entrant.bot.as_ref().is_none_or(|present| present.id != bot.id) {
        app.store.submit(entrant, bot.id, user).await?;
    }
    if !entrant.has_member(user.id) {
        entrants::audit(app, visit, "entrant.submit", entrant.id).await?;
    }
    app.changed(entrant.competition_id, &[Topic::Entrants, Topic::Leaderboard]);
    Ok((StatusCode::CREATED, Json(EntrantView::find(app, Some(user), entrant.id).await?)))
}
