use serde::{Deserialize, Serialize};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection};
use utoipa::ToSchema;

use super::{Store, StoreError, now};
use crate::name::Name;

/// What a `User` is read from.
pub(super) const COLUMNS: &str = "id, name, role, classroom_id";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// Has joined one competition by its code, and can do nothing outside it.
    Student,
    User,
    /// Creates competitions, and runs their own.
    Organiser,
    Admin,
}

impl Role {
    const ALL: [Self; 4] = [Self::Student, Self::User, Self::Organiser, Self::Admin];

    pub(super) fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|known| known.as_str() == name).unwrap_or(Self::User)
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Student => "student",
            Self::User => "user",
            Self::Organiser => "organiser",
            Self::Admin => "admin",
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct User {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Whether the role is `admin`.
    pub(crate) admin: bool,
    /// The competition that a student belongs to.
    pub(crate) classroom_id: Option<i64>,
}

impl FromRow<'_, SqliteRow> for User {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let role = Role::named(row.try_get("role")?);
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            role,
            admin: role == Role::Admin,
            classroom_id: row.try_get("classroom_id")?,
        })
    }
}

pub(super) async fn insert_user(
    connection: &mut SqliteConnection,
    name: &Name,
    password_hash: Option<&str>,
    role: Role,
) -> Result<Option<User>, StoreError> {
    let insert = sqlx::query_as(
        "INSERT INTO users (name, name_key, password_hash, role, created_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (name_key) DO NOTHING RETURNING id, name, role, classroom_id",
    );
    let insert = insert.bind(name.as_str()).bind(name.key()).bind(password_hash).bind(role.as_str()).bind(now());
    Ok(insert.fetch_all(connection).await?.pop())
}

impl Store {
    /// `None` if the name is taken, in any mix of upper and lower case.
    pub(crate) async fn add_user(
        &self,
        name: &Name,
        password_hash: Option<&str>,
        role: Role,
    ) -> Result<Option<User>, StoreError> {
        insert_user(&mut *self.pool.acquire().await?, name, password_hash, role).await
    }

    pub(crate) async fn user(&self, id: i64) -> Result<Option<User>, StoreError> {
        let mut select = sqlx::QueryBuilder::new(format!("SELECT {COLUMNS} FROM users WHERE id = "));
        Ok(select.push_bind(id).build_query_as().fetch_optional(&self.pool).await?)
    }

    /// The user of this name and their password hash, if they have one.
    pub(crate) async fn user_with_password(&self, name: &Name) -> Result<Option<(User, String)>, StoreError> {
        let select = sqlx::query(
            "SELECT id, name, role, classroom_id, password_hash FROM users WHERE name_key = $1 AND password_hash IS NOT NULL",
        );
        let Some(row) = select.bind(name.key()).fetch_optional(&self.pool).await? else { return Ok(None) };
        Ok(Some((User::from_row(&row)?, row.try_get("password_hash")?)))
    }
}
