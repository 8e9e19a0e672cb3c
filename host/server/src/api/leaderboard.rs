//! The ladder's standings, and each entrant's past on it.

use std::collections::{BTreeMap, HashMap};

use axum::Json;
use axum::extract::{Path, Query, State};
use fuelpit_league::Player;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Page, Paging};
use crate::access::{self, Visit};
use crate::app::App;
use crate::problem::Result;
use crate::store::{Entrant, EntrantStatus, RatingPoint, Record, User};

#[derive(Serialize, ToSchema)]
pub(crate) struct LeaderboardRow {
    #[serde(flatten)]
    pub(crate) entrant: Entrant,
    /// The Elo of its present bot over time, oldest first.
    pub(crate) trend: Vec<f64>,
}

/// An entrant's record against another, through all the versions of both.
#[derive(Serialize, ToSchema)]
pub(crate) struct Opponent {
    pub(crate) entrant_id: i64,
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) record: Record,
}

/// The active entrants, the best first.
#[utoipa::path(get, path = "/competitions/{id}/leaderboard", params(Paging), responses((status = OK, body = Page<LeaderboardRow>)))]
pub(super) async fn show_leaderboard(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<LeaderboardRow>>> {
    leaderboard(&app, &access::competition(&app, user.as_ref(), id).await?, paging).await.map(Json)
}

pub(crate) async fn leaderboard(app: &App, visit: &Visit, paging: Paging) -> Result<Page<LeaderboardRow>> {
    let entrants = app.store.leaderboard(visit.competition.id, paging.skip(), paging.window()?.limit).await?;
    let points = app.store.trends(entrants.iter().filter_map(|entrant| entrant.player_id).collect()).await?;
    let row = |entrant: Entrant| {
        let own = points.iter().filter(|(player_id, _)| Some(*player_id) == entrant.player_id);
        LeaderboardRow { trend: own.map(|(_, elo)| elo.round()).collect(), entrant }
    };
    Ok(paging.ranked_page(entrants.into_iter().map(row).collect()))
}

/// An entrant's last 1,000 recorded ratings, through all its versions, oldest first and in one page.
#[utoipa::path(get, path = "/entrants/{id}/history", responses((status = OK, body = Page<RatingPoint>)))]
pub(super) async fn show_history(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Json<Page<RatingPoint>>> {
    access::entrant(&app, user.as_ref(), id).await?;
    Ok(Json(Page { items: app.store.rating_history(id).await?, next: None }))
}

/// An entrant's head-to-head records on the ladder, the most played first.
#[utoipa::path(get, path = "/entrants/{id}/opponents", params(Paging), responses((status = OK, body = Page<Opponent>)))]
pub(super) async fn list_opponents(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Opponent>>> {
    let (visit, entrant) = access::entrant(&app, user.as_ref(), id).await?;
    let limit = paging.window()?.limit as usize;
    let rest = opponents(&app, &visit, &entrant).await?.into_iter().skip(paging.skip() as usize);
    Ok(Json(paging.ranked_page(rest.take(limit).collect())))
}

/// Without those that have been disqualified.
pub(crate) async fn opponents(app: &App, visit: &Visit, entrant: &Entrant) -> Result<Vec<Opponent>> {
    let bouts = app.store.bout_results_of(visit.competition.terms_id, entrant.id).await?;
    let players = app.store.players(entrant.competition_id).await?;
    let players: HashMap<_, _> = players.iter().map(|player| (player.id as Player, player)).collect();

    let mut records = BTreeMap::<_, Record>::new();
    for bout in &bouts {
        let seated = bout.players.iter().enumerate().filter_map(|(place, id)| Some((place, *players.get(id)?)));
        let (own, others): (Vec<_>, Vec<_>) = seated.partition(|(_, player)| player.entrant_id == entrant.id);
        let Some(&(own_place, _)) = own.first() else { continue };
        for (place, other) in others.into_iter().filter(|(_, other)| other.status != EntrantStatus::Disqualified) {
            let record = records.entry((other.entrant_id, &other.entrant)).or_default();
            bout.ranks.iter().for_each(|ranks| record.add(ranks[own_place], ranks[place]));
        }
    }
    let mut opponents: Vec<_> = records
        .into_iter()
        .map(|((entrant_id, name), record)| Opponent { entrant_id, name: name.clone(), record })
        .collect();
    opponents.sort_by_key(|opponent| std::cmp::Reverse(opponent.record.games()));
    Ok(opponents)
}
