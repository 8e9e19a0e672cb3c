use axum::Json;
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::body::JsonBody;
use super::{Page, Paging};
use crate::access::{self, Visit, forbidden};
use crate::app::App;
use crate::live::Topic;
use crate::name::Name;
use crate::news::News;
use crate::problem::{Problem, Result};
use crate::scheduler;
use crate::store::{Entrant, EntrantStatus, NextMatch, User};

/// A thousand entrants may all have submitted the starter bot.
const MOST_TWINS: usize = 20;

/// An entrant as the caller sees it.
#[derive(Serialize, ToSchema)]
pub(crate) struct EntrantView {
    #[serde(flatten)]
    pub(crate) entrant: Entrant,
    /// What others give to join this team. Only its members and the organiser get it.
    pub(crate) team_code: Option<String>,
    /// Up to 20 others whose present bot is a copy of this one's. Only the organiser gets them.
    pub(crate) identical_to: Vec<EntrantName>,
    /// Null if none is queued, and in lists.
    pub(crate) next_match: Option<NextMatch>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct EntrantName {
    pub(crate) id: i64,
    pub(crate) name: String,
}

impl EntrantView {
    pub(crate) async fn find(app: &App, user: Option<&User>, id: i64) -> Result<Self> {
        let (visit, entrant) = access::entrant(app, user, id).await?;
        let view = Self::new(&visit, &copies(app, &visit).await?, entrant);
        Ok(Self { next_match: app.store.next_match(id).await?, ..view })
    }

    pub(crate) async fn all(app: &App, visit: &Visit, entrants: Vec<Entrant>) -> Result<Vec<Self>> {
        let copies = copies(app, visit).await?;
        Ok(entrants.into_iter().map(|entrant| Self::new(visit, &copies, entrant)).collect())
    }

    fn new(visit: &Visit, copies: &[Vec<(i64, String)>], entrant: Entrant) -> Self {
        let group = copies.iter().filter(|group| group.iter().any(|(id, _)| *id == entrant.id));
        let twins = group.flatten().filter(|(id, _)| *id != entrant.id).take(MOST_TWINS);
        let takes_members = visit.speaks_for(&entrant) && visit.competition.charter.max_members > 1;
        Self {
            team_code: takes_members.then(|| entrant.team_code.to_string()),
            identical_to: twins.map(|(id, name)| EntrantName { id: *id, name: name.clone() }).collect(),
            next_match: None,
            entrant,
        }
    }
}

async fn copies(app: &App, visit: &Visit) -> Result<Vec<Vec<(i64, String)>>> {
    Ok(if visit.is_organiser { app.store.identical_submissions(visit.competition.id).await? } else { Vec::new() })
}

/// A competition's entrants, whatever their status.
#[utoipa::path(get, path = "/competitions/{id}/entrants", params(Paging), responses((status = OK, body = Page<EntrantView>)))]
pub(super) async fn list_entrants(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<EntrantView>>> {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    let entrants = EntrantView::all(&app, &visit, app.store.entrants(id, paging.window()?).await?).await?;
    Ok(Json(paging.page(entrants, |view| view.entrant.id)))
}

/// One entrant, with the queue position of its next match.
#[utoipa::path(get, path = "/entrants/{id}", responses((status = OK, body = EntrantView)))]
pub(super) async fn show_entrant(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Json<EntrantView>> {
    EntrantView::find(&app, user.as_ref(), id).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EntrantChange {
    name: Option<String>,
    /// Only the organiser can disqualify, or undo that.
    status: Option<EntrantStatus>,
}

/// Renames, withdraws, disqualifies or restores an entrant. The ratings are recomputed before the answer.
#[utoipa::path(patch, path = "/entrants/{id}", security(("token" = [])), request_body = EntrantChange, responses((status = OK, body = EntrantView)))]
pub(super) async fn change_entrant(
    State(app): State<App>,
    user: User,
    Path(id): Path<i64>,
    JsonBody(change): JsonBody<EntrantChange>,
) -> Result<Json<EntrantView>> {
    let (visit, entrant) = access::entrant(&app, Some(&user), id).await?;
    visit.agent_of(&entrant)?;
    let status = change.status.filter(|&status| status != entrant.status);
    if let Some(status) = status {
        check_status(&visit, &entrant, status)?;
    }
    if let Some(name) = change.name {
        app.store.rename_entrant(id, &check_name(&app, &visit, &entrant, &name).await?).await?;
        audit(&app, &visit, "entrant.rename", id).await?;
    }
    if let Some(status) = status {
        app.store.set_entrant_status(id, status).await?;
        let action = match status {
            EntrantStatus::Active => "entrant.restore",
            EntrantStatus::Withdrawn => "entrant.withdraw",
            EntrantStatus::Disqualified => "entrant.disqualify",
        };
        audit(&app, &visit, action, id).await?;
    }
    app.changed(entrant.competition_id, &[Topic::Entrants, Topic::Leaderboard, Topic::Tournaments]);
    if status.is_some_and(|status| [status, entrant.status].contains(&EntrantStatus::Disqualified)) {
        scheduler::refit(&app, entrant.competition_id).await?;
        // Another server may be about to save an older fit.
        app.tell(News::Fit(entrant.competition_id));
    }
    EntrantView::find(&app, Some(&user), id).await.map(Json)
}

/// Only what an organiser does is logged.
pub(super) async fn audit(app: &App, visit: &Visit, action: &'static str, entrant_id: i64) -> Result<()> {
    if let Ok(organiser) = visit.organiser() {
        let subject = format!("entrant {entrant_id} in competition {}", visit.competition.id);
        app.store.audit(organiser, action, &subject).await?;
    }
    Ok(())
}

fn check_status(visit: &Visit, entrant: &Entrant, status: EntrantStatus) -> Result<()> {
    match status {
        EntrantStatus::Disqualified => visit.organiser().map(drop),
        EntrantStatus::Active if entrant.members.is_empty() => {
            Err(Problem::conflict("an entrant without members cannot be active"))
        }
        _ if visit.is_organiser => Ok(()),
        _ => access::require_open(&visit.competition, "withdraw or return; ask the organiser"),
    }
}

async fn check_name(app: &App, visit: &Visit, entrant: &Entrant, name: &str) -> Result<Name> {
    if !visit.is_organiser {
        // Otherwise a student could undo the teacher's renaming.
        if matches!(&entrant.members[..], [only] if only.is_student) {
            return Err(forbidden("only a team can choose its own name; your teacher can change your nickname"));
        }
        access::require_open(&visit.competition, "change your name")?;
    }
    let name: Name = name.parse().map_err(Problem::invalid)?;
    match app.store.entrant_named(entrant.competition_id, &name).await? {
        Some(other) if other != entrant.id => Err(Problem::conflict(format!("the name {name} is taken"))),
        _ => Ok(name),
    }
}
