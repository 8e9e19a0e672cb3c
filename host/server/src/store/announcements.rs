use serde::Serialize;
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, Window, now};

/// Plain text that every page shows, until an admin takes it down.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Announcement {
    pub(crate) id: i64,
    pub(crate) text: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl Store {
    pub(crate) async fn announce(&self, text: String) -> Result<Announcement, StoreError> {
        let created_at = now();
        let insert = query("INSERT INTO announcements (text, created_at) VALUES ($1, $2)");
        let id = insert.bind(&text).bind(created_at).insert(&self.database).await?;
        Ok(Announcement { id, text, created_at })
    }

    pub(crate) async fn announcements(&self, window: Window) -> Result<Vec<Announcement>, StoreError> {
        let select = query("SELECT id, text, created_at FROM announcements WHERE id < $1 ORDER BY id DESC LIMIT $2");
        let rows = select.bind(window.before).bind(window.limit).all(&self.database).await?;
        Ok(rows.into_iter().map(|(id, text, created_at)| Announcement { id, text, created_at }).collect())
    }

    /// Whether there was such an announcement.
    pub(crate) async fn withdraw_announcement(&self, id: i64) -> Result<bool, StoreError> {
        Ok(query("DELETE FROM announcements WHERE id = $1").bind(id).execute(&self.database).await? > 0)
    }
}
