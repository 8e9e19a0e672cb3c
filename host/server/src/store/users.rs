use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::{FromRow, Row, Transaction, query};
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
    /// A machine that plays matches for the arena. It can do nothing else.
    Worker,
}

impl Role {
    const ALL: [Self; 5] = [Self::Student, Self::User, Self::Organiser, Self::Admin, Self::Worker];

    pub(super) fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|known| known.as_str() == name).unwrap_or(Self::User)
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Student => "student",
            Self::User => "user",
            Self::Organiser => "organiser",
            Self::Admin => "admin",
            Self::Worker => "worker",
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

impl FromRow for User {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let role = Role::named(row.get("role")?);
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            role,
            admin: role == Role::Admin,
            classroom_id: row.get("classroom_id")?,
        })
    }
}

pub(super) async fn insert_user(
    transaction: &mut Transaction,
    name: &Name,
    password_hash: Option<&str>,
    role: Role,
) -> Result<Option<User>, StoreError> {
    let insert = query(
        "INSERT INTO users (name, name_key, password_hash, role, created_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (name_key) DO NOTHING RETURNING id, name, role, classroom_id",
    );
    let insert = insert.bind(name.as_str()).bind(name.key()).bind(password_hash).bind(role.as_str()).bind(now());
    Ok(insert.optional(transaction).await?)
}

impl Store {
    /// `None` if the name is taken, in any mix of upper and lower case.
    pub(crate) async fn add_user(
        &self,
        name: &Name,
        password_hash: Option<&str>,
        role: Role,
    ) -> Result<Option<User>, StoreError> {
        let mut transaction = self.database.write().await?;
        let user = insert_user(&mut transaction, name, password_hash, role).await?;
        transaction.commit().await?;
        Ok(user)
    }

    pub(crate) async fn user(&self, id: i64) -> Result<Option<User>, StoreError> {
        let mut select = query(format!("SELECT {COLUMNS} FROM users WHERE id = "));
        Ok(select.push_bind(id).optional(&self.database).await?)
    }

    /// The user of this name and their password hash, if they have one.
    pub(crate) async fn user_with_password(&self, name: &Name) -> Result<Option<(User, String)>, StoreError> {
        let select = query(
            "SELECT id, name, role, classroom_id, password_hash FROM users WHERE name_key = $1 AND password_hash IS NOT NULL",
        );
        let Some(row) = select.bind(name.key()).optional::<Row>(&self.database).await? else { return Ok(None) };
        Ok(Some((User::from_row(&row)?, row.get("password_hash")?)))
    }
}
