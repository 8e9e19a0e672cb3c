use serde::Serialize;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, QueryBuilder, Row};
use utoipa::ToSchema;

use super::{Store, StoreError, User, Window, now};
use crate::name::Name;

const SELECT: &str = "SELECT bots.*, users.name AS owner FROM bots JOIN users ON users.id = owner_id";

/// An upload. It never changes.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Bot {
    pub(crate) id: i64,
    pub(crate) game: String,
    pub(crate) name: String,
    pub(crate) owner: String,
    pub(crate) owner_id: i64,
    /// The SHA-256 of its file.
    pub(crate) hash: String,
    /// In bytes.
    pub(crate) size: i64,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl FromRow<'_, SqliteRow> for Bot {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            game: row.try_get("game")?,
            name: row.try_get("name")?,
            owner: row.try_get("owner")?,
            owner_id: row.try_get("owner_id")?,
            hash: row.try_get("file_hash")?,
            size: row.try_get("file_size")?,
            created_at: row.try_get("created_at")?,
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BotFilter<'a> {
    pub(crate) game: Option<&'a str>,
    pub(crate) owner_id: Option<i64>,
}

impl Store {
    pub(crate) async fn add_bot(
        &self,
        owner: &User,
        game: &str,
        name: &Name,
        hash: &str,
        size: usize,
    ) -> Result<Bot, StoreError> {
        let insert = sqlx::query(
            "INSERT INTO bots (owner_id, game, name, file_hash, file_size, created_at) VALUES ($1, $2, $3, $4, $5, $6)",
        );
        let insert = insert.bind(owner.id).bind(game).bind(name.as_str()).bind(hash).bind(size as i64).bind(now());
        let id = insert.execute(&self.pool).await?.last_insert_rowid();
        Ok(self.bot(id).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(crate) async fn bot(&self, id: i64) -> Result<Option<Bot>, StoreError> {
        let mut query = QueryBuilder::new(SELECT);
        Ok(query.push(" WHERE bots.id = ").push_bind(id).build_query_as().fetch_optional(&self.pool).await?)
    }

    pub(crate) async fn bots(&self, filter: BotFilter<'_>, window: Window) -> Result<Vec<Bot>, StoreError> {
        let mut query = QueryBuilder::new(SELECT);
        query.push(" WHERE bots.id < ").push_bind(window.before);
        if let Some(game) = filter.game {
            query.push(" AND game = ").push_bind(game);
        }
        if let Some(owner_id) = filter.owner_id {
            query.push(" AND owner_id = ").push_bind(owner_id);
        }
        query.push(" ORDER BY bots.id DESC LIMIT ").push_bind(window.limit);
        Ok(query.build_query_as().fetch_all(&self.pool).await?)
    }
}
