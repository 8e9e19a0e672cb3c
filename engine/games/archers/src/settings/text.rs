//! Settings that are written as text, so that `--set` and JSON can both give them.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Grid, Mode, names};

macro_rules! as_text {
    ($name:ident $(<$item:ident>)?) => {
        impl$(<$item: Display>)? Serialize for $name$(<$item>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de, $($item: FromStr<Err = String>)?> Deserialize<'de> for $name$(<$item>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.trim().parse().map_err(Error::custom)
            }
        }

        impl$(<$item>)? JsonSchema for $name$(<$item>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                String::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                String::json_schema(generator)
            }
        }
    };
}

as_text!(Listed<T>);
as_text!(ModeChoice);
as_text!(Revive);
as_text!(Solids);

/// Items between commas or semicolons, or a JSON array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed<T>(pub Vec<T>);

impl<T: FromStr<Err = String>> FromStr for Listed<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let items = text.trim_matches(['[', ']']).split([',', ';', '\n']).map(|item| item.trim().trim_matches('"'));
        items.filter(|item| !item.is_empty()).map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl<T: Display> Display for Listed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(T::to_string).collect::<Vec<_>>().join(", "))
    }
}

/// `None` is `auto`: a quest for one seat, and versus for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeChoice(pub Option<Mode>);

impl ModeChoice {
    fn name(self) -> &'static str {
        self.0.map_or("auto", Mode::name)
    }
}

impl FromStr for ModeChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choices = [None, Some(Mode::Versus), Some(Mode::Quest), Some(Mode::Sandbox)].map(Self);
        names::find("mode", text, &choices, Self::name)
    }
}

impl Display for ModeChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// `None` is `auto`: on in a match of two against two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revive(pub Option<bool>);

impl FromStr for Revive {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self(None)),
            "true" | "yes" | "on" | "1" => Ok(Self(Some(true))),
            "false" | "no" | "off" | "0" => Ok(Self(Some(false))),
            _ => Err("it must be true, false or auto".to_owned()),
        }
    }
}

impl Display for Revive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(on) => on.fmt(f),
            None => f.write_str("auto"),
        }
    }
}

/// A grid in place of the level's. It is written as rows from the top, of `#` and `.` or of 1 and 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solids(pub Option<Grid>);

impl FromStr for Solids {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_punctuation = |character: &char| character.is_whitespace() || "[],\"".contains(*character);
        let cells: Vec<char> = text.chars().filter(|character| !is_punctuation(character)).collect();
        if cells.is_empty() {
            return Ok(Self(None));
        }
        if cells.len() != (Grid::ROWS * Grid::COLUMNS) as usize || cells.iter().any(|&cell| !"#.10".contains(cell)) {
            return Err(format!("it must be {} rows of {} cells, each 0 or 1", Grid::ROWS, Grid::COLUMNS));
        }
        let cell = |column, row| cells[((Grid::ROWS - 1 - row) * Grid::COLUMNS + column) as usize];
        Ok(Self(Some(Grid::from_fn(|column, row| matches!(cell(column, row), '#' | '1')))))
    }
}

impl Display for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |grid| grid.fmt(f))
    }
}
