//! What each account has in the workbench's editor, for each game.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, User};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Draft {
    /// Python, up to 256 KiB.
    pub(crate) source: String,
    /// Counts the saves, and is 0 before the first. To save, send the one that your text started from.
    pub(crate) revision: u32,
}

impl Store {
    pub(crate) async fn draft(&self, user: &User, game: &str) -> Result<Option<Draft>, StoreError> {
        let select = query("SELECT source, revision FROM drafts WHERE user_id = $1 AND game = $2");
        let row = select.bind(user.id).bind(game).optional(&self.database).await?;
        Ok(row.map(|(source, revision)| Draft { source, revision }))
    }

    /// Saves the next revision after that of `draft`, unless there is one already. Returns whether it did.
    pub(crate) async fn save_draft(&self, user: &User, game: &str, draft: &Draft) -> Result<bool, StoreError> {
        let statement = match draft.revision {
            // The account may have been deleted since the request began.
            0 => {
                "INSERT INTO drafts (user_id, game, source, revision)
                 SELECT id, $2, $3, $4 + 1 FROM users WHERE id = $1 AND status <> 'deleted' ON CONFLICT DO NOTHING"
            }
            _ => "UPDATE drafts SET source = $3, revision = $4 + 1 WHERE user_id = $1 AND game = $2 AND revision = $4",
        };
        let save = query(statement).bind(user.id).bind(game).bind(&draft.source).bind(draft.revision);
        Ok(save.execute(&self.database).await? > 0)
    }
}
