//! The people in a competition: their teams, and what a teacher can do for a student.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::EntrantView;
use super::body::JsonBody;
use crate::access::{self, Visit};
use crate::app::App;
use crate::code::Code;
use crate::live::Topic;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{EntrantStatus, User};

/// A member of a competition, as the caller reaches them.
struct Subject {
    visit: Visit,
    user: User,
    entrant_id: i64,
}

impl Subject {
    /// Anyone but the organiser can reach only themselves, and only if `or_self`.
    async fn find(app: &App, caller: &User, (id, user_id): (i64, i64), or_self: bool) -> Result<Self> {
        let visit = access::competition(app, Some(caller), id).await?;
        if !(or_self && caller.id == user_id) {
            visit.organiser()?;
        }
        let found = app.store.user(user_id).await?.zip(app.store.entrant_of(user_id, id).await?);
        let (user, entrant_id) =
            found.ok_or_else(|| Problem::not_found(format!("competition {id} has no member {user_id}")))?;
        Ok(Self { visit, user, entrant_id })
    }

    fn require_student(&self) -> Result<()> {
        let refusal = || Problem::conflict("this member is not a student, and has an account of their own");
        self.user.classroom_id.map(drop).ok_or_else(refusal)
    }

    /// Logs what an organiser did, and tells the pages.
    async fn record(&self, app: &App, action: &'static str) -> Result<()> {
        let id = self.visit.competition.id;
        if let Ok(organiser) = self.visit.organiser() {
            app.store.audit(organiser, action, &format!("user {} in competition {id}", self.user.id)).await?;
        }
        app.changed(id, &[Topic::Entrants, Topic::Leaderboard, Topic::Tournaments]);
        Ok(())
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Nickname {
    nickname: String,
}

/// Renames a student, and answers with their entrant. For the organiser.
#[utoipa::path(patch, path = "/competitions/{id}/members/{user_id}", security(("token" = [])), request_body = Nickname, responses((status = OK, body = EntrantView)))]
pub(super) async fn rename_student(
    State(app): State<App>,
    caller: User,
    Path((id, user_id)): Path<(i64, i64)>,
    JsonBody(body): JsonBody<Nickname>,
) -> Result<Json<EntrantView>> {
    let student = Subject::find(&app, &caller, (id, user_id), false).await?;
    student.require_student()?;
    let nickname: Name = body.nickname.parse().map_err(Problem::invalid)?;
    let is_free = app.store.entrant_named(id, &nickname).await?.is_none_or(|other| other == student.entrant_id);
    if !(is_free && app.store.rename_student(&student.user, &nickname).await?) {
        return Err(Problem::conflict(format!("the nickname {nickname} is taken")));
    }
    app.store.rename_namesakes(user_id, &nickname).await?;
    student.record(&app, "student.rename").await?;
    EntrantView::find(&app, Some(&caller), student.entrant_id).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(super) struct NewPersonalCode {
    /// Shown only this once.
    personal_code: String,
}

/// Logs a student out everywhere, and gives them a new personal code. For the organiser.
#[utoipa::path(post, path = "/competitions/{id}/members/{user_id}/code", security(("token" = [])), responses((status = CREATED, body = NewPersonalCode)))]
pub(super) async fn reset_student(
    State(app): State<App>,
    caller: User,
    Path((id, user_id)): Path<(i64, i64)>,
) -> Result<(StatusCode, Json<NewPersonalCode>)> {
    let student = Subject::find(&app, &caller, (id, user_id), false).await?;
    student.require_student()?;
    let personal_code = app.store.reset_student(&student.user).await?.to_string();
    student.record(&app, "student.reset").await?;
    Ok((StatusCode::CREATED, Json(NewPersonalCode { personal_code })))
}

/// Takes a person out of a competition. A student's account is deleted with that. For the organiser.
#[utoipa::path(delete, path = "/competitions/{id}/members/{user_id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(super) async fn remove_member(
    State(app): State<App>,
    caller: User,
    Path((id, user_id)): Path<(i64, i64)>,
) -> Result<StatusCode> {
    let member = Subject::find(&app, &caller, (id, user_id), false).await?;
    if member.user.classroom_id.is_some() {
        crate::erasure::erase_account(&app, &member.user).await?;
    }
    app.store.remove_member(id, user_id).await?;
    member.record(&app, "member.remove").await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TeamChoice {
    /// That of the team to join, or null to leave a team and enter alone.
    team_code: Option<String>,
}

/// Moves a person into a team or out of one, and answers with their entrant. For themselves and the organiser.
#[utoipa::path(put, path = "/competitions/{id}/members/{user_id}/team", security(("token" = [])), request_body = TeamChoice, responses((status = OK, body = EntrantView)))]
pub(super) async fn choose_team(
    State(app): State<App>,
    caller: User,
    Path((id, user_id)): Path<(i64, i64)>,
    JsonBody(choice): JsonBody<TeamChoice>,
) -> Result<Json<EntrantView>> {
    let member = Subject::find(&app, &caller, (id, user_id), true).await?;
    let (visit, present) = access::entrant(&app, Some(&caller), member.entrant_id).await?;
    visit.agent_of(&present)?;
    access::require_open(&visit.competition, "change teams")?;
    let entrant_id = match choice.team_code {
        Some(code) => join_team(&app, &member, &Code::typed(&code)).await?,
        None if present.members.len() == 1 => present.id,
        None => app.store.enter_alone(id, &member.user).await?,
    };
    member.record(&app, "member.move").await?;
    EntrantView::find(&app, Some(&caller), entrant_id).await.map(Json)
}

async fn join_team(app: &App, member: &Subject, code: &Code) -> Result<i64> {
    let competition = &member.visit.competition;
    let team = match app.store.team_with_code(competition.id, code).await? {
        Some(id) => app.store.entrant(id).await?.filter(|team| team.status == EntrantStatus::Active),
        None => None,
    };
    let team = team.ok_or_else(|| Problem::not_found("no team in this competition has that code"))?;
    if team.id != member.entrant_id && !app.store.join_team(competition.id, member.user.id, team.id).await? {
        let most = competition.charter.max_members;
        return Err(Problem::conflict(format!("that team is full, since the limit is {most}")));
    }
    Ok(team.id)
}
