//! Moves an arena from its data folder to PostgreSQL, to a bucket, or to both.

use std::fs;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::copy::{copy_rows, is_unused, named_files};
use super::files::LABEL;
use super::location::MOVED;
use super::sql::query;
use super::{BackupError, Location, Shelf, Store, is_lost};

const FILES_AT_A_TIME: usize = 16;

pub struct Moved {
    pub rows: usize,
    pub files: usize,
    /// The files that the data folder has lost.
    pub lost: Vec<String>,
}

/// The folder keeps its database and files. The new database gets all rows or none, and after any failure the
/// move can be run again.
pub async fn move_arena(to: &Location) -> Result<Moved, BackupError> {
    let from = Location::in_folder(&to.folder);
    if !from.sqlite_file().is_file() {
        return Err(BackupError::NoArena);
    }
    let _no_server = from.claim()?;
    let source = Store::open(&from).await?;
    let moved = async { copy(&source, &Store::open(to).await?).await }.await;
    source.close().await;
    let moved = moved?;
    // Or one start without the new options would serve what is left behind, and delete files that the arena still needs.
    if to.database.is_some() {
        fs::write(to.folder.join(MOVED), "")?;
    }
    if to.storage.is_some() && to.folder.join(LABEL).exists() {
        fs::rename(to.folder.join(LABEL), to.folder.join(format!("{LABEL}.moved")))?;
    }
    Ok(moved)
}

async fn copy(source: &Store, target: &Store) -> Result<Moved, BackupError> {
    let id: String = query("SELECT id FROM arena").one(&source.database).await?;
    if target.files.label().await?.is_some_and(|label| label != id) {
        return Err(super::StoreError::ForeignStorage.into());
    }
    // Once now, to fail before the files, and again under the lock.
    if target.is_shared() && !is_unused(&mut target.database.snapshot().await?).await? {
        return Err(BackupError::DatabaseInUse);
    }

    let mut moved = Moved { rows: 0, files: 0, lost: Vec::new() };
    let files = stream::iter(named_files(&source.database).await?);
    let mut copies = files.map(|(shelf, hash)| copy_file(source, target, shelf, hash)).buffered(FILES_AT_A_TIME);
    while let Some(lost) = copies.try_next().await? {
        moved.files += usize::from(lost.is_none());
        moved.lost.extend(lost);
    }
    // Its files are somewhere else again, and that is no loss to warn of.
    if moved.files == 0 && !moved.lost.is_empty() {
        return Err(super::StoreError::StorageElsewhere.into());
    }
    target.files.set_label(&id).await?;

    if target.is_shared() {
        let mut transaction = target.database.write().await?;
        if !is_unused(&mut transaction).await? {
            return Err(BackupError::DatabaseInUse);
        }
        moved.rows = copy_rows(&source.database, &mut transaction).await?;
        // A killed server has not taken its leave.
        query("UPDATE workers SET seen_at = 0").execute(&mut transaction).await?;
        transaction.commit().await?;
    }
    target.close().await;
    Ok(moved)
}

/// Returns the file's path if it is lost.
async fn copy_file(source: &Store, target: &Store, shelf: Shelf, hash: String) -> Result<Option<String>, BackupError> {
    if target.files.has(shelf, &hash).await? {
        return Ok(None);
    }
    match source.files.get(shelf, &hash).await {
        Err(error) if is_lost(&error) => Ok(Some(shelf.path(&hash).to_string())),
        file => Ok(target.files.put(shelf, file?).await.map(|_| None)?),
    }
}
