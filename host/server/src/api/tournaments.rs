use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use fuelpit_league::Format;
use serde::Deserialize;
use utoipa::ToSchema;

use super::body::JsonBody;
use super::{Page, Paging, TournamentView, created};
use crate::app::App;
use crate::live::Topic;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{Phase, Tournament, TournamentPlan, User};
use crate::{access, scheduler};

/// Whatever is absent is chosen to suit the game and the field.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TournamentRequest {
    name: Option<String>,
    /// `round-robin`, `swiss`, `single-elimination`, `double-elimination`, `ring` or `common-seeds`.
    #[schema(value_type = Option<String>)]
    format: Option<Format>,
    /// How many seeds each meeting plays.
    seeds: Option<u32>,
    /// For `swiss` and `common-seeds`.
    rounds: Option<u32>,
}

/// Begins a tournament between the active entrants' present bots. For the organiser.
#[utoipa::path(post, path = "/competitions/{id}/tournaments", security(("token" = [])), request_body = TournamentRequest, responses((status = CREATED, body = Tournament)))]
pub(super) async fn create_tournament(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    JsonBody(request): JsonBody<TournamentRequest>,
) -> Result<impl IntoResponse> {
    let visit = access::competition(&app, Some(&user), id).await?;
    visit.organiser()?;
    if visit.competition.charter.phase == Phase::Archived {
        return Err(Problem::conflict("this competition is archived, so it is too late for a tournament"));
    }
    let TournamentRequest { name, format, seeds, rounds } = request;
    let name = name.as_deref().map(str::parse::<Name>).transpose().map_err(Problem::invalid)?;
    let plan = TournamentPlan { format, seeds, rounds };
    let new_id = scheduler::begin(&app, &visit.competition, name.as_ref().map(Name::as_str), plan).await?;
    app.store.audit(&user, "tournament.create", &format!("tournament {new_id} in competition {id}")).await?;
    Ok(created(&format!("tournaments/{new_id}"), access::tournament(&app, Some(&user), new_id).await?.1))
}

/// A competition's tournaments.
#[utoipa::path(get, path = "/competitions/{id}/tournaments", params(Paging), responses((status = OK, body = Page<Tournament>)))]
pub(super) async fn list_tournaments(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Tournament>>> {
    access::competition(&app, user.as_ref(), id).await?;
    Ok(Json(paging.page(app.store.tournaments(id, paging.window()?).await?, |tournament| tournament.id)))
}

/// One tournament, with its standings, rounds and cross-table.
#[utoipa::path(get, path = "/tournaments/{id}", responses((status = OK, body = TournamentView)))]
pub(super) async fn show_tournament(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Json<TournamentView>> {
    TournamentView::of(&app, access::tournament(&app, user.as_ref(), id).await?.1).await.map(Json)
}

/// Stops a running tournament, and keeps what it has played. A final cannot be stopped. For the organiser.
#[utoipa::path(post, path = "/tournaments/{id}/cancel", security(("token" = [])), responses((status = OK, body = Tournament)))]
pub(super) async fn cancel_tournament(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
) -> Result<Json<Tournament>> {
    let (visit, tournament) = access::tournament(&app, Some(&user), id).await?;
    visit.organiser()?;
    if tournament.is_final {
        return Err(Problem::conflict("a final cannot be cancelled, or its result could be chosen"));
    }
    if !app.store.cancel_tournament(id).await? {
        return Err(Problem::conflict(format!("tournament {id} is already over")));
    }
    let competition_id = tournament.competition_id;
    app.store.audit(&user, "tournament.cancel", &format!("tournament {id} in competition {competition_id}")).await?;
    app.changed(competition_id, &[Topic::Tournaments, Topic::Matches, Topic::Queue]);
    Ok(Json(access::tournament(&app, Some(&user), id).await?.1))
}
