//! What a column can hold, and the way between that and Rust's types.

use serde::Serialize;

/// Even a null has a type, since PostgreSQL fixes the types of a statement's parameters when it first sees them.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Value {
    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Self::Integer(None) | Self::Real(None) | Self::Text(None) | Self::Bytes(None))
    }
}

pub(crate) trait ToValue {
    const NULL: Value;

    fn to_value(&self) -> Value;
}

/// [`ToValue`], for a list of values of several types.
pub(crate) trait AnyValue: Sync {
    fn value(&self) -> Value;
}

impl<T: ToValue + Sync> AnyValue for T {
    fn value(&self) -> Value {
        self.to_value()
    }
}

pub(crate) trait FromValue<'a>: Sized {
    fn from_value(value: &'a Value) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl ToValue for $integer {
            const NULL: Value = Value::Integer(None);

            fn to_value(&self) -> Value {
                Value::Integer(Some(i64::from(*self)))
            }
        }

        impl FromValue<'_> for $integer {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::Integer(Some(integer)) = *value { integer.try_into().ok() } else { None }
            }
        }
    )*};
}

integers!(u8, u32, i64);

impl ToValue for bool {
    const NULL: Value = Value::Integer(None);

    fn to_value(&self) -> Value {
        i64::from(*self).to_value()
    }
}

impl FromValue<'_> for bool {
    fn from_value(value: &Value) -> Option<Self> {
        i64::from_value(value).map(|integer| integer != 0)
    }
}

impl ToValue for f64 {
    const NULL: Value = Value::Real(None);

    fn to_value(&self) -> Value {
        Value::Real(Some(*self))
    }
}

impl FromValue<'_> for f64 {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Real(real) = value { *real } else { None }
    }
}

impl ToValue for str {
    const NULL: Value = Value::Text(None);

    /// PostgreSQL's text cannot hold U+0000.
    fn to_value(&self) -> Value {
        Value::Text(Some(self.replace('\0', "\u{fffd}")))
    }
}

impl ToValue for String {
    const NULL: Value = str::NULL;

    fn to_value(&self) -> Value {
        self.as_str().to_value()
    }
}

impl<'a> FromValue<'a> for &'a str {
    fn from_value(value: &'a Value) -> Option<Self> {
        if let Value::Text(text) = value { text.as_deref() } else { None }
    }
}

impl FromValue<'_> for String {
    fn from_value(value: &Value) -> Option<Self> {
        <&str>::from_value(value).map(str::to_owned)
    }
}

impl ToValue for Vec<u8> {
    const NULL: Value = Value::Bytes(None);

    fn to_value(&self) -> Value {
        Value::Bytes(Some(self.clone()))
    }
}

impl<'a> FromValue<'a> for &'a [u8] {
    fn from_value(value: &'a Value) -> Option<Self> {
        if let Value::Bytes(bytes) = value { bytes.as_deref() } else { None }
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    const NULL: Value = T::NULL;

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    const NULL: Value = T::NULL;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::to_value)
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn from_value(value: &'a Value) -> Option<Self> {
        if value.is_null() { Some(None) } else { T::from_value(value).map(Some) }
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data with text keys")
}
