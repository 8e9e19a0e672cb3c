//! Accounts as an admin sees and changes them.

use serde::Serialize;
use utoipa::ToSchema;

use super::sql::{FromRow, Row, query};
use super::{Role, Store, StoreError, User, Window};

/// A condition on a row of `users`: that the arena would still have an admin without it.
pub(super) const IS_DISPENSABLE: &str = "(role <> 'admin' OR status <> 'active' OR EXISTS (
    SELECT 1 FROM users AS other WHERE other.role = 'admin' AND other.status = 'active' AND other.id <> users.id))";

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Account {
    #[serde(flatten)]
    pub(crate) user: User,
    pub(crate) banned: bool,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct AccountFilter<'a> {
    pub(crate) id: Option<i64>,
    /// Part of a name's key.
    pub(crate) containing: Option<&'a str>,
}

impl Store {
    /// Without the deleted ones.
    pub(crate) async fn accounts(&self, filter: AccountFilter<'_>, window: Window) -> Result<Vec<Account>, StoreError> {
        let mut select = query("SELECT * FROM users WHERE status <> 'deleted' AND id < ");
        select.push_bind(window.before);
        if let Some(id) = filter.id {
            select.push(" AND id = ").push_bind(id);
        }
        if let Some(part) = filter.containing {
            // Unlike LIKE, it gives no character a meaning.
            select.push(" AND replace(name_key, ").push_bind(part).push(", '') <> name_key");
        }
        let rows = select.push(" ORDER BY id DESC LIMIT ").push_bind(window.limit).rows(&self.database).await?;
        let account = |row: &Row| {
            let (user, status) = (User::from_row(row)?, row.get::<&str>("status")?);
            Ok(Account { user, banned: status == "banned", created_at: row.get("created_at")? })
        };
        rows.iter().map(account).collect()
    }

    /// False if that would leave the arena without an admin.
    pub(crate) async fn set_standing(&self, user: &User, role: Role, banned: bool) -> Result<bool, StoreError> {
        let mut update = query("UPDATE users SET role = ");
        update.push_bind(role.as_str()).push(", status = ").push_bind(if banned { "banned" } else { "active" });
        update.push(" WHERE status <> 'deleted' AND id = ").push_bind(user.id);
        if banned || role != Role::Admin {
            update.push(" AND ").push(IS_DISPENSABLE);
        }
        Ok(update.execute(&self.database).await? > 0)
    }

    /// Whoever knew the old password may have made sessions and tokens, so all of those end.
    pub(crate) async fn set_password(&self, user: &User, password_hash: &str) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let update = query("UPDATE users SET password_hash = $2 WHERE id = $1");
        update.bind(user.id).bind(password_hash).execute(&mut transaction).await?;
        query("DELETE FROM credentials WHERE user_id = $1").bind(user.id).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
