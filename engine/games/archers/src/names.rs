//! Enums whose variants have fixed names in settings, level files and JSON.

use fuelpit_core::text::{quoted, suggestion};

/// Defines an enum with `ALL`, `name`, `Display`, and a `FromStr` that ignores case. The text after `as` says what one
/// of them is called in an error.
macro_rules! named {
    ($(#[$meta:meta])* pub enum $enum:ident as $noun:literal { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum $enum {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $crate::names::find($noun, text, Self::ALL, Self::name)
            }
        }
    };
}
pub(crate) use named;

/// A longer list of choices would bury the error.
const MAX_CHOICES_SHOWN: usize = 12;

pub(crate) fn find<T: Copy>(noun: &str, text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    all.iter().copied().find(|&known| name(known).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names = all.iter().copied().map(name);
        let hint = match all.len() {
            ..=MAX_CHOICES_SHOWN => format!("; choose from {}", names.collect::<Vec<_>>().join(", ")),
            _ => suggestion(text, names),
        };
        format!("there is no {noun} {}{hint}", quoted(text))
    })
}
