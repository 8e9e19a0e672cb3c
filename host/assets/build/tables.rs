//! The Rust source that embeds the files, which `lib.rs` includes.

use std::fs;
use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::wasm::Bot;

#[derive(Default)]
pub(crate) struct Tables {
    bots: Vec<String>,
    files: Vec<String>,
}

impl Tables {
    pub(crate) fn add_bot(&mut self, Bot { game, name, description, .. }: &Bot, wasm: &Path) -> Result<()> {
        let hash = hex::encode(Sha256::digest(fs::read(wasm)?));
        self.bots.push(format!(
            "HouseBot {{ game: {game:?}, name: {name:?}, description: {description:?}, hash: {hash:?},
                wasm: include_bytes!({wasm:?}) }}"
        ));
        Ok(())
    }

    pub(crate) fn add_file(&mut self, name: &str, path: &Path) {
        self.files.push(format!("({name:?}, include_bytes!({path:?}))"));
    }

    /// Leaves out hidden files.
    pub(crate) fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result<()> {
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let name = format!("{prefix}/{}", path.file_name().unwrap_or_default().display());
            if path.is_dir() {
                self.add_folder(&name, &path)?;
            } else if !name.contains("/.") {
                self.add_file(&name, &path);
            }
        }
        Ok(())
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let [bots, files] = [&self.bots, &self.files].map(|rows| rows.join(",\n"));
        let source = format!(
            "static HOUSE_BOTS: &[HouseBot] = &[\n{bots}\n];\nstatic FILES: &[(&str, &[u8])] = &[\n{files}\n];\n"
        );
        Ok(fs::write(path, source)?)
    }
}
