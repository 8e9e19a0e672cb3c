use std::str::FromStr;

use fuelpit_core::text::quoted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whose reading of VGDL a description is written for. One text can play differently in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Gvgai,
    Schaul,
    Rubenvereecken,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the dialects are gvgai, schaul and rubenvereecken, not {}", quoted(.0))]
pub struct UnknownDialect(String);

impl Dialect {
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("gvgai", Self::Gvgai), ("schaul", Self::Schaul), ("rubenvereecken", Self::Rubenvereecken)];

    /// Whether it is one of the two py-vgdl dialects.
    pub(crate) fn is_python(self) -> bool {
        self != Self::Gvgai
    }

    /// The cap of a resource whose type sets none.
    pub(crate) fn usual_cap(self) -> i32 {
        match self {
            Self::Gvgai => 0,
            Self::Schaul => 2,
            Self::Rubenvereecken => i32::MAX,
        }
    }
}

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(text: &str) -> Result<Self, UnknownDialect> {
        let named = Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, dialect)| dialect).ok_or_else(|| UnknownDialect(text.to_owned()))
    }
}
