use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::json::exact_integer;
use crate::{Rng, Seat};

/// Decides everything random in a match. Written in decimal; a string in JSON, whose numbers are too short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u128);

impl Seed {
    /// What `arena.seed` gives the bot in a seat. It is cipher output, so it does not reveal the match seed.
    #[doc(hidden)]
    pub fn for_bot(self, seat: Seat) -> u64 {
        let mut rng = Rng::new(self, "bots");
        for _ in 0..seat.0 {
            rng.next_u64();
        }
        rng.next_u64()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a seed is a whole number from 0 to 2^128 - 1")]
pub struct BadSeed;

impl FromStr for Seed {
    type Err = BadSeed;

    fn from_str(text: &str) -> Result<Self, BadSeed> {
        text.trim().parse().map(Self).map_err(|_| BadSeed)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrNumber;

        impl Visitor<'_> for TextOrNumber {
            type Value = Seed;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number from 0 to 2^128 - 1, in quotes if it is large")
            }

            fn visit_u64<E>(self, number: u64) -> Result<Seed, E> {
                Ok(Seed(number.into()))
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Seed, E> {
                let whole =
                    exact_integer(number).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))?;
                self.visit_u64(whole)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Seed, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_any(TextOrNumber)
    }
}

impl JsonSchema for Seed {
    fn schema_name() -> Cow<'static, str> {
        "Seed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[0-9]+$" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_is_a_decimal_string_in_json() {
        let json = serde_json::to_string(&Seed(u128::MAX)).unwrap();
        assert_eq!(json, r#""340282366920938463463374607431768211455""#);
        assert_eq!(serde_json::from_str::<Seed>(&json).unwrap(), Seed(u128::MAX));
        assert_eq!(serde_json::from_str::<Seed>("7").unwrap(), Seed(7));
        assert_eq!(serde_json::from_str::<Seed>("7.0").unwrap(), Seed(7));
        assert!(["-7", "7.5", "1e30"].iter().all(|json| serde_json::from_str::<Seed>(json).is_err()));
    }
}
