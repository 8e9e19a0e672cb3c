//! One way to run a statement on SQLite and on PostgreSQL. The store's SQL keeps to what both understand.
//!
//! sqlx's own `Any` driver has neither SQLite's options nor PostgreSQL's notifications, and no truth values in SQLite.

mod database;
mod postgres;
mod query;
mod row;
mod sqlite;
mod value;

pub(super) use self::database::{Database, Transaction};
pub(crate) use self::postgres::Channel;
pub use self::postgres::PostgresUrl;
pub(super) use self::query::{Query, query};
pub(crate) use self::row::{FromRow, Row};
pub(super) use self::value::{Value, to_json};
