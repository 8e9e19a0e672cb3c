use std::fmt;
use std::path::Path;

use anyhow::Result;
use fuelpit_core::text::quoted;

use super::c;
use crate::wrong_call;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Rust,
    Python,
    /// And C++.
    C,
    AssemblyScript,
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::Rust, Self::Python, Self::C, Self::AssemblyScript];

    /// As `--lang` takes it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::Python => "python",
            Self::C => "c",
            Self::AssemblyScript => "assemblyscript",
        }
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Python => "py",
            Self::C => "c",
            Self::AssemblyScript => "ts",
        }
    }

    pub(crate) fn is_compiled(self) -> bool {
        self != Self::Python
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let is_named = |language: &Self| [language.name(), language.extension()].contains(&&*name.to_lowercase());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            wrong_call(format!("there is no project for the language {}; give --lang one of {known}", quoted(name)))
        })
    }

    /// `names` are those at the top of the folder.
    pub(super) fn of(folder: &Path, names: &[String]) -> Option<Self> {
        let has = |wanted: &str| names.iter().any(|name| name == wanted);
        // Projects in the other languages often have a Python script or two.
        let signs = [
            (Self::Python, has("bot.py")),
            (Self::Rust, has("Cargo.toml")),
            (Self::AssemblyScript, has("asconfig.json")),
            (Self::C, has(c::FLAGS_FILE) || has("bot.c") || has("bot.cpp")),
            (Self::Python, names.iter().any(|name| name.ends_with(".py"))),
            (Self::C, !c::sources(folder).is_empty()),
        ];
        signs.into_iter().find_map(|(language, is_present)| is_present.then_some(language))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
