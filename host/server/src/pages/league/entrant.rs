use askama::Template;
use axum::extract::{Path, Query, State};

use super::LISTED;
use super::chart::History;
use crate::access::{self, Visit};
use crate::api::{Opponent, Page, Paging, opponents};
use crate::app::App;
use crate::pages::{Rendered, parts, render};
use crate::store::{Entrant, EntrantStatus, Match, MatchFilter, Submission, User};

#[derive(Template)]
#[template(path = "league/entrant.html")]
struct EntrantPage {
    user: Option<User>,
    visit: Visit,
    entrant: Entrant,
    history: History,
    opponents: Vec<Opponent>,
    submissions: Vec<Submission>,
    page: Page<Match>,
}

impl EntrantPage {
    fn may_change(&self) -> bool {
        self.visit.competition.is_open() && self.visit.agent_of(&self.entrant).is_ok()
    }

    fn may_roll_back_to(&self, submission: &Submission) -> bool {
        let is_entered = self.entrant.bot.as_ref().is_some_and(|bot| bot.id == submission.bot.id);
        self.may_change() && self.entrant.status == EntrantStatus::Active && !is_entered
    }
}

pub(crate) async fn entrant(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Rendered {
    let (visit, entrant) = access::entrant(&app, user.as_ref(), id).await?;
    let filter = MatchFilter { viewer: user.as_ref(), entrant_id: Some(id), ..MatchFilter::default() };
    let page = paging.page(app.store.matches(filter, paging.window()?).await?, |found| found.id);
    let submissions = app.store.submissions(id, LISTED).await?;
    let history = History::of(&app.store.rating_history(id).await?, &submissions);
    let opponents = opponents(&app, &visit, &entrant).await?;
    render(&EntrantPage { user, visit, entrant, history, opponents, submissions, page })
}
