//! The pages that start a game by hand, and that play or watch one.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use fuelpit_catalog::Setting;
use fuelpit_core::json::as_typed;
use serde::Deserialize;

use super::parts::{self, GameChoice};
use super::{Rendered, render};
use crate::access;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Bot, Competition, User};
use crate::tables::{Occupant, Table};

#[derive(Deserialize)]
pub(crate) struct Choice {
    game: Option<String>,
    /// Plays under this competition's settings and rules.
    competition_id: Option<i64>,
    /// The first opponent.
    bot: Option<i64>,
}

#[derive(Template)]
#[template(path = "live/play.html")]
struct PlayPage {
    user: Option<User>,
    games: Vec<GameChoice>,
    game: GameChoice,
    competition: Option<Competition>,
    bots: Vec<Bot>,
    opponent_id: Option<i64>,
    /// Those that name a map or a level, which players change most, and then the rest.
    settings: (Vec<Setting>, Vec<Setting>),
    tables: Vec<Arc<Table>>,
}

impl PlayPage {
    fn is_opponent(&self, seat: &usize, bot: &Bot) -> bool {
        *seat == 1 && self.opponent_id == Some(bot.id)
    }

    fn is_seated(&self, table: &Table) -> bool {
        table.seat_of(self.user.as_ref()).is_some()
    }
}

pub(crate) async fn play(State(app): State<App>, user: Option<User>, Query(choice): Query<Choice>) -> Rendered {
    let viewer = user.as_ref();
    let competition = match choice.competition_id {
        Some(id) => Some(access::competition(&app, viewer, id).await?.competition),
        None => None,
    };
    let opponent = match choice.bot {
        Some(id) => Some(access::bot(&app, viewer, id).await?),
        None => None,
    };
    let games = GameChoice::all();
    let entry = match (&competition, opponent.as_ref().map(|bot| &bot.game).or(choice.game.as_ref())) {
        (Some(competition), _) => competition.terms.entry,
        (None, Some(name)) => fuelpit_catalog::find(name).map_err(Problem::not_found)?,
        (None, None) => games[0].entry,
    };
    let mut bots = parts::newest_bots(&app, viewer, Some(entry.name()), None).await?;
    bots.extend(opponent.filter(|opponent| bots.iter().all(|bot| bot.id != opponent.id)));

    let mut tables = access::tables(&app, viewer).await?;
    tables.sort_by_key(|table| table.seat_of(viewer).is_none());
    let settings = entry.describe().settings.into_iter().filter(|setting| !setting.key.starts_with("fuel."));
    let settings = settings.partition(|setting| setting.takes_file);
    let (game, opponent_id) = (GameChoice::of(entry), choice.bot);
    render(&PlayPage { user, games, game, competition, bots, opponent_id, settings, tables })
}

#[derive(Deserialize)]
pub(crate) struct Invitation {
    key: Option<String>,
}

#[derive(Template)]
#[template(path = "live/table.html")]
struct TablePage {
    user: Option<User>,
    table: Arc<Table>,
    /// To pass on.
    invitation: Option<String>,
    /// With which the visitor can take a seat.
    key: Option<String>,
}

/// Once the game has ended, it leads to the replay.
pub(crate) async fn table(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<String>,
    Query(Invitation { key }): Query<Invitation>,
) -> Result<Response> {
    let viewer = user.as_ref();
    let table = match access::table(&app, viewer, &id).await {
        Ok(table) => table,
        Err(missing) => {
            let id = app.store.match_of_table(&id).await?.ok_or(missing)?;
            return Ok(Redirect::to(&format!("/matches/{id}")).into_response());
        }
    };
    let key = key.filter(|_| table.has_vacancy() && table.seat_of(viewer).is_none());
    Ok(render(&TablePage { invitation: table.invitation(viewer), user, table, key })?.into_response())
}

impl Table {
    fn headline(&self) -> String {
        parts::headline(&self.seats().iter().map(Occupant::name).collect::<Vec<_>>())
    }
}

fn usual_value(setting: &Setting) -> String {
    if setting.default.is_null() { String::new() } else { as_typed(&setting.default) }
}
