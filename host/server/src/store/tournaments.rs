//! A tournament is stored as its draw, its entries and its matches. `fuelpit_league` derives the rest.

use fuelpit_core::Seed;
use fuelpit_league::{Format, commitment};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::{FromRow, Row, query, to_json};
use super::{Competition, Fielded, Store, StoreError, Terms, Window, now};

/// Whether a row of `entrants` and one of `bots` may go on in a tournament.
pub(super) const CAN_PLAY: &str =
    "entrants.status = 'active' AND bots.file_hash <> '' AND bots.file_hash NOT IN (SELECT file_hash FROM suspensions)";

const SELECT: &str = "SELECT tournaments.*, rules, seating, fuel, team_files,
        (SELECT count(*) FROM matches WHERE tournament_id = tournaments.id AND matches.status IN ('finished', 'failed'))
            AS matches_played
    FROM tournaments JOIN terms ON terms.id = terms_id";

/// What an organiser chooses. Whatever is null is chosen to suit the game and the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentPlan {
    /// `round-robin`, `swiss`, `single-elimination`, `double-elimination`, `ring` or `common-seeds`.
    #[schema(value_type = Option<String>)]
    pub(crate) format: Option<Format>,
    /// How many seeds each meeting plays.
    pub(crate) seeds: Option<u32>,
    /// For `swiss` and `common-seeds`.
    pub(crate) rounds: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TournamentStatus {
    Running,
    Finished,
    Cancelled,
}

impl TournamentStatus {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Tournament {
    pub(crate) id: i64,
    pub(crate) competition_id: i64,
    pub(crate) name: String,
    pub(crate) is_final: bool,
    pub(crate) status: TournamentStatus,
    #[schema(value_type = String)]
    pub(crate) format: Format,
    pub(crate) seeds: Option<u32>,
    pub(crate) rounds: Option<u32>,
    pub(crate) players: usize,
    pub(crate) matches_played: i64,
    /// Play-offs and replayed ties add to it, and withdrawals take from it.
    pub(crate) matches_planned: u64,
    /// The SHA-256 of the secret's digits.
    pub(crate) commitment: String,
    /// What every seed and draw comes from. Null while the tournament is running.
    #[schema(value_type = Option<String>)]
    pub(crate) secret: Option<Seed>,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
    #[serde(skip)]
    pub(crate) draw: fuelpit_league::Tournament,
    #[serde(skip)]
    pub(crate) terms: Terms,
    #[serde(skip)]
    pub(crate) terms_id: i64,
    /// How many of its results a recheck has changed.
    #[serde(skip)]
    pub(crate) corrections: i64,
}

/// An entrant's bot as it was when a tournament began.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct TournamentEntry {
    pub(crate) entrant_id: i64,
    pub(crate) name: String,
    pub(crate) bot_id: i64,
    /// The SHA-256 of the bot's file.
    pub(crate) bot_hash: String,
    /// False once the entrant is out of the competition, or the bot has been erased.
    #[serde(skip)]
    pub(crate) can_play: bool,
}

impl FromRow for Tournament {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let (draw, status): (fuelpit_league::Tournament, _) = (row.json("draw")?, row.word("status")?);
        let plan = *draw.plan();
        Ok(Self {
            id: row.get("id")?,
            competition_id: row.get("competition_id")?,
            name: row.get("name")?,
            is_final: row.get("is_final")?,
            status,
            format: plan.format,
            seeds: plan.seeds,
            rounds: plan.rounds,
            players: plan.players,
            matches_played: row.get("matches_played")?,
            matches_planned: plan.matches(),
            commitment: commitment(draw.secret()),
            secret: (status != TournamentStatus::Running).then(|| draw.secret()),
            created_at: row.get("created_at")?,
            draw,
            terms: Terms::from_row(row)?,
            terms_id: row.get("terms_id")?,
            corrections: row.get("corrections")?,
        })
    }
}

pub(crate) struct NewTournament<'a> {
    pub(crate) competition: &'a Competition,
    pub(crate) name: &'a str,
    pub(crate) is_final: bool,
    pub(crate) draw: fuelpit_league::Tournament,
    /// The top seed first.
    pub(crate) field: &'a [Fielded],
}

impl Store {
    /// `None` if it is a final, and the competition already has one.
    pub(crate) async fn add_tournament(&self, new: NewTournament<'_>) -> Result<Option<i64>, StoreError> {
        let mut transaction = self.database.write().await?;
        let insert = query(
            "INSERT INTO tournaments (competition_id, terms_id, name, is_final, draw, created_at, status)
             VALUES ($1, $2, $3, $4, $5, $6, 'running') ON CONFLICT DO NOTHING RETURNING id",
        );
        let insert = insert.bind(new.competition.id).bind(new.competition.terms_id).bind(new.name).bind(new.is_final);
        let id = insert.bind(to_json(&new.draw)).bind(now()).optional::<i64>(&mut transaction).await?;
        let Some(id) = id else { return Ok(None) };
        for (place, fielded) in (0_i64..).zip(new.field) {
            let insert = query(
                "INSERT INTO entries (tournament_id, place, player_id, file_hash)
                 SELECT $1, $2, $3, file_hash FROM bots WHERE id = $4",
            );
            insert.bind(id).bind(place).bind(fielded.player_id).bind(fielded.bot_id).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Some(id))
    }

    pub(crate) async fn tournament(&self, id: i64) -> Result<Option<Tournament>, StoreError> {
        let mut select = query(SELECT);
        Ok(select.push(" WHERE tournaments.id = ").push_bind(id).optional(&self.database).await?)
    }

    pub(crate) async fn tournaments(&self, competition_id: i64, window: Window) -> Result<Vec<Tournament>, StoreError> {
        let mut select = query(SELECT);
        select.push(" WHERE competition_id = ").push_bind(competition_id);
        select.push(" AND tournaments.id < ").push_bind(window.before);
        select.push(" ORDER BY tournaments.id DESC LIMIT ").push_bind(window.limit);
        Ok(select.all(&self.database).await?)
    }

    pub(crate) async fn running_tournaments(&self, competition_id: i64) -> Result<Vec<Tournament>, StoreError> {
        let mut select = query(SELECT);
        select.push(" WHERE tournaments.status = 'running' AND competition_id = ").push_bind(competition_id);
        Ok(select.all(&self.database).await?)
    }

    /// By player.
    pub(crate) async fn entries(&self, tournament_id: i64) -> Result<Vec<TournamentEntry>, StoreError> {
        let select = query(format!(
            "SELECT entrant_id, entrants.name, bot_id, entries.file_hash, {CAN_PLAY}
             FROM entries JOIN players ON players.id = entries.player_id JOIN entrants ON entrants.id = entrant_id
             JOIN bots ON bots.id = bot_id WHERE tournament_id = $1 ORDER BY place"
        ));
        let rows = select.bind(tournament_id).all(&self.database).await?;
        let entry = |(entrant_id, name, bot_id, bot_hash, can_play)| TournamentEntry {
            entrant_id,
            name,
            bot_id,
            bot_hash,
            can_play,
        };
        Ok(rows.into_iter().map(entry).collect())
    }
}
