//! The record of what admins and organisers have done.

use serde::Serialize;
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, User, Window, now};

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AuditEntry {
    pub(crate) id: i64,
    pub(crate) actor_id: i64,
    pub(crate) actor: String,
    /// Such as `user.ban`.
    pub(crate) action: String,
    pub(crate) subject: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl Store {
    /// `action` is a fixed key such as `entrant.disqualify`, and `subject` says what it was done to, such as
    /// `entrant 7 in competition 2`. Refer to people by id, since their names must go when their accounts do.
    pub(crate) async fn audit(&self, actor: &User, action: &'static str, subject: &str) -> Result<(), StoreError> {
        let insert = query("INSERT INTO audit (actor_id, action, subject, created_at) VALUES ($1, $2, $3, $4)");
        insert.bind(actor.id).bind(action).bind(subject).bind(now()).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn audit_log(&self, window: Window) -> Result<Vec<AuditEntry>, StoreError> {
        let select = query(
            "SELECT audit.id, actor_id, name, action, subject, audit.created_at FROM audit JOIN users ON users.id = actor_id
             WHERE audit.id < $1 ORDER BY audit.id DESC LIMIT $2",
        );
        let rows = select.bind(window.before).bind(window.limit).all(&self.database).await?;
        let entry = |(id, actor_id, actor, action, subject, created_at)| AuditEntry {
            id,
            actor_id,
            actor,
            action,
            subject,
            created_at,
        };
        Ok(rows.into_iter().map(entry).collect())
    }
}
