use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use futures_util::future::BoxFuture;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions, PgRow};
use sqlx::{Column, ConnectOptions, Connection, Executor, PgPool, Row, TypeInfo};

use super::Value;
use super::database::{Database, Pool, migrator};
use crate::store::StoreError;

/// The lock's number spells "fuelpit". A server that freezes while it holds the lock is cut off, so the others go on.
pub(super) const BEGIN_WRITING: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '30s'; SELECT pg_advisory_xact_lock(28839526095939956)";
pub(super) const BEGIN_SNAPSHOT: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

const MIGRATIONS: &[(&str, &str)] = &[("arena", include_str!("../../../migrations/postgres/0001_arena.sql"))];

const CONNECTIONS: u32 = 12;
/// How long a request waits for a database that is restarting.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// Far longer than any statement takes.
const LONGEST_SILENCE: Duration = Duration::from_secs(45);
const CHANNEL: &str = "fuelpit";

/// It is shown without its password.
#[derive(Clone)]
pub struct PostgresUrl(Box<PgConnectOptions>);

impl FromStr for PostgresUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "a database is given as postgres://USER:PASSWORD@HOST/NAME";
        let text = text.trim();
        if !["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme)) {
            return Err(FORM.to_owned());
        }
        let options = PgConnectOptions::from_str(text).map_err(|error| format!("{error}; {FORM}"))?;
        Ok(Self(Box::new(options.application_name("fuelpit").disable_statement_logging())))
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, host, port) = (self.0.get_username(), self.0.get_host(), self.0.get_port());
        write!(f, "postgres://{user}@{host}:{port}/{}", self.0.get_database().unwrap_or(user))
    }
}

impl Database {
    /// Creates or migrates the tables, as needed.
    pub(crate) async fn open_postgres(PostgresUrl(options): &PostgresUrl) -> Result<Self, StoreError> {
        // Not through the pool, which would keep trying, and then report only that it had waited.
        let mut connection =
            tokio::time::timeout(PATIENCE, options.connect()).await.map_err(|_| sqlx::Error::PoolTimedOut)??;
        let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection).await?;
        if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
            return Err(StoreError::Encoding(encoding));
        }
        migrator(MIGRATIONS).run(&mut connection).await?;
        connection.close().await?;

        let pool = PgPoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(PATIENCE);
        // Our statements are short, and PostgreSQL would take far longer to compile some than to run them.
        let pool =
            pool.after_connect(|connection, _| Box::pin(async { connection.execute("SET jit = off").await.map(drop) }));
        Ok(Self::new(Pool::Postgres(pool.connect_lazy_with(PgConnectOptions::clone(options)))))
    }

    /// `None` for SQLite, which has only one server.
    pub(crate) fn channel(&self) -> Option<Channel> {
        if let Pool::Postgres(pool) = &self.pool { Some(Channel(pool.clone())) } else { None }
    }
}

/// A machine that has lost its power closes no connection, and sqlx would wait for it for ever.
pub(super) fn in_time<'a, T>(
    request: impl Future<Output = sqlx::Result<T>> + Send + 'a,
) -> BoxFuture<'a, sqlx::Result<T>> {
    let silent = |_| io::Error::new(io::ErrorKind::TimedOut, "it has stopped answering");
    Box::pin(async move { tokio::time::timeout(LONGEST_SILENCE, request).await.map_err(silent)? })
}

/// Carries short texts to every server that is listening, the sender too.
pub(crate) struct Channel(PgPool);

pub(crate) struct Receiver(PgListener);

impl Channel {
    /// PostgreSQL takes up to 8,000 bytes.
    pub(crate) async fn send(&self, text: &str) -> Result<(), StoreError> {
        in_time(sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(text).execute(&self.0)).await?;
        Ok(())
    }

    pub(crate) async fn listen(&self) -> Result<Receiver, StoreError> {
        let mut listener = PgListener::connect_with(&self.0).await?;
        listener.eager_reconnect(false);
        in_time(listener.listen(CHANNEL)).await?;
        Ok(Receiver(listener))
    }
}

impl Receiver {
    /// `None` once the connection has broken or been silent for long, after which texts are lost.
    pub(crate) async fn next(&mut self) -> Option<String> {
        Some(in_time(self.0.try_recv()).await.ok()??.payload().to_owned())
    }
}

pub(super) fn value(row: &PgRow, index: usize) -> sqlx::Result<Value> {
    Ok(match row.column(index).type_info().name() {
        "BOOL" => Value::Integer(row.try_get::<Option<bool>, _>(index)?.map(i64::from)),
        "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(index)?.map(i64::from)),
        "INT8" => Value::Integer(row.try_get(index)?),
        "FLOAT8" => Value::Real(row.try_get(index)?),
        "BYTEA" => Value::Bytes(row.try_get(index)?),
        _ => Value::Text(row.try_get(index)?),
    })
}
