use axum::Json;
use fuelpit_catalog::Entry;
use serde::Serialize;
use utoipa::ToSchema;

use super::Page;
use crate::problem::{Problem, Result};

#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    name: &'static str,
    rules: &'static str,
    title: &'static str,
    summary: &'static str,
    min_seats: usize,
    max_seats: usize,
    house_bots: Vec<&'static str>,
}

impl From<&Entry> for GameSummary {
    fn from(game: &Entry) -> Self {
        Self {
            name: game.name(),
            rules: game.rules.as_str(),
            title: game.title,
            summary: game.summary,
            min_seats: *game.seats.start(),
            max_seats: *game.seats.end(),
            house_bots: fuelpit_assets::house_bots(game.name()).iter().map(|bot| bot.name).collect(),
        }
    }
}

/// The games that this arena plays.
#[utoipa::path(get, path = "/games", responses((status = OK, body = Page<GameSummary>)))]
pub(super) async fn list_games() -> Json<Page<GameSummary>> {
    Json(Page { items: fuelpit_catalog::games().map(GameSummary::from).collect(), next: None })
}

/// The game that a list's `game` filter names.
pub(super) fn named(filter: Option<&str>) -> Result<Option<&'static str>> {
    filter.map(|name| fuelpit_catalog::find(name).map(Entry::name)).transpose().map_err(Problem::invalid)
}
