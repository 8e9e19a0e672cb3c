//! A backup is a zip of a snapshot of the database, and of every file that the snapshot names.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::copy::{copy_rows, named_files};
use super::files::unless_missing;
use super::location::{DATABASE, create_private_folder};
use super::sql::{Database, query};
use super::{Location, Shelf, Store, StoreError};

/// The server may delete a file just after a snapshot has named it. The next snapshot then does without.
const ATTEMPTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("there is no arena in that data folder")]
    NoArena,
    #[error("the data folder is not empty; restore into a new one with --data, or move this one away first")]
    Occupied,
    #[error("that database already holds an arena with accounts; create an empty one")]
    DatabaseInUse,
    #[error("it is not a whole fuelpit backup: {0}")]
    Damaged(String),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Files(#[from] io::Error),
}

impl From<sqlx::Error> for BackupError {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(error.into())
    }
}

fn damaged(cause: impl std::fmt::Display) -> BackupError {
    BackupError::Damaged(format!("{cause}"))
}

fn folder_of(path: &Path) -> io::Result<std::path::PathBuf> {
    let path = std::path::absolute(path)?;
    Ok(path.parent().unwrap_or(&path).to_owned())
}

/// Returns the files that the arena has lost, and that the backup therefore lacks too.
pub async fn back_up(location: &Location, destination: &Path) -> Result<Vec<String>, BackupError> {
    if location.database.is_none() && !location.sqlite_file().is_file() {
        return Err(BackupError::NoArena);
    }
    let store = Store::open(location).await?;
    let backed_up = write_zip(&store, destination).await;
    store.close().await;
    backed_up
}

async fn write_zip(store: &Store, destination: &Path) -> Result<Vec<String>, BackupError> {
    store.check_storage().await?;
    let scratch = tempfile::tempdir_in(folder_of(destination)?)?;
    let (snapshot, unfinished) = (scratch.path().join(DATABASE), tempfile::NamedTempFile::new_in(&scratch)?);
    let mut zip = ZipWriter::new(BufWriter::new(unfinished.as_file()));
    let (mut copied, mut missing) = (BTreeSet::new(), Vec::new());
    for _ in 0..ATTEMPTS {
        missing.clear();
        for (shelf, hash) in &take_snapshot(&store.database, &snapshot).await? - &copied {
            let name = shelf.path(&hash);
            let Some(content) = unless_missing(store.files.read(&name).await)? else {
                missing.push(name.to_string());
                continue;
            };
            // Replays and zips are compressed already.
            let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            zip.start_file(name.as_ref(), options).map_err(io::Error::from)?;
            zip.write_all(&content)?;
            copied.insert((shelf, hash));
        }
        if missing.is_empty() {
            break;
        }
    }

    zip.start_file(DATABASE, SimpleFileOptions::default().large_file(true)).map_err(io::Error::from)?;
    io::copy(&mut File::open(&snapshot)?, &mut zip)?;
    zip.finish().map_err(io::Error::from)?.flush()?;
    unfinished.as_file().sync_all()?;
    unfinished.persist_noclobber(destination).map_err(io::Error::from)?;
    Ok(missing)
}

/// Writes a SQLite file, whatever the arena's database is, and returns the files that it names.
async fn take_snapshot(database: &Database, file: &Path) -> Result<BTreeSet<(Shelf, String)>, BackupError> {
    let snapshot = Database::open_sqlite(file).await?;
    let mut transaction = snapshot.write().await?;
    copy_rows(database, &mut transaction).await?;
    transaction.commit().await?;
    let files = named_files(&snapshot).await?;
    snapshot.close().await;
    Ok(files)
}

/// The data folder appears whole or not at all.
pub async fn restore(backup: &Path, data: &Path) -> Result<(), BackupError> {
    if data.is_file() || fs::read_dir(data).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(BackupError::Occupied);
    }
    let mut zip = ZipArchive::new(BufReader::new(File::open(backup)?)).map_err(damaged)?;
    fs::create_dir_all(folder_of(data)?)?;
    let scratch = tempfile::tempdir_in(folder_of(data)?)?;
    let unfinished = scratch.path().join("data");
    create_private_folder(&unfinished)?;
    let mut extract = |name: &str| -> Result<bool, BackupError> {
        let Some(index) = zip.index_for_name(name) else { return Ok(false) };
        let path = unfinished.join(name);
        fs::create_dir_all(folder_of(&path)?)?;
        let mut file = File::create(path)?;
        // Reading checks the zip's own checksum.
        io::copy(&mut zip.by_index(index).map_err(damaged)?, &mut file).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => damaged(format_args!("{name}: {error}")),
            _ => error.into(),
        })?;
        Ok(file.sync_all().map(|()| true)?)
    };

    if !extract(DATABASE)? {
        return Err(damaged(format_args!("it has no {DATABASE}")));
    }
    let store = Store::open(&Location::in_folder(&unfinished)).await.map_err(|error| match error {
        StoreError::Database(cause) => damaged(cause),
        other => other.into(),
    })?;
    for (shelf, hash) in named_files(&store.database).await? {
        extract(shelf.path(&hash).as_ref())?;
    }
    store.files.set_label(&query("SELECT id FROM arena").one::<String>(&store.database).await?).await?;
    store.close().await;
    // Windows does not rename onto an empty folder.
    let _ = fs::remove_dir(data);
    Ok(fs::rename(unfinished, data)?)
}
