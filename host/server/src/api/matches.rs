use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::json::as_typed;
use fuelpit_core::settings::Changes;
use fuelpit_core::text::quoted;
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::body::JsonBody;
use super::bots::require_playable;
use super::{Page, Paging, created, match_for};
use crate::access::{self, Visit};
use crate::app::{App, blocking, random_seed};
use crate::client::Client;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{Match, MatchFilter, MatchSettings, NewMatch, NewSeat, Origin, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MatchRequest {
    pub(super) game: String,
    /// By seat: the id of anyone's bot, or a house bot such as `"@champion"`.
    pub(super) bots: Vec<Value>,
    /// A whole number below 2^128, best sent as a string. Random if absent.
    #[schema(value_type = Option<String>)]
    pub(super) seed: Option<Seed>,
    /// Changes to the game's defaults, with dotted or nested keys.
    #[schema(value_type = Option<Object>)]
    pub(super) settings: Option<Changes>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Practice {
    /// Makes it a practice match, with this competition's settings and fuel.
    pub(super) competition_id: Option<i64>,
}

/// Queues an unrated match.
#[utoipa::path(post, path = "/matches", security(("token" = [])), params(Practice), request_body = MatchRequest, responses((status = CREATED, body = Match)))]
pub(super) async fn create_match(
    State(app): State<App>,
    user: User,
    client: Client,
    Query(practice): Query<Practice>,
    JsonBody(request): JsonBody<MatchRequest>,
) -> Result<impl IntoResponse> {
    app.rates.charge_account(Action::Match, &user, &client)?;
    let new = arrange(&app, &user, &practice, &request, |_| None).await?;
    crate::quota::check_match(&app, &user).await?;
    let competition_id = new.competition_id;
    let id = app.store.add_matches(vec![new]).await?[0];
    app.queued(competition_id);
    Ok(created(&format!("matches/{id}"), match_for(&app, Some(&user), id).await?))
}

/// Checks a request's settings and bots. `own_seat` has the first say on what each of the bots stands for.
pub(super) async fn arrange(
    app: &App,
    user: &User,
    practice: &Practice,
    request: &MatchRequest,
    own_seat: impl Fn(&Value) -> Option<NewSeat>,
) -> Result<NewMatch> {
    let visit = match practice.competition_id {
        Some(id) => Some(access::competition(app, Some(user), id).await?),
        None => None,
    };
    let seed = request.seed.map_or_else(random_seed, Ok)?;
    let (game, settings) = check_settings(app, user, visit.as_ref(), request, seed).await?;
    let setup = Setup { game, seed, settings, competition_id: practice.competition_id };
    fill_seats(app, user, setup, &request.bots, own_seat).await
}

/// A match whose settings have been checked, and that has no bots yet.
pub(super) struct Setup {
    pub(super) game: &'static Entry,
    pub(super) seed: Seed,
    pub(super) settings: MatchSettings,
    pub(super) competition_id: Option<i64>,
}

pub(super) async fn fill_seats(
    app: &App,
    user: &User,
    Setup { game, seed, settings, mut competition_id }: Setup,
    bots: &[Value],
    own_seat: impl Fn(&Value) -> Option<NewSeat>,
) -> Result<NewMatch> {
    // A match with a private competition's bot is as private as the bot.
    let mut seats = Vec::new();
    for reference in bots {
        let (seat, private_to) = match own_seat(reference) {
            Some(seat) => (seat, None),
            None => find_seat(app, user, game, reference).await?,
        };
        if private_to.is_some_and(|id| *competition_id.get_or_insert(id) != id) {
            return Err(Problem::invalid("a private competition's bot cannot play in another competition"));
        }
        seats.push(seat);
    }
    let entrant_id = match competition_id.or(user.classroom_id) {
        Some(id) => app.store.entrant_of(user.id, id).await?,
        None => None,
    };
    Ok(NewMatch { origin: Origin::User { id: user.id, entrant_id }, competition_id, game, seed, settings, seats })
}

async fn check_settings(
    app: &App,
    user: &User,
    practice: Option<&Visit>,
    request: &MatchRequest,
    seed: Seed,
) -> Result<(&'static Entry, MatchSettings)> {
    let named = fuelpit_catalog::find(&request.game).map_err(Problem::invalid)?;
    let (game, changes) = match practice {
        None => (named, request.settings.clone().unwrap_or_default()),
        Some(visit @ Visit { competition, .. }) => {
            visit.participant()?;
            if named.name() != competition.terms.game || request.settings.as_ref().is_some_and(|own| !own.is_empty()) {
                return Err(Problem::invalid("a practice match has its competition's game and settings"));
            }
            (competition.terms.entry, app.store.settings(competition.terms_id).await?)
        }
    };
    let seats = request.bots.len();
    let (fuel, changes) =
        blocking(move || Ok((game.check(&changes, seats, seed).map_err(Problem::invalid)?, changes))).await?;
    // An admin's competition may allow more, but only for as many seats as it has.
    if practice.is_none_or(|visit| seats > visit.competition.terms.seats) {
        crate::quota::check_demand(user, game, &changes, seats, &fuel)?;
    }
    Ok((game, practice.map_or(MatchSettings::Own(changes), |visit| MatchSettings::Terms(visit.competition.terms_id))))
}

/// Also returns the private competition that the bot belongs to, if any.
async fn find_seat(app: &App, user: &User, game: &Entry, reference: &Value) -> Result<(NewSeat, Option<i64>)> {
    let text = as_typed(reference);
    if text.starts_with('@') {
        let house_bot = fuelpit_assets::house_bot(game.name(), &text).map_err(Problem::invalid)?;
        return Ok((NewSeat::house(house_bot.name), None));
    }
    let not_a_bot =
        |_| Problem::invalid(format!("{} is neither a bot's id nor a house bot such as @idle", quoted(&text)));
    let bot = access::bot(app, Some(user), text.parse().map_err(not_a_bot)?).await?;
    require_playable(&bot)?;
    if bot.game != game.name() {
        return Err(Problem::invalid(format!("bot {} plays {}, not {}", bot.id, bot.game, game.name())));
    }
    let private_to = bot.private_to;
    if let Some(id) = private_to {
        // Its owner may have been removed from there.
        access::competition(app, Some(user), id).await?;
    }
    Ok((bot.into(), private_to))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    game: Option<String>,
    /// Only the matches of this bot.
    bot_id: Option<i64>,
    competition_id: Option<i64>,
    tournament_id: Option<i64>,
    /// Only the rated matches of this entrant.
    entrant_id: Option<i64>,
}

/// Matches, without their settings, and with each seat's first ten faults without details.
#[utoipa::path(get, path = "/matches", params(Filter, Paging), responses((status = OK, body = Page<Match>)))]
pub(super) async fn list_matches(
    State(app): State<App>,
    user: Option<User>,
    Query(Filter { game, bot_id, competition_id, tournament_id, entrant_id }): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Match>>> {
    let (viewer, game) = (user.as_ref(), super::games::named(game.as_deref())?);
    let filter = MatchFilter { viewer, game, bot_id, competition_id, tournament_id, entrant_id, is_showcase: None };
    Ok(Json(paging.page(app.store.matches(filter, paging.window()?).await?, |found| found.id)))
}

/// One match. The faults of bots whose logs the caller may read come with their details.
#[utoipa::path(get, path = "/matches/{id}", responses((status = OK, body = Match)))]
pub(super) async fn show_match(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Result<Json<Match>> {
    match_for(&app, user.as_ref(), id).await.map(Json)
}
