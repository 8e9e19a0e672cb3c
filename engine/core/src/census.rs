use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The size of a JSON document, which reading it as this finds out without keeping any of it. Two bytes of JSON can
/// take hundreds in memory, so its length says too little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census {
    /// Arrays and objects are values too.
    pub values: usize,
    /// How many arrays and objects lie within one another.
    pub depth: usize,
}

impl Census {
    const SCALAR: Self = Self { values: 1, depth: 0 };

    fn of_container<E>(mut next: impl FnMut() -> Result<Option<Self>, E>) -> Result<Self, E> {
        let mut whole = Self { values: 1, depth: 1 };
        while let Some(part) = next()? {
            whole = Self { values: whole.values + part.values, depth: whole.depth.max(1 + part.depth) };
        }
        Ok(whole)
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Counter)
    }
}

struct Counter;

macro_rules! scalars {
    ($($visit:ident($($kind:ty)?))*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Census, E> {
            Ok(Census::SCALAR)
        })*
    };
}

impl<'de> Visitor<'de> for Counter {
    type Value = Census;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Census, A::Error> {
        Census::of_container(|| items.next_element())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Census, A::Error> {
        Census::of_container(|| Ok(entries.next_entry::<IgnoredAny, _>()?.map(|(_, value)| value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_counts_and_no_text_does() {
        let census = serde_json::from_str(r#"{"a": [1, -2, 0.5, [null]], "b": "[{,", "b": {}, "c": true}"#).unwrap();
        assert_eq!(Census { values: 10, depth: 3 }, census);
    }
}
