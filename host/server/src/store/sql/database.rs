//! Connections and transactions.
//!
//! Writers take turns on both back ends, and readers never wait. So whatever a transaction has read stays true until it
//! ends, and no code needs to think about locks on rows.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, Column, Encode, PgPool, Postgres, SqlStr, Sqlite, SqlitePool, Type};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Query, Row, Value, postgres, sqlite};

#[derive(Clone)]
pub(crate) struct Database {
    pub(super) pool: Pool,
    /// This process's writers wait here, in order, and not on a connection that a reader could use.
    writing: Arc<Mutex<()>>,
}

#[derive(Clone)]
pub(super) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Dropping it rolls it back.
pub(crate) struct Transaction {
    open: Open,
    _turn: Option<OwnedMutexGuard<()>>,
}

enum Open {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

/// Where a query runs. On the database, one that changes anything is a transaction of its own.
pub(crate) enum Runner<'a> {
    Database(&'a Database),
    Transaction(&'a mut Transaction),
}

impl<'a> From<&'a Database> for Runner<'a> {
    fn from(database: &'a Database) -> Self {
        Self::Database(database)
    }
}

impl<'a> From<&'a mut Transaction> for Runner<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Transaction(transaction)
    }
}

type Rows<'a> = BoxStream<'a, sqlx::Result<Row>>;

impl Database {
    pub(super) fn new(pool: Pool) -> Self {
        Self { pool, writing: Arc::default() }
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.pool, Pool::Postgres(_))
    }

    pub(crate) async fn write(&self) -> sqlx::Result<Transaction> {
        let turn = Arc::clone(&self.writing).lock_owned().await;
        let open = match &self.pool {
            // Boxed, or sqlx's large future would be part of that of every query, and tasks would overflow their stacks.
            Pool::Sqlite(pool) => Open::Sqlite(Box::pin(pool.begin_with(sqlite::BEGIN_WRITING)).await?),
            Pool::Postgres(pool) => Open::Postgres(postgres::in_time(pool.begin_with(postgres::BEGIN_WRITING)).await?),
        };
        Ok(Transaction { open, _turn: Some(turn) })
    }

    /// A transaction that sees the database as it is at its first query, and holds up nobody.
    pub(crate) async fn snapshot(&self) -> sqlx::Result<Transaction> {
        let open = match &self.pool {
            Pool::Sqlite(pool) => Open::Sqlite(pool.begin().await?),
            Pool::Postgres(pool) => Open::Postgres(postgres::in_time(pool.begin_with(postgres::BEGIN_SNAPSHOT)).await?),
        };
        Ok(Transaction { open, _turn: None })
    }

    pub(super) async fn rows(&self, query: &Query) -> sqlx::Result<Vec<Row>> {
        match &self.pool {
            Pool::Sqlite(pool) => decode(prepare(query).fetch(pool), sqlite::value).try_collect().await,
            Pool::Postgres(pool) => {
                postgres::in_time(decode(prepare(query).fetch(pool), postgres::value).try_collect()).await
            }
        }
    }

    /// Also folds SQLite's write-ahead log into the database, so that a stopped arena's folder can be copied as it is.
    pub(crate) async fn close(&self) {
        match &self.pool {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool) => drop(tokio::time::timeout(postgres::PATIENCE, pool.close()).await),
        }
    }
}

impl Transaction {
    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.open, Open::Postgres(_))
    }

    pub(crate) fn stream<'a>(&'a mut self, query: &Query) -> Rows<'a> {
        match &mut self.open {
            Open::Sqlite(open) => decode(prepare(query).fetch(&mut **open), sqlite::value),
            Open::Postgres(open) => decode(prepare(query).fetch(&mut **open), postgres::value),
        }
    }

    pub(super) async fn rows(&mut self, query: &Query) -> sqlx::Result<Vec<Row>> {
        let is_postgres = self.is_postgres();
        let rows = self.stream(query).try_collect();
        if is_postgres { postgres::in_time(rows).await } else { rows.await }
    }

    pub(super) async fn execute(&mut self, query: &Query) -> sqlx::Result<u64> {
        Ok(match &mut self.open {
            Open::Sqlite(open) => prepare(query).execute(&mut **open).await?.rows_affected(),
            Open::Postgres(open) => postgres::in_time(prepare(query).execute(&mut **open)).await?.rows_affected(),
        })
    }

    pub(crate) async fn commit(self) -> sqlx::Result<()> {
        match self.open {
            Open::Sqlite(open) => open.commit().await,
            Open::Postgres(open) => postgres::in_time(open.commit()).await,
        }
    }
}

/// Each is a name and its statements. The lists are append only: a released migration never changes.
pub(super) fn migrator(migrations: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(version, &(name, sql)): (i64, &(&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations((1..).zip(migrations).map(migration).collect())
}

fn prepare<DB>(query: &Query) -> sqlx::query::Query<'static, DB, DB::Arguments>
where
    DB: sqlx::Database + sqlx::database::HasStatementCache,
    Option<i64>: for<'a> Encode<'a, DB> + Type<DB>,
    Option<f64>: for<'a> Encode<'a, DB> + Type<DB>,
    Option<String>: for<'a> Encode<'a, DB> + Type<DB>,
    Option<Vec<u8>>: for<'a> Encode<'a, DB> + Type<DB>,
{
    let statement = sqlx::query(AssertSqlSafe(query.text.clone())).persistent(query.recurs);
    query.values.iter().cloned().fold(statement, |statement, value| match value {
        Value::Integer(integer) => statement.bind(integer),
        Value::Real(real) => statement.bind(real),
        Value::Text(text) => statement.bind(text),
        Value::Bytes(bytes) => statement.bind(bytes),
    })
}

fn decode<R: sqlx::Row>(rows: BoxStream<'_, sqlx::Result<R>>, value: fn(&R, usize) -> sqlx::Result<Value>) -> Rows<'_> {
    let mut columns: Option<Arc<[String]>> = None;
    let decode = move |row: sqlx::Result<R>| {
        let row = row?;
        let columns = columns.get_or_insert_with(|| row.columns().iter().map(|it| it.name().to_owned()).collect());
        let values = (0..columns.len()).map(|index| value(&row, index)).collect::<sqlx::Result<_>>()?;
        Ok(Row { columns: Arc::clone(columns), values })
    };
    rows.map(decode).boxed()
}
