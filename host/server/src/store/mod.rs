//! All that the arena keeps: rows in SQLite, and files named by their hash. No SQL is written outside this module.

mod accounts;
mod announcements;
mod audit;
mod backup;
mod bots;
mod bouts;
mod columns;
mod competitions;
mod credentials;
mod drafts;
mod entrants;
mod erasure;
mod files;
mod fixtures;
mod flags;
mod invitations;
mod live_matches;
mod match_bytes;
mod match_record;
mod matches;
mod members;
mod new_match;
mod phases;
mod policy;
mod queue;
mod ratings;
mod runs;
mod students;
mod submissions;
mod suspensions;
mod terms;
mod tournaments;
mod users;
mod visibility;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqlStr, Sqlite, SqlitePool, Transaction};
use tokio::sync::{RwLock, RwLockReadGuard};

pub(crate) use self::bots::{Bot, BotFile, BotFilter, Language, NewBot};
pub(crate) use self::bouts::Fielded;
pub(crate) use self::competitions::{Charter, Competition};
pub(crate) use self::credentials::{CredentialKind, Token};
pub(crate) use self::drafts::Draft;
pub(crate) use self::entrants::{Entrant, EntrantStatus, Member, NextMatch};
pub(crate) use self::fixtures::{Fixtures, TournamentStep};
pub(crate) use self::flags::Flag;
pub(crate) use self::live_matches::{LiveMatch, Person};
pub(crate) use self::match_record::{Match, MatchKind, MatchSeat, Status};
pub(crate) use self::matches::MatchFilter;
pub(crate) use self::new_match::{MatchSettings, NewMatch, NewSeat, Origin};
pub(crate) use self::phases::{Deadlines, Phase};
pub(crate) use self::ratings::{RatedPlayer, Rating, RatingPoint, Record, SeatRecord};
pub(crate) use self::submissions::{BotVersion, Submission, SubmittedFile};
pub(crate) use self::suspensions::Suspension;
pub(crate) use self::terms::Terms;
pub(crate) use self::tournaments::{NewTournament, Tournament, TournamentEntry, TournamentPlan, TournamentStatus};

pub(crate) use self::accounts::{Account, AccountFilter};
pub(crate) use self::announcements::Announcement;
pub(crate) use self::audit::AuditEntry;
pub use self::backup::{BackupError, back_up, restore};
pub(crate) use self::erasure::{DELETED_BOT, Unscrubbed};
pub(crate) use self::invitations::{Invitation, Redeemed};
pub(crate) use self::policy::{Policy, SignUp};
pub(crate) use self::users::{Role, User};

const DATABASE: &str = "arena.sqlite";

/// Append only: a released migration never changes.
const MIGRATIONS: &[(&str, &str)] = &[
    ("arena", include_str!("../../migrations/0001_arena.sql")),
    ("competitions", include_str!("../../migrations/0002_competitions.sql")),
    ("workbench", include_str!("../../migrations/0003_workbench.sql")),
    ("suspensions", include_str!("../../migrations/0004_suspensions.sql")),
    ("stored bytes", include_str!("../../migrations/0005_stored_bytes.sql")),
    ("live games", include_str!("../../migrations/0006_live_games.sql")),
];

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another fuelpit server is using this data folder")]
    InUse,
    #[error("this data folder was written by a newer release of fuelpit, and has been left as it is")]
    Newer,
    #[error(transparent)]
    Files(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

impl StoreError {
    pub(crate) fn is_disk_full(&self) -> bool {
        const SQLITE_FULL: &str = "13";
        match self {
            Self::Files(error) => matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded),
            Self::Database(sqlx::Error::Database(error)) => error.code().is_some_and(|code| code == SQLITE_FULL),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Store {
    pool: SqlitePool,
    folder: PathBuf,
    /// Held for reading from before a file is shelved until its row is in, so that it is not deleted in between.
    shelving: Arc<RwLock<()>>,
}

/// Selects a page of a list, newest first.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// Only rows with a lower id.
    pub(crate) before: i64,
    pub(crate) limit: u32,
}

impl Window {
    pub(crate) const fn newest(limit: u32) -> Self {
        Self { before: i64::MAX, limit }
    }
}

impl Store {
    /// Creates the folder or migrates it, as needed. Other processes may have it open too.
    pub(crate) async fn open(folder: &Path) -> Result<Self, StoreError> {
        create_private_folder(folder)?;
        // sqlx does not lock SQLite while it migrates.
        let migrating = File::create(folder.join("migrate.lock"))?;
        migrating.lock()?;

        let options = SqliteConnectOptions::new()
            .filename(folder.join(DATABASE))
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // Or a deleted account's name would stay in the file's free pages.
            .pragma("secure_delete", "on")
            .busy_timeout(Duration::from_secs(30));
        let pool = SqlitePoolOptions::new().max_connections(8).connect_with(options).await?;
        let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
            Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
        };
        let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS.iter().copied()).map(migration).collect());
        let error = match migrator.run(&pool).await {
            Ok(()) => return Ok(Self { pool, folder: folder.to_owned(), shelving: Arc::default() }),
            Err(MigrateError::VersionMissing(_)) => StoreError::Newer,
            Err(error) => sqlx::Error::from(error).into(),
        };
        // Or SQLite's side files would stay behind.
        pool.close().await;
        Err(error)
    }

    pub(crate) fn database_file(&self) -> PathBuf {
        self.folder.join(DATABASE)
    }

    /// Claims the folder for one server, for as long as the returned file is open.
    pub(crate) fn claim(&self) -> Result<File, StoreError> {
        let lock = File::create(self.folder.join("serve.lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// A transaction that has the write lock from its start, since SQLite will not wait for it after a read.
    async fn write(&self) -> sqlx::Result<Transaction<'static, Sqlite>> {
        self.pool.begin_with("BEGIN IMMEDIATE").await
    }

    pub(crate) async fn hold_files(&self) -> RwLockReadGuard<'_, ()> {
        self.shelving.read().await
    }

    pub(crate) async fn ping(&self) -> Result<(), StoreError> {
        sqlx::query("SELECT 1").execute(&self.pool).await?;
        Ok(())
    }

    /// Folds SQLite's write-ahead log into the database, so that a stopped arena's folder can be copied as it is.
    pub(crate) async fn close(&self) {
        self.pool.close().await;
    }
}

/// It holds password hashes and people's code.
fn create_private_folder(folder: &Path) -> io::Result<()> {
    if folder.is_file() {
        return Err(io::Error::new(io::ErrorKind::NotADirectory, "it is a file, not a folder"));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub(crate) fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as i64)
}
