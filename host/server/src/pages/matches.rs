use askama::Template;
use axum::extract::{Path, Query, State};
use fuelpit_core::settings::flatten;
use fuelpit_core::text::abbreviated;
use serde_json::Value;

use super::{Rendered, parts, render};
use crate::access;
use crate::api::{Page, Paging, match_for};
use crate::app::App;
use crate::store::{Match, MatchFilter, Status, User};

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage {
    user: Option<User>,
    shown: Match,
    may_watch: bool,
    /// Whether a visitor who is not logged in may watch it.
    is_public: bool,
    /// Each as `KEY=VALUE`.
    settings: Vec<String>,
}

pub(crate) async fn watch(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let shown = match_for(&app, user.as_ref(), id).await?;
    let may_watch = !shown.sealed || access::find_match(&app, user.as_ref(), id).await?.1;
    let is_public = access::find_match(&app, None, id).await.is_ok_and(|(_, may_watch)| may_watch);
    let describe = |(key, value): (String, Value)| {
        format!("{key}={}", parts::short_setting(&value).as_deref().unwrap_or("(a file)"))
    };
    let settings = shown.settings.iter().flat_map(flatten).map(describe).collect();
    render(&MatchPage { user, settings, shown, may_watch, is_public })
}

#[derive(Template)]
#[template(path = "matches.html")]
struct MatchListPage {
    user: Option<User>,
    page: Page<Match>,
}

pub(crate) async fn match_list(State(app): State<App>, user: Option<User>, Query(paging): Query<Paging>) -> Rendered {
    let matches =
        app.store.matches(MatchFilter { viewer: user.as_ref(), ..MatchFilter::default() }, paging.window()?).await?;
    render(&MatchListPage { user, page: paging.page(matches, |found| found.id) })
}
