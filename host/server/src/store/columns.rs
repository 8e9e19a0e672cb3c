//! Reads and writes the columns that hold more than a number or a name.

use std::str::FromStr;

use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use sqlx::sqlite::SqliteRow;
use sqlx::{QueryBuilder, Row, Sqlite};

pub(super) trait Columns {
    /// A null column reads as JSON's null.
    fn json<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T>;

    /// A variant of an enum, under its name in the API.
    fn word<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T>;

    fn parsed<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(&self, column: &str) -> sqlx::Result<T>;
}

impl Columns for SqliteRow {
    fn json<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        serde_json::from_str(self.try_get::<Option<&str>, _>(column)?.unwrap_or("null")).map_err(sqlx::Error::decode)
    }

    fn word<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        T::deserialize(self.try_get::<&str, _>(column)?.into_deserializer())
            .map_err(|error: value::Error| sqlx::Error::decode(error))
    }

    fn parsed<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(&self, column: &str) -> sqlx::Result<T> {
        self.try_get::<&str, _>(column)?.parse().map_err(sqlx::Error::decode)
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data with text keys")
}

/// Appends `IN (...)`, which may list nothing.
pub(super) fn push_in(query: &mut QueryBuilder<Sqlite>, ids: impl IntoIterator<Item = i64>) {
    query.push(" IN (NULL");
    for id in ids {
        query.push(", ").push(id);
    }
    query.push(")");
}
