use askama::Template;
use axum::extract::{Path, State};
use axum::response::IntoResponse;
use fuelpit_catalog::Setting;

use super::docs::Doc;
use super::parts::{self, GameChoice};
use super::{Rendered, render};
use crate::api::attachment;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Bot, Match, MatchFilter, User, Window};

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    user: Option<User>,
    game: GameChoice,
    rules: Doc,
    settings: Vec<Setting>,
    bots: Vec<Bot>,
    matches: Vec<Match>,
}

pub(crate) async fn game(State(app): State<App>, user: Option<User>, Path(name): Path<String>) -> Rendered {
    let entry = fuelpit_catalog::find(&name).map_err(Problem::not_found)?;
    let filter = MatchFilter { viewer: user.as_ref(), game: Some(entry.name()), ..MatchFilter::default() };
    render(&GamePage {
        game: GameChoice::of(entry),
        rules: Doc::open(&format!("games/{}.md", entry.name()))?,
        settings: entry.describe().settings,
        bots: parts::newest_bots(&app, user.as_ref(), Some(entry.name()), None).await?,
        matches: app.store.matches(filter, Window::newest(4)).await?,
        user,
    })
}

/// `starter.wasm` is `@starter`, for trying the arena before writing a bot, and `starter.py` is one to start from.
pub(crate) async fn house_bot_file(Path((game, file)): Path<(String, String)>) -> Result<impl IntoResponse> {
    let game = fuelpit_catalog::find(&game).map_err(Problem::not_found)?;
    if let ("starter.py", Some(source)) = (&file[..], fuelpit_assets::file(&format!("starters/{}.py", game.name()))) {
        return Ok((attachment(&file), source));
    }
    let name = format!("@{}", file.trim_end_matches(".wasm"));
    let bot = fuelpit_assets::house_bot(game.name(), &name).map_err(Problem::not_found)?;
    Ok((attachment(&format!("{}.wasm", &bot.name[1..])), bot.wasm))
}
