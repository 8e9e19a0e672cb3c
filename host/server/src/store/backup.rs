//! A backup is a zip of a snapshot of the database, and of every file that the snapshot names.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{DATABASE, Store, StoreError, create_private_folder};

/// The server may delete a file just after a snapshot has named it. The next snapshot then does without.
const ATTEMPTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("there is no arena in that data folder")]
    NoArena,
    #[error("the data folder is not empty; restore into a new one with --data, or move this one away first")]
    Occupied,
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

/// Returns the files that the data folder has lost, and that the backup therefore lacks too.
pub async fn back_up(data: &Path, destination: &Path) -> Result<Vec<String>, BackupError> {
    if !data.join(DATABASE).is_file() {
        return Err(BackupError::NoArena);
    }
    let store = Store::open(data).await?;
    let scratch = tempfile::tempdir_in(folder_of(destination)?)?;
    let (snapshot, unfinished) = (scratch.path().join(DATABASE), tempfile::NamedTempFile::new_in(&scratch)?);
    let mut zip = ZipWriter::new(BufWriter::new(unfinished.as_file()));
    let (mut copied, mut missing) = (BTreeSet::new(), Vec::new());
    for _ in 0..ATTEMPTS {
        File::create(&snapshot)?;
        sqlx::query("VACUUM INTO $1").bind(snapshot.to_string_lossy()).execute(&store.pool).await?;
        missing.clear();
        for name in &named_files(&snapshot).await? - &copied {
            match fs::read(data.join(&name)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => missing.push(name),
                content => {
                    // Replays and zips are compressed already.
                    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
                    zip.start_file(&name, options).map_err(io::Error::from)?;
                    zip.write_all(&content?)?;
                    copied.insert(name);
                }
            }
        }
        if missing.is_empty() {
            break;
        }
    }
    store.close().await;

    zip.start_file(DATABASE, SimpleFileOptions::default().large_file(true)).map_err(io::Error::from)?;
    io::copy(&mut File::open(&snapshot)?, &mut zip)?;
    zip.finish().map_err(io::Error::from)?.flush()?;
    unfinished.as_file().sync_all()?;
    unfinished.persist_noclobber(destination).map_err(io::Error::from)?;
    Ok(missing)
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
    for name in named_files(&unfinished.join(DATABASE)).await.map_err(damaged)? {
        extract(&name)?;
    }
    Store::open(&unfinished).await?.close().await;
    // Windows does not rename onto an empty folder.
    let _ = fs::remove_dir(data);
    Ok(fs::rename(unfinished, data)?)
}

/// Their paths in a data folder.
async fn named_files(database: &Path) -> sqlx::Result<BTreeSet<String>> {
    let mut connection = SqliteConnectOptions::new().filename(database).read_only(true).connect().await?;
    let select = sqlx::query_as(
        "SELECT 'bots', file_hash FROM bots UNION SELECT 'bots', draft_hash FROM seats WHERE draft_hash IS NOT NULL
         UNION SELECT 'replays', replay_hash FROM matches WHERE replay_hash IS NOT NULL",
    );
    let rows: Vec<(String, String)> = select.fetch_all(&mut connection).await?;
    connection.close().await?;
    let is_hash = |hash: &str| hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    Ok(rows.into_iter().filter(|(_, hash)| is_hash(hash)).map(|(shelf, hash)| format!("{shelf}/{hash}")).collect())
}
