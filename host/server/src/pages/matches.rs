use askama::Template;
use axum::extract::{Path, Query, State};
use fuelpit_core::settings::{Changes, flatten};
use fuelpit_core::text::abbreviated;

use super::{Rendered, parts, render};
use crate::api::{Page, Paging, match_for};
use crate::app::App;
use crate::store::{Match, MatchFilter, Status, User};

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage {
    user: Option<User>,
    shown: Match,
    /// With dotted keys.
    settings: Changes,
}

pub(crate) async fn watch(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let shown = match_for(&app, user.as_ref(), id).await?;
    render(&MatchPage { user, settings: flatten(&shown.settings), shown })
}

#[derive(Template)]
#[template(path = "matches.html")]
struct MatchListPage {
    user: Option<User>,
    page: Page<Match>,
}

pub(crate) async fn match_list(State(app): State<App>, user: Option<User>, Query(paging): Query<Paging>) -> Rendered {
    let matches = app.store.matches(MatchFilter::default(), paging.window()?).await?;
    render(&MatchListPage { user, page: paging.page(matches, |found| found.id) })
}
