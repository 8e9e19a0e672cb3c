use std::path::Path;

use anyhow::{Result, bail};
use fuelpit_loader::zip_folder;
use fuelpit_sandbox::limits;

use crate::project::{Project, Rebuild};
use crate::{input, output};

/// The one file that a path stands for. Every command gets it here, so a server is sent the bytes that were played.
pub(crate) struct BotFile {
    pub(crate) bytes: Vec<u8>,
    /// The same module with its debug information, if a build has taken that out.
    pub(crate) unstripped: Option<Vec<u8>>,
}

impl BotFile {
    /// A project is built first, if it has changed.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            bail!("there is no file or folder {}; check the path, or start a bot with `fuelpit new`", path.display());
        }
        match Project::at(path)? {
            Some(project) => project.build(Rebuild::IfChanged),
            None if path.is_dir() => {
                if Project::of_source_in(path)?.is_some_and(|project| project.language.is_compiled()) {
                    let advice = "to have its source built instead, move that away or add a fuelpit.toml";
                    output::tell(format_args!("note: {} is taken for the .wasm file in it; {advice}", path.display()));
                }
                Ok(zip_folder(path)?.into())
            }
            None => Ok(input::read(path, limits::FILE_BYTES)?.into()),
        }
    }
}

impl From<Vec<u8>> for BotFile {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, unstripped: None }
    }
}
