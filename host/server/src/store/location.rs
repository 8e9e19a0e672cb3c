//! Where an arena is kept, and the opening of it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::files::{Files, LABEL};
use super::sql::{Database, PostgresUrl, query};
use super::{StorageUrl, Store, StoreError};

pub(super) const DATABASE: &str = "arena.sqlite";
/// An empty file in a folder whose database is out of date.
pub(super) const MOVED: &str = "moved-to-postgresql";

#[derive(Clone)]
pub struct Location {
    /// Has whatever is not elsewhere.
    pub folder: PathBuf,
    pub database: Option<PostgresUrl>,
    pub storage: Option<StorageUrl>,
}

impl Location {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), database: None, storage: None }
    }

    pub(super) fn sqlite_file(&self) -> PathBuf {
        self.folder.join(DATABASE)
    }

    /// One that no bot must be able to read, if there is any on this machine.
    pub(crate) fn private_file(&self) -> Option<PathBuf> {
        [self.sqlite_file(), self.folder.join(LABEL)].into_iter().find(|file| file.is_file())
    }

    /// Claims a SQLite database for one process, for as long as the returned file is open.
    pub(crate) fn claim(&self) -> Result<Option<File>, StoreError> {
        if self.database.is_some() {
            return Ok(None);
        }
        let lock = File::create(self.folder.join("serve.lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = self.folder.display();
        match (&self.database, &self.storage) {
            (None, None) => write!(f, "{folder}"),
            (None, Some(storage)) => write!(f, "{folder} and {storage}"),
            (Some(database), None) => write!(f, "{database} and {folder}"),
            (Some(database), Some(storage)) => write!(f, "{database} and {storage}"),
        }
    }
}

impl Store {
    /// Creates the arena or migrates it, as needed. Other processes may have it open too.
    pub(crate) async fn open(location: &Location) -> Result<Self, StoreError> {
        if location.database.is_none() && location.folder.join(MOVED).exists() {
            return Err(StoreError::Moved);
        }
        if location.database.is_none() || location.storage.is_none() {
            create_private_folder(&location.folder)?;
        }
        let files = location.storage.as_ref().map_or_else(|| Files::in_folder(&location.folder), Files::in_bucket)?;
        let database = match &location.database {
            Some(url) => Database::open_postgres(url).await?,
            None => Database::open_sqlite(&location.sqlite_file()).await?,
        };
        Ok(Self { database, files })
    }

    /// Binds a new arena to its storage, and later refuses any other. Or two servers might each keep half of the files,
    /// or two arenas delete each other's. Returns the arena's id.
    pub(crate) async fn check_storage(&self) -> Result<String, StoreError> {
        let select = query("SELECT id, has_storage FROM arena");
        let (id, has_storage): (String, bool) = select.one(&self.database).await?;
        // Not under the lock, since storage that does not answer would then hold up every other server.
        self.check_label(&id, has_storage).await?;
        if !has_storage {
            let mut transaction = self.database.write().await?;
            let (_, has_storage): (String, bool) = select.one(&mut transaction).await?;
            self.check_label(&id, has_storage).await?;
            self.files.set_label(&id).await?;
            query("UPDATE arena SET has_storage = 1").execute(&mut transaction).await?;
            transaction.commit().await?;
        }
        Ok(id)
    }

    async fn check_label(&self, arena_id: &str, has_storage: bool) -> Result<(), StoreError> {
        match self.files.label().await? {
            Some(label) if label != arena_id => Err(StoreError::ForeignStorage),
            None if has_storage => Err(StoreError::StorageElsewhere),
            _ => Ok(()),
        }
    }
}

/// It holds password hashes and people's code.
pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        return Err(io::Error::new(io::ErrorKind::NotADirectory, "it is a file, not a folder"));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
