use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use fuelpit_catalog::Entry;
use fuelpit_core::json::as_typed;
use fuelpit_core::replay::{Replay, SeatResult, withhold_journals};
use fuelpit_core::settings::Changes;
use fuelpit_core::text::{grouped, quoted};
use fuelpit_core::{FuelBudget, Seat, Seed};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::body::JsonBody;
use super::{Page, Paging, attachment, find_bot};
use crate::app::{App, blocking};
use crate::problem::{Problem, Result};
use crate::store::{Match, MatchFilter, MatchSeat, NewMatch, User};

/// Anyone can start a match, so they may raise a game's fuel only this many times over.
const FUEL_HEADROOM: u64 = 10;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MatchRequest {
    game: String,
    /// By seat: the id of anyone's bot, or a house bot such as `"@champion"`.
    bots: Vec<Value>,
    /// A whole number below 2^128, best sent as a string. Random if absent.
    #[schema(value_type = Option<String>)]
    seed: Option<Seed>,
    /// Changes to the game's defaults, with dotted or nested keys.
    #[schema(value_type = Option<Object>)]
    settings: Option<Changes>,
}

/// Queues an unrated match.
#[utoipa::path(post, path = "/matches", security(("token" = [])), request_body = MatchRequest, responses((status = CREATED, body = Match)))]
pub(super) async fn create_match(
    State(app): State<App>,
    user: User,
    JsonBody(request): JsonBody<MatchRequest>,
) -> Result<impl IntoResponse> {
    let game = fuelpit_catalog::find(&request.game).map_err(Problem::invalid)?;
    let seed = request.seed.map_or_else(fuelpit_referee::random_seed, Ok).map_err(Problem::internal)?;
    let (settings, seats) = (request.settings.unwrap_or_default(), request.bots.len());
    let check = move || Ok((game.check(&settings, seats, seed).map_err(Problem::invalid)?, settings));
    let (fuel, settings) = blocking(check).await?;
    if !user.admin {
        check_headroom(game, &fuel)?;
    }
    let mut bots = Vec::new();
    for reference in &request.bots {
        bots.push(find_entrant(&app, game, reference).await?);
    }

    let id = app.store.add_matches(vec![NewMatch { creator_id: Some(user.id), game, seed, settings, bots }]).await?[0];
    app.match_queued.notify_waiters();
    let created = match_for(&app, Some(&user), id).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/api/v1/matches/{id}"))], Json(created)))
}

fn check_headroom(game: &Entry, fuel: &FuelBudget) -> Result<()> {
    for ((key, asked), (_, usual)) in fuel.fields().into_iter().zip(game.fuel.fields()) {
        if asked > FUEL_HEADROOM * usual {
            let most = grouped(FUEL_HEADROOM * usual);
            return Err(Problem::invalid(format!("on this server, only an admin can set {key} above {most}")));
        }
    }
    Ok(())
}

async fn find_entrant(app: &App, game: &Entry, reference: &Value) -> Result<MatchSeat> {
    let text = as_typed(reference);
    if text.starts_with('@') {
        return Ok(MatchSeat::house(fuelpit_assets::house_bot(game.name(), &text).map_err(Problem::invalid)?.name));
    }
    let not_a_bot =
        |_| Problem::invalid(format!("{} is neither a bot's id nor a house bot such as @idle", quoted(&text)));
    let bot = find_bot(app, text.parse().map_err(not_a_bot)?).await?;
    if bot.game != game.name() {
        return Err(Problem::invalid(format!("bot {} plays {}, not {}", bot.id, bot.game, game.name())));
    }
    Ok(bot.into())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    game: Option<String>,
    /// Only the matches of this bot.
    bot_id: Option<i64>,
}

/// Matches, without their settings, and with each seat's first ten faults without details.
#[utoipa::path(get, path = "/matches", params(Filter, Paging), responses((status = OK, body = Page<Match>)))]
pub(super) async fn list_matches(
    State(app): State<App>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Match>>> {
    let filter =
        MatchFilter { game: super::games::named(filter.game.as_deref())?, bot_id: filter.bot_id, is_showcase: None };
    Ok(Json(paging.page(app.store.matches(filter, paging.window()?).await?, |found| found.id)))
}

/// One match. The faults of the caller's own bots come with their details.
#[utoipa::path(get, path = "/matches/{id}", responses((status = OK, body = Match)))]
pub(super) async fn show_match(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Result<Json<Match>> {
    match_for(&app, user.as_ref(), id).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ReplayOptions {
    /// Includes the logs, drawings and exact fuel of the caller's own bots. Without it, the file is safe to share.
    logs: Option<bool>,
}

/// A finished match's `.fpr` file.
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
    let reader = user.filter(|_| options.logs == Some(true));
    let file = replay_for(&app, reader.as_ref(), &find_match(&app, id).await?).await?;
    Ok((attachment(&format!("match-{id}.fpr")), file))
}

/// A match as this user may see it.
pub(crate) async fn match_for(app: &App, user: Option<&User>, id: i64) -> Result<Match> {
    let mut found = find_match(app, id).await?;
    let mut seats = (0..).map(Seat).zip(found.result.iter().flat_map(|result| &result.seats));
    let replay_has_more = |(seat, result): (Seat, &SeatResult)| match result.faults.len() {
        0 => false,
        Match::FAULTS_IN_ROW => true,
        _ => found.journal_is_open_to(user, seat),
    };
    if seats.any(replay_has_more) {
        let file = replay_for(app, user, &found).await?;
        found.result =
            Some(blocking(move || Ok(Replay::from_bytes(&file).map_err(Problem::internal)?.result())).await?);
    }
    Ok(found)
}

async fn find_match(app: &App, id: i64) -> Result<Match> {
    app.store.find_match(id).await?.ok_or_else(|| Problem::not_found(format!("there is no match {id}")))
}

/// The replay file, with only the journals that this user may read.
async fn replay_for(app: &App, user: Option<&User>, found: &Match) -> Result<Vec<u8>> {
    let Some(hash) = found.replay_hash.clone() else {
        let detail = format!("match {} has no replay, because its status is {}", found.id, found.status.as_str());
        return Err(Problem::new(StatusCode::CONFLICT, detail));
    };
    let shelf = app.store.replay_files();
    let file = blocking(move || shelf.get(&hash).map_err(Problem::internal)).await?;
    withhold_journals(&file, |seat| found.journal_is_open_to(user, seat)).map_err(Problem::internal)
}
