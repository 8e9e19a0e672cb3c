use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteRow, SqliteSynchronous};
use sqlx::{Row, TypeInfo, ValueRef};

use super::Value;
use super::database::{Database, Pool, migrator};
use crate::store::StoreError;

/// It takes the write lock at its start, since SQLite will not wait for it after a read.
pub(super) const BEGIN_WRITING: &str = "BEGIN IMMEDIATE";

const MIGRATIONS: &[(&str, &str)] = &[
    ("arena", include_str!("../../../migrations/sqlite/0001_arena.sql")),
    ("competitions", include_str!("../../../migrations/sqlite/0002_competitions.sql")),
    ("workbench", include_str!("../../../migrations/sqlite/0003_workbench.sql")),
    ("suspensions", include_str!("../../../migrations/sqlite/0004_suspensions.sql")),
    ("stored bytes", include_str!("../../../migrations/sqlite/0005_stored_bytes.sql")),
    ("live games", include_str!("../../../migrations/sqlite/0006_live_games.sql")),
    ("cluster", include_str!("../../../migrations/sqlite/0007_cluster.sql")),
];

impl Database {
    /// Creates or migrates the file, as needed. Other processes may have it open too.
    pub(crate) async fn open_sqlite(file: &Path) -> Result<Self, StoreError> {
        // sqlx does not lock SQLite while it migrates.
        let migrating = std::fs::File::create(file.with_file_name("migrate.lock"))?;
        migrating.lock()?;

        let options = SqliteConnectOptions::new()
            .filename(file)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // Or a deleted account's name would stay in the file's free pages.
            .pragma("secure_delete", "on")
            .busy_timeout(Duration::from_secs(30));
        // A connection to a file does not break, so it need not be tried before each use.
        let pool = SqlitePoolOptions::new().max_connections(8).test_before_acquire(false).connect_with(options).await?;
        if let Err(error) = migrator(MIGRATIONS).run(&pool).await {
            // Or SQLite's side files would stay behind.
            pool.close().await;
            return Err(error.into());
        }
        Ok(Self::new(Pool::Sqlite(pool)))
    }
}

pub(super) fn value(row: &SqliteRow, index: usize) -> sqlx::Result<Value> {
    Ok(match row.try_get_raw(index)?.type_info().name() {
        "REAL" => Value::Real(row.try_get_unchecked(index)?),
        "TEXT" => Value::Text(row.try_get_unchecked(index)?),
        "BLOB" => Value::Bytes(row.try_get_unchecked(index)?),
        _ => Value::Integer(row.try_get_unchecked(index)?),
    })
}
