use askama::Template;
use axum::extract::{Path, Query, State};

use crate::access::{self, Visit};
use crate::api::{Page, Paging};
use crate::app::App;
use crate::pages::{Rendered, parts, render};
use crate::store::{Competition, Match, MatchFilter, User};

#[derive(Template)]
#[template(path = "league/list.html")]
struct ListPage {
    user: Option<User>,
    may_create: bool,
    page: Page<Competition>,
}

pub(crate) async fn competitions(State(app): State<App>, user: Option<User>, Query(paging): Query<Paging>) -> Rendered {
    let page = paging.page(app.store.competitions(user.as_ref(), paging.window()?).await?, |found| found.id);
    render(&ListPage { may_create: user.as_ref().is_some_and(access::may_create_competitions), user, page })
}

#[derive(Template)]
#[template(path = "league/matches.html")]
struct MatchesPage {
    user: Option<User>,
    visit: Visit,
    page: Page<Match>,
}

pub(crate) async fn matches(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Rendered {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    let filter = MatchFilter { viewer: user.as_ref(), competition_id: Some(id), ..MatchFilter::default() };
    let page = paging.page(app.store.matches(filter, paging.window()?).await?, |found| found.id);
    render(&MatchesPage { user, visit, page })
}
