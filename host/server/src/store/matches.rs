use fuelpit_catalog::Entry;
use fuelpit_core::replay::MatchResult;
use fuelpit_core::settings::Changes;
use fuelpit_core::{Seat, Seed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, QueryBuilder, Row, Sqlite};
use utoipa::ToSchema;

use super::{Bot, Store, StoreError, User, Window, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Queued,
    Running,
    Finished,
    Failed,
}

impl Status {
    pub(crate) const ALL: [Self; 4] = [Self::Queued, Self::Running, Self::Finished, Self::Failed];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Failed => "failed",
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Match {
    pub(crate) id: i64,
    pub(crate) status: Status,
    pub(crate) game: String,
    pub(crate) rules: String,
    /// By seat.
    pub(crate) bots: Vec<MatchSeat>,
    /// The changes to the game's defaults. Lists leave them out, since they may hold whole files.
    #[schema(value_type = Option<Object>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) settings: Option<Changes>,
    /// Null until the match has finished.
    #[schema(schema_with = crate::api::result_schema)]
    pub(crate) result: Option<MatchResult>,
    /// Why a failed match has no result.
    pub(crate) error: Option<String>,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
    /// Secret until it comes out with the result.
    #[serde(skip)]
    pub(crate) seed: Seed,
    #[serde(skip)]
    pub(crate) replay_hash: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct MatchSeat {
    /// Null for a house bot.
    pub(crate) id: Option<i64>,
    pub(crate) name: String,
    /// Null for a house bot.
    pub(crate) owner: Option<String>,
    #[serde(skip)]
    pub(crate) owner_id: Option<i64>,
    #[serde(skip)]
    pub(crate) file_hash: Option<String>,
}

impl MatchSeat {
    pub(crate) fn house(name: &str) -> Self {
        Self { id: None, name: name.to_owned(), owner: None, owner_id: None, file_hash: None }
    }
}

impl From<Bot> for MatchSeat {
    fn from(Bot { id, name, owner, owner_id, hash, .. }: Bot) -> Self {
        Self { id: Some(id), name, owner: Some(owner), owner_id: Some(owner_id), file_hash: Some(hash) }
    }
}

impl Match {
    /// A bot can fault on each of thousands of turns. Its row keeps this many, and the replay has them all.
    pub(crate) const FAULTS_IN_ROW: usize = 10;

    /// Whether a seat's log, drawings and fault details are open to this user.
    pub(crate) fn journal_is_open_to(&self, user: Option<&User>, seat: Seat) -> bool {
        user.zip(self.bots.get(seat.index())).is_some_and(|(user, bot)| user.may_read(bot.owner_id))
    }
}

/// Without its seats.
impl FromRow<'_, SqliteRow> for Match {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let status: &str = row.try_get("status")?;
        Ok(Self {
            id: row.try_get("id")?,
            status: Status::ALL.into_iter().find(|known| known.as_str() == status).unwrap_or(Status::Failed),
            game: row.try_get("game")?,
            rules: row.try_get("rules")?,
            bots: Vec::new(),
            settings: row.try_get::<Option<&str>, _>("settings")?.map(from_json).transpose()?,
            result: row.try_get::<Option<&str>, _>("result")?.map(from_json).transpose()?,
            error: row.try_get("error")?,
            created_at: row.try_get("created_at")?,
            seed: row.try_get::<&str, _>("seed")?.parse().map_err(sqlx::Error::decode)?,
            replay_hash: row.try_get("replay_hash")?,
        })
    }
}

fn from_json<T: DeserializeOwned>(json: &str) -> sqlx::Result<T> {
    serde_json::from_str(json).map_err(sqlx::Error::decode)
}

pub(crate) struct NewMatch {
    pub(crate) creator_id: Option<i64>,
    pub(crate) game: &'static Entry,
    pub(crate) seed: Seed,
    pub(crate) settings: Changes,
    pub(crate) bots: Vec<MatchSeat>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct MatchFilter<'a> {
    pub(crate) game: Option<&'a str>,
    pub(crate) bot_id: Option<i64>,
    /// Only the matches that the arena played by itself, or only the others.
    pub(crate) is_showcase: Option<bool>,
}

impl Store {
    /// Queues all of them or none, and returns their ids.
    pub(crate) async fn add_matches(&self, matches: Vec<NewMatch>) -> Result<Vec<i64>, StoreError> {
        let mut transaction = self.pool.begin().await?;
        let mut ids = Vec::new();
        for NewMatch { creator_id, game, seed, settings, bots } in matches {
            let insert = sqlx::query(
                "INSERT INTO matches (creator_id, game, rules, seed, settings, status, created_at)
                 VALUES ($1, $2, $3, $4, $5, 'queued', $6)",
            );
            let insert = insert.bind(creator_id).bind(game.name()).bind(game.rules.as_str()).bind(seed.to_string());
            let insert = insert.bind(Value::from(settings).to_string()).bind(now());
            let id = insert.execute(&mut *transaction).await?.last_insert_rowid();
            for (seat, bot) in (0..).zip(bots) {
                let insert = sqlx::query("INSERT INTO seats (match_id, seat, bot_id, name) VALUES ($1, $2, $3, $4)");
                insert.bind(id).bind::<i64>(seat).bind(bot.id).bind(bot.name).execute(&mut *transaction).await?;
            }
            ids.push(id);
        }
        transaction.commit().await?;
        Ok(ids)
    }

    pub(crate) async fn find_match(&self, id: i64) -> Result<Option<Match>, StoreError> {
        let mut query = QueryBuilder::new("SELECT * FROM matches WHERE id = ");
        query.push_bind(id);
        Ok(self.with_seats(query).await?.pop())
    }

    pub(crate) async fn matches(&self, filter: MatchFilter<'_>, window: Window) -> Result<Vec<Match>, StoreError> {
        let mut query = QueryBuilder::new(
            "SELECT id, status, game, rules, NULL AS settings, result, error, created_at, seed, replay_hash
             FROM matches WHERE id < ",
        );
        query.push_bind(window.before);
        if let Some(game) = filter.game {
            query.push(" AND game = ").push_bind(game);
        }
        if let Some(bot_id) = filter.bot_id {
            query.push(" AND id IN (SELECT match_id FROM seats WHERE bot_id = ").push_bind(bot_id).push(")");
        }
        if let Some(is_showcase) = filter.is_showcase {
            query.push(if is_showcase { " AND creator_id IS NULL" } else { " AND creator_id IS NOT NULL" });
        }
        query.push(" ORDER BY id DESC LIMIT ").push_bind(window.limit);
        self.with_seats(query).await
    }

    async fn with_seats(&self, mut query: QueryBuilder<Sqlite>) -> Result<Vec<Match>, StoreError> {
        let mut matches: Vec<Match> = query.build_query_as().fetch_all(&self.pool).await?;
        let mut seats = QueryBuilder::new(
            "SELECT match_id, bot_id, seats.name, users.name, owner_id, file_hash FROM seats
             LEFT JOIN bots ON bots.id = bot_id LEFT JOIN users ON users.id = owner_id WHERE match_id IN (NULL",
        );
        for found in &matches {
            seats.push(", ").push_bind(found.id);
        }
        let rows: Vec<(i64, _, _, _, _, _)> =
            seats.push(") ORDER BY seat").build_query_as().fetch_all(&self.pool).await?;
        for (match_id, id, name, owner, owner_id, file_hash) in rows {
            if let Some(found) = matches.iter_mut().find(|found| found.id == match_id) {
                found.bots.push(MatchSeat { id, name, owner, owner_id, file_hash });
            }
        }
        Ok(matches)
    }
}
