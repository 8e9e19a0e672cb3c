//! The tokens that `login` has stored.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Address;
use crate::{destination, input};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Logins {
    /// The one that commands use unless they are told another.
    server: Option<String>,
    /// By server.
    tokens: BTreeMap<String, String>,
}

impl Logins {
    pub(crate) fn path() -> Result<PathBuf> {
        let folder = std::env::var_os("FUELPIT_CONFIG").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = folder.or_else(|| Some(dirs::config_dir()?.join("fuelpit")));
        Ok(folder.context("this user has no home folder; set FUELPIT_CONFIG to a folder")?.join("logins.toml"))
    }

    pub(crate) fn load() -> Result<Self> {
        let Some(path) = Self::path().ok().filter(|path| path.exists()) else { return Ok(Self::default()) };
        let text = input::text(&path)?;
        // The parser's own message would quote the line, and so perhaps a token.
        toml::from_str(&text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            anyhow!(
                "{} is damaged at line {line}; mend that, or delete it and run `fuelpit login` again",
                path.display()
            )
        })
    }

    pub(crate) fn save(&self) -> Result<()> {
        let path = Self::path()?;
        let write = || -> Result<()> {
            let folder = destination::folder_of(&path);
            fs::create_dir_all(folder)?;
            // Only its owner can read such a file, from the moment that it exists.
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(toml::to_string(self)?.as_bytes())?;
            file.persist(&path).map_err(std::io::Error::from)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn server(&self) -> Option<&str> {
        self.server.as_deref()
    }

    pub(super) fn token(&self, server: &Address) -> Option<&str> {
        self.tokens.get(&server.to_string()).map(String::as_str)
    }

    pub(crate) fn add(&mut self, server: &Address, token: String) {
        self.tokens.insert(server.to_string(), token);
        self.server = Some(server.to_string());
    }

    /// Says whether there was a token to forget.
    pub(crate) fn remove(&mut self, server: &Address) -> bool {
        self.server.take_if(|usual| *usual == server.to_string());
        self.tokens.remove(&server.to_string()).is_some()
    }
}
