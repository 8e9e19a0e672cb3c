//! How a competition's matches are played. A change makes new terms, so that old matches keep theirs.

use fuelpit_catalog::Entry;
use fuelpit_core::FuelBudget;
use fuelpit_core::settings::Changes;
use fuelpit_league::Seating;
use serde::Serialize;
use utoipa::ToSchema;

use super::sql::{FromRow, Row, Transaction, query, to_json};
use super::{Store, StoreError};

/// Without the settings, which may hold whole files.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub(crate) struct Terms {
    pub(crate) game: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) seats: usize,
    /// True in a one-seat or co-operative game, where an entrant's bot takes every seat.
    pub(crate) alone: bool,
    #[schema(value_type = Object)]
    pub(crate) fuel: FuelBudget,
    /// How many members' Python files can be combined into one bot. Null if the game takes no such team.
    pub(crate) team_files: Option<usize>,
    #[serde(skip)]
    pub(crate) entry: &'static Entry,
}

impl Terms {
    pub(crate) fn new(entry: &'static Entry, seating: Seating, fuel: FuelBudget, team_files: Option<usize>) -> Self {
        let (Seating::Alone(seats) | Seating::Rivals(seats)) = seating;
        let alone = matches!(seating, Seating::Alone(_));
        Self { game: entry.name(), rules: entry.rules.as_str(), seats, alone, fuel, team_files, entry }
    }

    pub(crate) fn seating(&self) -> Seating {
        if self.alone { Seating::Alone(self.seats) } else { Seating::Rivals(self.seats) }
    }

    pub(super) async fn insert(&self, transaction: &mut Transaction, settings: &Changes) -> sqlx::Result<i64> {
        let insert =
            query("INSERT INTO terms (rules, seating, fuel, team_files, settings) VALUES ($1, $2, $3, $4, $5)");
        let insert = insert.bind(self.rules).bind(to_json(&self.seating())).bind(to_json(&self.fuel));
        let insert = insert.bind(self.team_files.map(|files| files as i64)).bind(to_json(settings));
        insert.insert(transaction).await
    }
}

impl FromRow for Terms {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let entry = fuelpit_catalog::find(row.get("rules")?).map_err(sqlx::Error::decode)?;
        let team_files = row.get::<Option<u32>>("team_files")?.map(|files| files as usize);
        Ok(Self::new(entry, row.json("seating")?, row.json("fuel")?, team_files))
    }
}

impl Store {
    pub(crate) async fn settings(&self, terms_id: i64) -> Result<Changes, StoreError> {
        let select = query("SELECT settings FROM terms WHERE id = $1");
        Ok(select.bind(terms_id).one::<Row>(&self.database).await?.json("settings")?)
    }
}
