//! The games that come with fuelpit.

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) levels: [&'static str; 5],
}

macro_rules! library {
    ($($name:literal),+ $(,)?) => {
        pub(crate) static GAMES: &[BuiltIn] = &[$(BuiltIn {
            name: $name,
            rules: include_str!(concat!("../games/", $name, ".txt")),
            levels: library!(@levels $name: 0 1 2 3 4),
        }),+];
    };
    (@levels $name:literal: $($level:literal)+) => {
        [$(include_str!(concat!("../games/", $name, "_lvl", $level, ".txt"))),+]
    };
}

library!["butterflies", "crypt", "crates", "starfall", "burrow", "crossing", "gemrush", "tanks"];

/// The names of the built-in games. The first is the default.
pub fn built_in_games() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name)
}

pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name))
}
