//! Deletes the files that nothing names any more, but never one that some server is adding again at that moment.
//!
//! A file is deleted only within a transaction, and its row in `discards` outlives it. So a transaction that names a new
//! file can tell whether that may have been deleted since it was shelved.

use std::io;
use std::time::Duration;

use super::sql::{Transaction, query};
use super::{Shelf, Shelved, Store, StoreError, now};

const AT_A_TIME: u32 = 50;
/// Far longer than any file waits between its shelving and its row.
const WARNING_SECONDS: i64 = 3600;
/// For the storage, while every other writer waits. It is well short of a lease.
const PATIENCE: Duration = Duration::from_secs(4);

impl Store {
    /// For every transaction that makes a row name a new file.
    pub(super) async fn keep_files<'a>(
        &self,
        transaction: &mut Transaction,
        files: impl IntoIterator<Item = &'a Shelved>,
    ) -> Result<(), StoreError> {
        let files = Vec::from_iter(files);
        let Some(first) = files.first() else { return Ok(()) };
        let mut delete = query("DELETE FROM discards WHERE shelf = $1 AND hash IN (NULL").bind(first.shelf.as_str());
        for file in &files {
            delete.push(", ").push_bind(&file.hash);
        }
        let endangered: Vec<String> = delete.push(") RETURNING hash").all(transaction).await?;
        for file in files {
            if endangered.contains(&file.hash) {
                let put = self.files.put(file.shelf, file.bytes.clone());
                tokio::time::timeout(PATIENCE, put).await.map_err(io::Error::from)??;
            }
        }
        Ok(())
    }

    /// Deletes a few discarded files, but for those that another row has too. Returns whether there were any.
    pub(crate) async fn delete_some_discards(&self) -> Result<bool, StoreError> {
        let select = query(
            "SELECT shelf, hash, EXISTS (SELECT 1 FROM bots WHERE file_hash = hash)
                 OR EXISTS (SELECT 1 FROM seats WHERE draft_hash = hash)
                 OR EXISTS (SELECT 1 FROM matches WHERE replay_hash = hash) AS is_named
             FROM discards WHERE deleted_at IS NULL LIMIT $1",
        );
        let mut transaction = self.database.write().await?;
        let rows = select.bind(AT_A_TIME).rows(&mut transaction).await?;
        let mut doomed = Vec::new();
        for row in &rows {
            let (shelf, hash): (Shelf, &str) = (row.word("shelf")?, row.get("hash")?);
            let statement = if row.get("is_named")? {
                query("DELETE FROM discards WHERE shelf = $1 AND hash = $2")
            } else {
                doomed.push(shelf.path(hash));
                query("UPDATE discards SET deleted_at = $1 WHERE shelf = $2 AND hash = $3").bind(now())
            };

            statement.bind(shelf.as_str()).bind(hash).execute(&mut transaction).await?;
        }
        tokio::time::timeout(PATIENCE, self.files.delete(doomed)).await.map_err(io::Error::from)??;
        let forget = query("DELETE FROM discards WHERE deleted_at < $1").bind(now() - WARNING_SECONDS);
        forget.execute(&mut transaction).await?;
        transaction.commit().await?;
        Ok(!rows.is_empty())
    }
}

/// For a file that was shelved in vain.
pub(super) async fn discard(transaction: &mut Transaction, file: &Shelved) -> sqlx::Result<()> {
    let insert = query("INSERT INTO discards (shelf, hash) VALUES ($1, $2) ON CONFLICT DO NOTHING");
    insert.bind(file.shelf.as_str()).bind(&file.hash).execute(transaction).await.map(drop)
}
