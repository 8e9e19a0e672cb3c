//! Runs: the matches that try out a draft. An account keeps only its last few, so it can run as often as it likes.

use super::new_match::delete;
use super::sql::query;
use super::{NewMatch, Shelved, Store, StoreError, User};

/// Enough for a few tabs, and for going back to a match's page.
const RUNS_KEPT: u32 = 5;

impl Store {
    /// Queues a run in place of any that the account has waiting, and returns its id.
    pub(crate) async fn add_run(&self, user: &User, run: NewMatch, source: &Shelved) -> Result<i64, StoreError> {
        let mut transaction = self.database.write().await?;
        let outdated = query(
            "SELECT id FROM matches WHERE run_by = $1 AND (status = 'queued' OR status <> 'running' AND id NOT IN (
                 SELECT id FROM matches WHERE run_by = $1 AND status <> 'queued' ORDER BY id DESC LIMIT $2))",
        );
        for id in outdated.bind(user.id).bind(RUNS_KEPT - 1).all(&mut transaction).await? {
            delete(&mut transaction, id).await?;
        }
        self.keep_files(&mut transaction, [source]).await?;
        let id = run.insert(&mut transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// One that is being played stays until the next time, or nothing would ever delete its replay.
    pub(crate) async fn delete_runs_of_deleted_accounts(&self) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let orphans = query(
            "SELECT matches.id FROM matches JOIN users ON users.id = run_by
             WHERE run_by IS NOT NULL AND users.status = 'deleted' AND matches.status <> 'running'",
        );
        for id in orphans.all(&mut transaction).await? {
            delete(&mut transaction, id).await?;
        }
        Ok(transaction.commit().await?)
    }
}
