//! The record of what admins and organisers have done.

use super::{Store, StoreError, User, now};

impl Store {
    /// `action` is a fixed key such as `entrant.disqualify`, and `subject` says what it was done to, such as
    /// `entrant 7 in competition 2`. Refer to people by id, since their names must go when their accounts do.
    pub(crate) async fn audit(&self, actor: &User, action: &'static str, subject: &str) -> Result<(), StoreError> {
        let insert = sqlx::query("INSERT INTO audit (actor_id, action, subject, created_at) VALUES ($1, $2, $3, $4)");
        insert.bind(actor.id).bind(action).bind(subject).bind(now()).execute(&self.pool).await?;
        Ok(())
    }
}
