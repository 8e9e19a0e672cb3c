//! The HTML pages, from the templates in `www/templates`. They only read; their scripts make changes through the API.

mod account;
pub(crate) mod admin;
mod bot;
mod docs;
mod game;
mod home;
pub(crate) mod league;
mod live;
mod matches;
mod parts;
mod sharing;
mod studio;
mod workbench;

use askama::Template;
use axum::response::Html;

pub(crate) use self::account::{account, reset, welcome};
pub(crate) use self::bot::{bot, upload};
pub(crate) use self::docs::doc;
pub(crate) use self::game::{game, house_bot_file};
pub(crate) use self::home::home;
pub(crate) use self::live::{play, table};
pub(crate) use self::matches::{match_list, watch};
pub(crate) use self::sharing::{embed, open_replay};
pub(crate) use self::studio::studio;
pub(crate) use self::workbench::workbench;
use crate::problem::{Problem, Result};

pub(crate) type Rendered = Result<Html<String>>;

pub(crate) fn render(page: &impl Template) -> Rendered {
    page.render().map(Html).map_err(Problem::internal)
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    problem: &'a Problem,
}

pub(crate) fn error(problem: &Problem) -> Html<String> {
    render(&ErrorPage { problem }).unwrap_or_else(|_| Html(problem.title.to_owned()))
}
