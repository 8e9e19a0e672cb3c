//! Reads the files that users name: bots and replays.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use fuelpit_catalog::Entry;
use fuelpit_core::replay::{MAX_FILE_BYTES, Replay};
use fuelpit_referee::Entrant;
use fuelpit_sandbox::{Sandbox, limits};

use crate::wrong_call;

pub(crate) fn is_house_bot(argument: &Path) -> bool {
    argument.as_os_str().as_encoded_bytes().starts_with(b"@")
}

/// Admits a `.wasm` file, or a house bot such as `@champion`.
pub(crate) fn entrant(sandbox: &Sandbox, game: &Entry, argument: &Path) -> Result<Entrant> {
    let shown = argument.to_string_lossy();
    let (name, file) = if is_house_bot(argument) {
        let bot = fuelpit_assets::house_bot(game.name(), &shown).map_err(wrong_call)?;
        (bot.name.to_owned(), bot.wasm.to_vec())
    } else if !argument.exists() && fuelpit_assets::house_bot(game.name(), &format!("@{shown}")).is_ok() {
        bail!("there is no file {shown}; for the house bot, write @{shown}");
    } else {
        (argument.file_stem().unwrap_or_default().to_string_lossy().into_owned(), read(argument, limits::FILE_BYTES)?)
    };
    let bot = sandbox.admit(&file, game.rules.as_str()).map_err(|error| anyhow!(error.sentence(&shown)))?;
    Ok(Entrant { name, bot })
}

/// Returns the file too.
pub(crate) fn replay(path: &Path) -> Result<(Replay, Vec<u8>)> {
    let file = read(path, MAX_FILE_BYTES)?;
    Ok((Replay::from_bytes(&file).with_context(|| path.display().to_string())?, file))
}

/// Stops one byte past the limit, which is enough for the file's own reader to refuse it.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    if path.is_dir() {
        bail!("{} is a folder, not a file", path.display());
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}
