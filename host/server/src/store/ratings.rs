//! What the last fit found, and a thinned history of what earlier ones did.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::{FromRow, Row, Transaction, query, to_json};
use super::{EntrantStatus, Store, StoreError, now};

/// A version's history gains this many points each time that its bouts double.
const POINTS_PER_DOUBLING: f64 = 4.0;
const MOST_POINTS: u32 = 1000;

/// Against each opponent in each match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Record {
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl Record {
    pub(crate) fn add(&mut self, rank: u32, against: u32) {
        match rank.cmp(&against) {
            Ordering::Less => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Greater => self.losses += 1,
        }
    }

    pub(crate) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct SeatRecord {
    #[serde(flatten)]
    pub(crate) record: Record,
    /// From 0 to 1, with a draw as half a win. Every seat of a fair game has 0.5.
    pub(crate) win_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    /// The ends of the 95% interval.
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) bouts: u32,
    #[serde(flatten)]
    pub(crate) record: Record,
}

impl Rating {
    pub(super) fn read(row: &Row) -> sqlx::Result<Option<Self>> {
        let Some(elo) = row.get("elo")? else { return Ok(None) };
        let record = Record { wins: row.get("wins")?, draws: row.get("draws")?, losses: row.get("losses")? };
        Ok(Some(Self { elo, low: row.get("low")?, high: row.get("high")?, bouts: row.get("bouts")?, record }))
    }
}

/// A rating as it was at one time.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub(crate) struct RatingPoint {
    /// Seconds since 1970.
    pub(crate) at: i64,
    pub(crate) bot_id: i64,
    pub(crate) bouts: u32,
    pub(crate) elo: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// One bot version of one entrant.
pub(crate) struct RatedPlayer {
    pub(crate) id: i64,
    pub(crate) entrant_id: i64,
    pub(crate) entrant: String,
    pub(crate) status: EntrantStatus,
    pub(crate) rating: Option<Rating>,
}

impl FromRow for RatedPlayer {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            entrant_id: row.get("entrant_id")?,
            entrant: row.get("name")?,
            status: row.word("status")?,
            rating: Rating::read(row)?,
        })
    }
}

impl Store {
    /// Oldest first.
    pub(crate) async fn players(&self, competition_id: i64) -> Result<Vec<RatedPlayer>, StoreError> {
        let select = query(
            "SELECT players.*, name, status FROM entrants JOIN players ON entrant_id = entrants.id
             WHERE competition_id = $1 ORDER BY players.id",
        );
        Ok(select.bind(competition_id).all(&self.database).await?)
    }

    /// Keeps each player's new rating, unless the competition has moved on from the terms that it was earned under.
    pub(crate) async fn save_fit(
        &self,
        terms_id: i64,
        ratings: &[(RatedPlayer, Option<Rating>)],
        seats: &[SeatRecord],
    ) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let update = query("UPDATE competitions SET seat_records = $2 WHERE terms_id = $1");
        if update.bind(terms_id).bind(to_json(&seats)).execute(&mut transaction).await? == 0 {
            return Ok(());
        }
        for (player, rating) in ratings {
            if player.rating != *rating {
                save_rating(&mut transaction, player.id, *rating).await?;
            }
            if let Some(rating) = rating.filter(|new| player.rating.is_none_or(|old| old.bouts != new.bouts)) {
                add_point(&mut transaction, player.id, &rating).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    /// Through all its versions, oldest first.
    pub(crate) async fn rating_history(&self, entrant_id: i64) -> Result<Vec<RatingPoint>, StoreError> {
        let select = query(
            "SELECT at, bot_id, history.bouts, history.elo, history.low, history.high
             FROM rating_history AS history JOIN players ON players.id = player_id
             WHERE entrant_id = $1 ORDER BY at DESC, player_id DESC, step DESC LIMIT $2",
        );
        let rows = select.bind(entrant_id).bind(MOST_POINTS).all(&self.database).await?;
        let point = |(at, bot_id, bouts, elo, low, high)| RatingPoint { at, bot_id, bouts, elo, low, high };
        Ok(rows.into_iter().rev().map(point).collect())
    }

    /// The points of these players' histories, as the player and its Elo, oldest first.
    pub(crate) async fn trends(&self, players: Vec<i64>) -> Result<Vec<(i64, f64)>, StoreError> {
        let mut select = query("SELECT player_id, elo FROM rating_history WHERE player_id");
        select.push_in(players);
        Ok(select.push(" ORDER BY player_id, step").all(&self.database).await?)
    }
}

async fn save_rating(transaction: &mut Transaction, player_id: i64, rating: Option<Rating>) -> sqlx::Result<()> {
    let update = query(
        "UPDATE players SET elo = $2, low = $3, high = $4, bouts = $5, wins = $6, draws = $7, losses = $8 WHERE id = $1",
    );
    let (bouts, record) = rating.map(|rating| (rating.bouts, rating.record)).unwrap_or_default();
    let update = update.bind(player_id).bind(rating.map(|rating| rating.elo));
    let update = update.bind(rating.map(|rating| rating.low)).bind(rating.map(|rating| rating.high)).bind(bouts);
    update.bind(record.wins).bind(record.draws).bind(record.losses).execute(transaction).await.map(drop)
}

/// It replaces any at its own step or a later one, which a disqualification can leave.
async fn add_point(transaction: &mut Transaction, player_id: i64, rating: &Rating) -> sqlx::Result<()> {
    let step = (POINTS_PER_DOUBLING * f64::from(rating.bouts).log2()) as i64;
    let delete = query("DELETE FROM rating_history WHERE player_id = $1 AND step >= $2");
    delete.bind(player_id).bind(step).execute(&mut *transaction).await?;
    let insert = query(
        "INSERT INTO rating_history (player_id, step, bouts, elo, low, high, at) VALUES ($1, $2, $3, $4, $5, $6, $7)",
    );
    let insert = insert.bind(player_id).bind(step).bind(rating.bouts).bind(rating.elo).bind(rating.low);
    insert.bind(rating.high).bind(now()).execute(transaction).await.map(drop)
}

/// Makes every version of a competition new to its ladder.
pub(super) async fn forget(transaction: &mut Transaction, competition_id: i64) -> sqlx::Result<()> {
    for statement in [
        "DELETE FROM rating_history WHERE player_id IN
             (SELECT players.id FROM entrants JOIN players ON entrant_id = entrants.id WHERE competition_id = $1)",
        "UPDATE players SET bouts_drawn = 0, elo = NULL WHERE entrant_id IN
             (SELECT id FROM entrants WHERE competition_id = $1)",
        "UPDATE competitions SET seat_records = '[]' WHERE id = $1",
    ] {
        query(statement).bind(competition_id).execute(&mut *transaction).await?;
    }
    Ok(())
}
