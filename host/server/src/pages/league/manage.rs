use askama::Template;
use axum::extract::{Path, Query, State};

use super::LISTED;
use super::form::PlanFields;
use crate::access::{self, Visit};
use crate::api::{EntrantView, Page, Paging};
use crate::app::App;
use crate::pages::{Rendered, parts, render};
use crate::store::{Flag, Member, Tournament, TournamentPlan, User};

/// The organiser's panel.
#[derive(Template)]
#[template(path = "league/manage.html")]
struct ManagePage {
    user: Option<User>,
    visit: Visit,
    entrants: Page<EntrantView>,
    flags: Vec<Flag>,
    tournaments: Vec<Tournament>,
    plan: PlanFields,
}

impl EntrantView {
    /// Its only member, if it goes by their name. The two then share one line of the roster.
    fn namesake(&self) -> Option<&Member> {
        self.entrant.members.first().filter(|first| self.entrant.members.len() == 1 && first.name == self.entrant.name)
    }
}

pub(crate) async fn manage(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Rendered {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    visit.organiser()?;
    let entrants = EntrantView::all(&app, &visit, app.store.entrants(id, paging.window()?).await?).await?;
    render(&ManagePage {
        entrants: paging.page(entrants, |view| view.entrant.id),
        flags: app.store.flags(id, LISTED).await?,
        tournaments: app.store.tournaments(id, LISTED).await?,
        plan: PlanFields::of(TournamentPlan::default(), Some(visit.competition.terms.seating())),
        user,
        visit,
    })
}
