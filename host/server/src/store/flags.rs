//! The rated matches in which one entrant played for another's benefit.

use fuelpit_catalog::LopsidedGift;
use serde::Serialize;
use utoipa::ToSchema;

use super::sql::{FromRow, Row, Transaction, query};
use super::{Store, StoreError, Window};

/// One entrant gave another more than a quarter of its means in one match, over and above what it got back.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Flag {
    pub(crate) id: i64,
    pub(crate) match_id: i64,
    pub(crate) giver_id: i64,
    pub(crate) giver: String,
    pub(crate) receiver_id: i64,
    pub(crate) receiver: String,
    /// In the game's own money.
    pub(crate) given: i64,
    pub(crate) returned: i64,
}

impl FromRow for Flag {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            match_id: row.get("match_id")?,
            giver_id: row.get("giver_id")?,
            giver: row.get("giver")?,
            receiver_id: row.get("receiver_id")?,
            receiver: row.get("receiver")?,
            given: row.get("given")?,
            returned: row.get("returned")?,
        })
    }
}

pub(super) async fn add(transaction: &mut Transaction, match_id: i64, gifts: &[LopsidedGift]) -> sqlx::Result<()> {
    for gift in gifts {
        let insert = query(
            "INSERT INTO flags (match_id, giver_seat, receiver_seat, given, returned) VALUES ($1, $2, $3, $4, $5)",
        );
        let insert = insert.bind(match_id).bind(gift.from.0).bind(gift.to.0);
        insert.bind(gift.given as i64).bind(gift.returned as i64).execute(&mut *transaction).await?;
    }
    Ok(())
}

impl Store {
    pub(crate) async fn flags(&self, competition_id: i64, window: Window) -> Result<Vec<Flag>, StoreError> {
        let select = query(
            "SELECT flags.*, givers.id AS giver_id, givers.name AS giver,
                 receivers.id AS receiver_id, receivers.name AS receiver
             FROM flags
             JOIN seats AS giving ON giving.match_id = flags.match_id AND giving.seat = giver_seat
             JOIN seats AS receiving ON receiving.match_id = flags.match_id AND receiving.seat = receiver_seat
             JOIN entrants AS givers ON givers.id = giving.entrant_id
             JOIN entrants AS receivers ON receivers.id = receiving.entrant_id
             WHERE givers.competition_id = $1 AND flags.id < $2 ORDER BY flags.id DESC LIMIT $3",
        );
        Ok(select.bind(competition_id).bind(window.before).bind(window.limit).all(&self.database).await?)
    }
}
