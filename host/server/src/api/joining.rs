//! The ways into a competition.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::body::JsonBody;
use super::{EntrantView, created};
use crate::app::App;
use crate::client::Client;
use crate::code::Code;
use crate::live::Topic;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{Competition, User};
use crate::{access, auth};

const MOST_ENTRANTS: i64 = 5000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct JoinRequest {
    /// The competition's join code.
    code: String,
    /// Makes a student's account and logs in to it. Without it, the caller's own account enters.
    nickname: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Joined {
    competition_id: i64,
    entrant_id: i64,
    user: User,
    /// What a new student logs in with on another computer. Shown only this once.
    personal_code: Option<String>,
}

/// Enters a private competition by its join code.
#[utoipa::path(post, path = "/join", request_body = JoinRequest, responses((status = CREATED, body = Joined)))]
pub(super) async fn join(
    State(app): State<App>,
    client: Client,
    user: Option<User>,
    JsonBody(request): JsonBody<JoinRequest>,
) -> Result<impl IntoResponse> {
    app.rates.charge_address(Action::Code, &client)?;
    let competition = app.store.competition_with_code(&Code::typed(&request.code)).await?;
    let competition = competition.ok_or_else(|| Problem::not_found("no competition has that join code"))?;
    let (user, personal_code, cookie) = match (request.nickname, user) {
        (Some(nickname), _) => {
            app.rates.charge_address(Action::SignUp, &client)?;
            let (student, code) = add_student(&app, &competition, &nickname).await?;
            let cookie = auth::start_session(&app, &student, &client).await?;
            (student, Some(code.to_string()), Some(cookie))
        }
        (None, Some(user)) => (user, None, None),
        (None, None) => return Err(Problem::invalid("choose a nickname, or log in first")),
    };
    let entrant_id = match personal_code {
        Some(_) => add_entrant(&app, &competition, &user).await?,
        None => enter(&app, &competition, &user).await?,
    };
    Ok((StatusCode::CREATED, cookie, Json(Joined { competition_id: competition.id, entrant_id, user, personal_code })))
}

/// Enters the caller in a public competition, or in one that they organise.
#[utoipa::path(post, path = "/competitions/{id}/entrants", security(("token" = [])), responses((status = CREATED, body = EntrantView)))]
pub(super) async fn enter_competition(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
) -> Result<impl IntoResponse> {
    let id = enter(&app, &access::competition(&app, Some(&user), id).await?.competition, &user).await?;
    Ok(created(&format!("entrants/{id}"), EntrantView::find(&app, Some(&user), id).await?))
}

async fn add_student(app: &App, competition: &Competition, nickname: &str) -> Result<(User, Code)> {
    access::require_open(competition, "join; if you joined before, use your personal code")?;
    require_room(competition)?;
    let nickname: Name = nickname.parse().map_err(Problem::invalid)?;
    let student = match app.store.entrant_named(competition.id, &nickname).await? {
        Some(_) => None,
        None => app.store.add_student(competition.id, &nickname).await?,
    };
    student.ok_or_else(|| {
        Problem::conflict(format!("the nickname {nickname} is taken; if it is yours, use your personal code"))
    })
}

/// Entering twice changes nothing.
async fn enter(app: &App, competition: &Competition, user: &User) -> Result<i64> {
    if let Some(id) = app.store.entrant_of(user.id, competition.id).await? {
        return Ok(id);
    }
    access::require_may_enter(user, competition)?;
    require_room(competition)?;
    add_entrant(app, competition, user).await
}

async fn add_entrant(app: &App, competition: &Competition, user: &User) -> Result<i64> {
    let id = app.store.enter_alone(competition.id, user).await?;
    app.changed(competition.id, &[Topic::Entrants, Topic::Leaderboard]);
    Ok(id)
}

fn require_room(competition: &Competition) -> Result<()> {
    if competition.entrants >= MOST_ENTRANTS {
        return Err(Problem::conflict(format!("this competition is full, with {MOST_ENTRANTS} entrants")));
    }
    Ok(())
}
