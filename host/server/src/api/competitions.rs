use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use fuelpit_core::settings::{Changes, flatten};
use serde::Serialize;
use utoipa::ToSchema;

use super::body::JsonBody;
use super::competition_form::{CompetitionForm, check_terms};
use super::{Page, Paging, created};
use crate::access::{self, Visit};
use crate::app::{App, random_seed};
use crate::live::Topic;
use crate::problem::{Problem, Result};
use crate::scheduler;
use crate::store::{Competition, Flag, Phase, Terms, User};

/// A competition as the caller sees it.
#[derive(Serialize, ToSchema)]
pub(crate) struct CompetitionView {
    #[serde(flatten)]
    pub(crate) competition: Competition,
    /// The changes to the game's defaults.
    #[schema(value_type = Object)]
    pub(crate) settings: Changes,
    /// Only the organiser gets it.
    pub(crate) join_code: Option<String>,
    /// Whether the caller runs it, as its organiser or as an admin.
    pub(crate) is_organiser: bool,
    /// The caller's own.
    pub(crate) entrant_id: Option<i64>,
}

impl CompetitionView {
    pub(crate) async fn of(app: &App, visit: &Visit) -> Result<Self> {
        let Visit { competition, entrant_id, is_organiser, .. } = visit;
        Ok(Self {
            settings: app.store.settings(competition.terms_id).await?,
            join_code: competition.charter.join_code.as_ref().filter(|_| *is_organiser).map(ToString::to_string),
            is_organiser: *is_organiser,
            entrant_id: *entrant_id,
            competition: competition.clone(),
        })
    }
}

/// Creates a competition, which the caller then organises. For organisers and admins.
#[utoipa::path(post, path = "/competitions", security(("token" = [])), request_body = CompetitionForm, responses((status = CREATED, body = CompetitionView)))]
pub(super) async fn create_competition(
    State(app): State<App>,
    user: User,
    JsonBody(form): JsonBody<CompetitionForm>,
) -> Result<impl IntoResponse> {
    access::require_may_create(&user)?;
    let charter = form.new_charter()?;
    let game = form.game.ok_or_else(|| Problem::invalid("a competition needs a game"))?;
    let game = fuelpit_catalog::find(&game).map_err(Problem::invalid)?;
    let terms = check_terms(&user, game, form.settings.unwrap_or_default(), form.seats, game.usual_seats).await?;
    scheduler::check_plan(charter.final_plan, terms.0.seating())?;

    let id = app.store.add_competition(&user, &charter, &terms, random_seed()?).await?;
    app.store.audit(&user, "competition.create", &format!("competition {id}")).await?;
    app.changed(id, &[Topic::Competition]);
    let view = CompetitionView::of(&app, &access::competition(&app, Some(&user), id).await?).await?;
    Ok(created(&format!("competitions/{id}"), view))
}

/// The public competitions, and the private ones that the caller is in.
#[utoipa::path(get, path = "/competitions", params(Paging), responses((status = OK, body = Page<Competition>)))]
pub(super) async fn list_competitions(
    State(app): State<App>,
    user: Option<User>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Competition>>> {
    Ok(Json(paging.page(app.store.competitions(user.as_ref(), paging.window()?).await?, |found| found.id)))
}

/// One competition.
#[utoipa::path(get, path = "/competitions/{id}", responses((status = OK, body = CompetitionView)))]
pub(super) async fn show_competition(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Json<CompetitionView>> {
    CompetitionView::of(&app, &access::competition(&app, user.as_ref(), id).await?).await.map(Json)
}

/// Changes a competition. Other settings or seats start its ladder again. For its organiser.
#[utoipa::path(patch, path = "/competitions/{id}", security(("token" = [])), request_body = CompetitionForm, responses((status = OK, body = CompetitionView)))]
pub(super) async fn change_competition(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    JsonBody(form): JsonBody<CompetitionForm>,
) -> Result<Json<CompetitionView>> {
    let visit = access::competition(&app, Some(&user), id).await?;
    visit.organiser()?;
    let old = &visit.competition;
    let names_other_game = |game: &String| ![old.terms.game, old.terms.rules].contains(&&game[..]);
    if form.game.as_ref().is_some_and(names_other_game) || form.private.is_some_and(|private| private != old.private) {
        return Err(Problem::invalid("a competition's game, and whether it is private, cannot be changed"));
    }
    let charter = form.amend(old.charter.clone())?;
    let terms = new_terms(&app, &user, old, form).await?;
    let alters_final = charter.phase < Phase::Final || charter.final_plan != old.charter.final_plan || terms.is_some();
    if old.final_id.is_some() && alters_final {
        return Err(Problem::conflict(
            "the final has begun, so its plan and settings are fixed and entries stay closed",
        ));
    }
    scheduler::check_plan(charter.final_plan, terms.as_ref().map_or(&old.terms, |(terms, _)| terms).seating())?;

    app.store.change_competition(id, &charter, terms.as_ref()).await?;
    let subject = format!("competition {id}, in phase {}", charter.phase.as_str());
    app.store.audit(&user, "competition.change", &subject).await?;
    scheduler::begin_final_if_due(&app, &access::competition(&app, Some(&user), id).await?.competition).await?;
    app.changed(id, &[Topic::Competition, Topic::Leaderboard]);
    show_competition(State(app), Some(user), Path(id)).await
}

/// `None` if the form leaves the settings and the seats as they are.
async fn new_terms(
    app: &App,
    user: &User,
    old: &Competition,
    form: CompetitionForm,
) -> Result<Option<(Terms, Changes)>> {
    let old_settings = app.store.settings(old.terms_id).await?;
    let settings = form.settings.unwrap_or_else(|| old_settings.clone());
    if form.seats.is_none_or(|seats| seats == old.terms.seats) && flatten(&settings) == flatten(&old_settings) {
        return Ok(None);
    }
    check_terms(user, old.terms.entry, settings, form.seats, old.terms.seats).await.map(Some)
}

/// The rated matches in which one entrant gave much to another. For the organiser.
#[utoipa::path(get, path = "/competitions/{id}/flags", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Flag>)))]
pub(super) async fn list_flags(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Flag>>> {
    access::competition(&app, Some(&user), id).await?.organiser()?;
    Ok(Json(paging.page(app.store.flags(id, paging.window()?).await?, |flag| flag.id)))
}
