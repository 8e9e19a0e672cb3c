use askama::Template;
use axum::extract::{Path, Query, State};
use fuelpit_core::json::as_typed;
use fuelpit_core::settings::flatten;
use fuelpit_core::text::abbreviated;
use serde_json::Value;

use super::{Rendered, parts, render};
use crate::api::{Page, Paging, match_for};
use crate::app::App;
use crate::store::{Match, MatchFilter, Status, User};

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage {
    user: Option<User>,
    shown: Match,
    /// Each as `KEY=VALUE`.
    settings: Vec<String>,
}

pub(crate) async fn watch(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let shown = match_for(&app, user.as_ref(), id).await?;
    let describe = |(key, value): (String, Value)| match value {
        Value::String(text) if text.len() > 40 || text.contains('\n') => format!("{key}=(a file)"),
        other => format!("{key}={}", as_typed(&other)),
    };
    let settings = shown.settings.iter().flat_map(flatten).map(describe).collect();
    render(&MatchPage { user, settings, shown })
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
