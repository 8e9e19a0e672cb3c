//! A statement and its parameters.

use std::fmt::{Display, Write};

use super::database::Runner;
use super::value::{AnyValue, ToValue};
use super::{FromRow, Row, Value};

/// Its text must be our own. What comes from users goes in through `bind` and `push_bind`.
pub(crate) struct Query {
    pub(super) text: String,
    pub(super) values: Vec<Value>,
    /// Whether the same text will come again, so that it is worth keeping prepared.
    pub(super) recurs: bool,
}

pub(crate) fn query(text: impl Into<String>) -> Query {
    Query { text: text.into(), values: Vec::new(), recurs: true }
}

impl Query {
    /// The value of the next `$1`, `$2` and so on.
    pub(crate) fn bind(mut self, value: impl ToValue) -> Self {
        self.values.push(value.to_value());
        self
    }

    pub(crate) fn push(&mut self, text: impl Display) -> &mut Self {
        write!(self.text, "{text}").expect("a string takes any text");
        self
    }

    pub(crate) fn push_bind(&mut self, value: impl ToValue) -> &mut Self {
        self.push_parameter(value.to_value())
    }

    /// For a value of any type, such as one that another query has returned.
    pub(crate) fn push_value(&mut self, value: Value) -> &mut Self {
        self.recurs = false;
        match value {
            Value::Text(Some(text)) => self.push_bind(text),
            value if value.is_null() => self.push("NULL"),
            value => self.push_parameter(value),
        }
    }

    /// Appends one more row of `VALUES`.
    pub(crate) fn push_row(&mut self, values: &[&dyn AnyValue]) -> &mut Self {
        self.push(if self.text.ends_with(')') { ", (" } else { " (" });
        for (index, value) in values.iter().enumerate() {
            self.push(if index == 0 { "" } else { ", " }).push_parameter(value.value());
        }
        self.push(")")
    }

    /// Appends `IN (...)`, which may list nothing.
    pub(crate) fn push_in(&mut self, ids: impl IntoIterator<Item = i64>) -> &mut Self {
        self.recurs = false;
        self.push(" IN (NULL");
        for id in ids {
            self.push(", ").push(id);
        }
        self.push(")")
    }

    fn push_parameter(&mut self, value: Value) -> &mut Self {
        self.values.push(value);
        let number = self.values.len();
        self.push("$").push(number)
    }

    /// Returns how many rows it has changed.
    pub(crate) async fn execute(&self, on: impl Into<Runner<'_>>) -> sqlx::Result<u64> {
        match on.into() {
            Runner::Transaction(transaction) => transaction.execute(self).await,
            Runner::Database(database) => {
                let mut transaction = database.write().await?;
                let changed = transaction.execute(self).await?;
                transaction.commit().await.map(|()| changed)
            }
        }
    }

    /// Runs an `INSERT` of one row, and returns its id.
    pub(crate) async fn insert(mut self, on: impl Into<Runner<'_>>) -> sqlx::Result<i64> {
        self.push(" RETURNING id").one(on).await
    }

    pub(crate) async fn rows(&self, on: impl Into<Runner<'_>>) -> sqlx::Result<Vec<Row>> {
        match on.into() {
            Runner::Transaction(transaction) => transaction.rows(self).await,
            Runner::Database(database) if self.text.starts_with("SELECT") => database.rows(self).await,
            Runner::Database(database) => {
                let mut transaction = database.write().await?;
                let rows = transaction.rows(self).await?;
                transaction.commit().await.map(|()| rows)
            }
        }
    }

    pub(crate) async fn all<T: FromRow>(&self, on: impl Into<Runner<'_>>) -> sqlx::Result<Vec<T>> {
        self.rows(on).await?.iter().map(T::from_row).collect()
    }

    pub(crate) async fn optional<T: FromRow>(&self, on: impl Into<Runner<'_>>) -> sqlx::Result<Option<T>> {
        self.rows(on).await?.first().map(T::from_row).transpose()
    }

    pub(crate) async fn one<T: FromRow>(&self, on: impl Into<Runner<'_>>) -> sqlx::Result<T> {
        self.optional(on).await?.ok_or(sqlx::Error::RowNotFound)
    }
}
