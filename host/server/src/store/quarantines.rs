//! Workers' accounts that have sent a false result.

use serde::Serialize;
use utoipa::ToSchema;

use super::queue::REQUEUE;
use super::rechecks::IN_DOUBT;
use super::sql::{Transaction, query};
use super::{Store, StoreError, Window, now};

const DOUBTS_AT_A_TIME: i64 = 2000;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Quarantine {
    pub(crate) account_id: i64,
    pub(crate) account: String,
    pub(crate) cause: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl Store {
    pub(crate) async fn quarantine(&self, account_id: i64, cause: &str) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        impose(&mut transaction, account_id, cause).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn quarantines(&self, window: Window) -> Result<Vec<Quarantine>, StoreError> {
        let select = query(
            "SELECT user_id, name, cause, quarantines.created_at FROM quarantines JOIN users ON users.id = user_id
             WHERE user_id < $1 ORDER BY user_id DESC LIMIT $2",
        );
        let rows = select.bind(window.before).bind(window.limit).all(&self.database).await?;
        let quarantine =
            |(account_id, account, cause, created_at)| Quarantine { account_id, account, cause, created_at };
        Ok(rows.into_iter().map(quarantine).collect())
    }

    /// Why the account is in quarantine, if it is.
    pub(crate) async fn quarantine_of(&self, account_id: i64) -> Result<Option<String>, StoreError> {
        Ok(query("SELECT cause FROM quarantines WHERE user_id = $1").bind(account_id).optional(&self.database).await?)
    }

    pub(crate) async fn count_quarantines(&self) -> Result<i64, StoreError> {
        Ok(query("SELECT count(*) FROM quarantines").one(&self.database).await?)
    }

    /// Whether there was one.
    pub(crate) async fn lift_quarantine(&self, account_id: i64) -> Result<bool, StoreError> {
        Ok(query("DELETE FROM quarantines WHERE user_id = $1").bind(account_id).execute(&self.database).await? > 0)
    }
}

/// Takes away the matches that the account holds, and has all that it has finished played again.
pub(super) async fn impose(transaction: &mut Transaction, account_id: i64, cause: &str) -> sqlx::Result<()> {
    const ARE_ITS: &str = "worker_id IN (SELECT id FROM workers WHERE user_id = $1)";
    let insert =
        query("INSERT INTO quarantines (user_id, cause, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    if insert.bind(account_id).bind(cause).bind(now()).execute(&mut *transaction).await? == 0 {
        return Ok(());
    }
    query(format!("{REQUEUE} AND {ARE_ITS}")).bind(account_id).execute(&mut *transaction).await?;
    let dismiss = query("UPDATE workers SET seen_at = 0, doubt_before = $2 WHERE user_id = $1");
    dismiss.bind(account_id).bind(i64::MAX).execute(&mut *transaction).await?;
    doubt_more(transaction).await
}

/// Marks for a recheck the newest of those matches that are not marked yet. There may be millions, and every other
/// writer waits meanwhile, so each recheck that begins marks some more.
pub(super) async fn doubt_more(transaction: &mut Transaction) -> sqlx::Result<()> {
    let select = query("SELECT id, doubt_before FROM workers WHERE doubt_before > 0 ORDER BY id DESC");
    let mut room = DOUBTS_AT_A_TIME;
    for (worker, before) in select.all::<(i64, i64)>(&mut *transaction).await? {
        let select = query(
            "SELECT id FROM matches WHERE unconfirmed = 1 AND worker_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3",
        );
        let ids: Vec<i64> = select.bind(worker).bind(before).bind(room).all(&mut *transaction).await?;
        room -= ids.len() as i64;
        let next = ids.last().copied().filter(|_| room == 0).unwrap_or(0);
        query(format!("UPDATE matches SET recheck = {IN_DOUBT} WHERE id"))
            .push_in(ids)
            .execute(&mut *transaction)
            .await?;
        query("UPDATE workers SET doubt_before = $2 WHERE id = $1")
            .bind(worker)
            .bind(next)
            .execute(&mut *transaction)
            .await?;
        if room == 0 {
            break;
        }
    }
    Ok(())
}
