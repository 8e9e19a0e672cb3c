//! Finds and lists matches.

use super::queue::POSITION;
use super::sql::{FromRow, Query, query};
use super::visibility::push_visible;
use super::{Match, MatchSeat, Store, StoreError, User, Window};

#[derive(Clone, Copy, Default)]
pub(crate) struct MatchFilter<'a> {
    /// Only the matches that this user, or else a stranger, may see.
    pub(crate) viewer: Option<&'a User>,
    pub(crate) game: Option<&'a str>,
    pub(crate) bot_id: Option<i64>,
    pub(crate) competition_id: Option<i64>,
    pub(crate) tournament_id: Option<i64>,
    /// Only this entrant's rated matches.
    pub(crate) entrant_id: Option<i64>,
    /// Only the house matches that a new arena plays by itself, or only the others.
    pub(crate) is_showcase: Option<bool>,
}

const SETTINGS: &str = "coalesce((SELECT terms.settings FROM terms WHERE terms.id = terms_id), settings)";

/// `settings` is the expression for that column.
fn select_with(settings: &str) -> Query {
    query(format!(
        "SELECT id, status, competition_id, bout_id, tournament_id, sealed, game, rules, result, error, created_at, seed,
             replay_hash, stopped, run_by, terms_id, {settings} AS settings,
             CASE WHEN status = 'queued' THEN {POSITION} END AS queue_position
         FROM matches WHERE id "
    ))
}

impl Store {
    pub(crate) async fn find_match(&self, id: i64) -> Result<Option<Match>, StoreError> {
        let mut select = select_with(SETTINGS);
        select.push("= ").push_bind(id);
        Ok(self.with_seats(select).await?.pop())
    }

    /// In the order of the queue.
    pub(crate) async fn find_matches(&self, ids: Vec<i64>) -> Result<Vec<Match>, StoreError> {
        let mut select = select_with(SETTINGS);
        select.push_in(ids).push(" ORDER BY turn, id");
        self.with_seats(select).await
    }

    pub(crate) async fn matches(&self, filter: MatchFilter<'_>, window: Window) -> Result<Vec<Match>, StoreError> {
        let mut select = select_with("NULL");
        select.push("IN (SELECT id FROM matches WHERE run_by IS NULL AND id < ").push_bind(window.before).push(" AND ");
        push_visible(&mut select, "competition_id", filter.viewer);
        if let Some(game) = filter.game {
            select.push(" AND game = ").push_bind(game);
        }
        for (column, id) in [("competition_id", filter.competition_id), ("tournament_id", filter.tournament_id)] {
            if let Some(id) = id {
                select.push(format_args!(" AND {column} = ")).push_bind(id);
            }
        }
        for (column, id) in [("bot_id", filter.bot_id), ("entrant_id", filter.entrant_id)] {
            if let Some(id) = id {
                select.push(format_args!(" AND id IN (SELECT match_id FROM seats WHERE {column} = "));
                select.push_bind(id).push(")");
            }
        }
        if let Some(is_showcase) = filter.is_showcase {
            select.push(if is_showcase { " AND" } else { " AND NOT" });
            select.push(" (competition_id IS NULL AND creator_id IS NULL)");
        }
        select.push(" ORDER BY id DESC LIMIT ").push_bind(window.limit).push(") ORDER BY id DESC");
        self.with_seats(select).await
    }

    async fn with_seats(&self, select: Query) -> Result<Vec<Match>, StoreError> {
        let rows = select.rows(&self.database).await?;
        let mut matches = rows.iter().map(Match::from_row).collect::<Result<Vec<_>, _>>()?;
        let mut seats = query(
            "SELECT match_id, bot_id, coalesce(entrants.name, nullif(seats.name, ''), people.name, '') AS name, version,
                 users.name AS owner, user_id, entrant_id, coalesce(file_hash, draft_hash) AS file_hash
             FROM seats LEFT JOIN bots ON bots.id = bot_id LEFT JOIN users ON users.id = owner_id
             LEFT JOIN users AS people ON people.id = user_id
             LEFT JOIN entrants ON entrants.id = entrant_id WHERE match_id",
        );
        seats.push_in(matches.iter().map(|found| found.id));
        for row in seats.push(" ORDER BY seat").rows(&self.database).await? {
            let match_id: i64 = row.get("match_id")?;
            if let Some(found) = matches.iter_mut().find(|found| found.id == match_id) {
                found.bots.push(MatchSeat::from_row(&row)?);
            }
        }
        for (found, row) in matches.iter_mut().zip(&rows) {
            if let Some(result) = row.json("result")? {
                found.show(result);
            }
        }
        Ok(matches)
    }
}
