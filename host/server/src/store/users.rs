use serde::Serialize;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};
use utoipa::ToSchema;

use super::{Store, StoreError, now};
use crate::name::Name;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct User {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) admin: bool,
}

impl User {
    /// Whether this user may see the code and logs of a bot with this owner; a house bot has none.
    pub(crate) fn may_read(&self, owner: Option<i64>) -> bool {
        self.admin || owner == Some(self.id)
    }
}

impl FromRow<'_, SqliteRow> for User {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            admin: row.try_get::<&str, _>("role")? == "admin",
        })
    }
}

impl Store {
    /// `None` if the name is taken, in any mix of upper and lower case.
    pub(crate) async fn add_user(
        &self,
        name: &Name,
        password_hash: Option<&str>,
        admin: bool,
    ) -> Result<Option<User>, StoreError> {
        let insert = sqlx::query_as(
            "INSERT INTO users (name, name_key, password_hash, role, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (name_key) DO NOTHING RETURNING id, name, role",
        );
        let role = if admin { "admin" } else { "user" };
        let insert = insert.bind(name.as_str()).bind(name.key()).bind(password_hash).bind(role).bind(now());
        Ok(insert.fetch_all(&self.pool).await?.pop())
    }

    /// The user of this name and their password hash, if they have one.
    pub(crate) async fn user_with_password(&self, name: &Name) -> Result<Option<(User, String)>, StoreError> {
        let select = sqlx::query(
            "SELECT id, name, role, password_hash FROM users WHERE name_key = $1 AND password_hash IS NOT NULL",
        );
        let Some(row) = select.bind(name.key()).fetch_optional(&self.pool).await? else { return Ok(None) };
        Ok(Some((User::from_row(&row)?, row.try_get("password_hash")?)))
    }
}
