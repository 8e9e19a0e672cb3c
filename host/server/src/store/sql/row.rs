//! A row that a statement has returned, and what can be read from it.

use std::any::type_name;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::value::{FromValue, Value};

#[derive(Clone)]
pub(crate) struct Row {
    pub(in crate::store) columns: Arc<[String]>,
    pub(in crate::store) values: Vec<Value>,
}

impl Row {
    pub(crate) fn get<'a, T: FromValue<'a>>(&'a self, column: &str) -> sqlx::Result<T> {
        let index = self.columns.iter().rposition(|name| name == column);
        self.at(index.ok_or_else(|| sqlx::Error::ColumnNotFound(column.to_owned()))?)
    }

    /// A null column reads as JSON's null.
    pub(crate) fn json<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        serde_json::from_str(self.get::<Option<&str>>(column)?.unwrap_or("null")).map_err(sqlx::Error::decode)
    }

    /// A variant of an enum, under its name in the API.
    pub(crate) fn word<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        T::deserialize(self.get::<&str>(column)?.into_deserializer())
            .map_err(|error: value::Error| sqlx::Error::decode(error))
    }

    pub(crate) fn parsed<T>(&self, column: &str) -> sqlx::Result<T>
    where
        T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
    {
        self.get::<&str>(column)?.parse().map_err(sqlx::Error::decode)
    }

    fn at<'a, T: FromValue<'a>>(&'a self, index: usize) -> sqlx::Result<T> {
        let value =
            self.values.get(index).ok_or(sqlx::Error::ColumnIndexOutOfBounds { index, len: self.values.len() })?;
        let mismatch = || format!("the column {} holds no {}", self.columns[index], type_name::<T>());
        T::from_value(value).ok_or_else(|| sqlx::Error::Decode(mismatch().into()))
    }
}

pub(crate) trait FromRow: Sized {
    fn from_row(row: &Row) -> sqlx::Result<Self>;
}

impl FromRow for Row {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(row.clone())
    }
}

macro_rules! single_columns {
    ($($column:ty),*) => {$(
        impl FromRow for $column {
            fn from_row(row: &Row) -> sqlx::Result<Self> {
                row.at(0)
            }
        }
    )*};
}

single_columns!(bool, i64, String);

macro_rules! tuples {
    ($(($($column:ident $index:tt),*))*) => {$(
        impl<$($column: for<'a> FromValue<'a>),*> FromRow for ($($column,)*) {
            fn from_row(row: &Row) -> sqlx::Result<Self> {
                Ok(($(row.at($index)?,)*))
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
