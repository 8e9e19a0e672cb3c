//! Reads the files that users name.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use fuelpit_core::replay::{MAX_FILE_BYTES, Replay};
use fuelpit_core::settings::Source;
use fuelpit_loader::Kind;

/// Returns the file too.
pub(crate) fn replay(path: &Path) -> Result<(Replay, Vec<u8>)> {
    let file = read(path, MAX_FILE_BYTES)?;
    Ok((Replay::from_bytes(&file).with_context(|| path.display().to_string())?, file))
}

/// The open file, if it is a zip. A pipe is left unread.
pub(crate) fn zip(path: &Path) -> Option<BufReader<File>> {
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    (Kind::of(file.fill_buf().ok()?) == Kind::Zip).then_some(file)
}

/// Reads UTF-8, UTF-16 with a byte-order mark, or else what Windows calls ANSI.
pub(crate) fn text(path: &Path) -> Result<String> {
    let bytes = read(path, Source::MAX_BYTES)?;
    if bytes.len() > Source::MAX_BYTES {
        bail!("{} is larger than the limit of {} KiB", path.display(), Source::MAX_BYTES >> 10);
    }
    let guess: &'static Encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, ..) = guess.decode(&bytes);
    if text.contains('\0') {
        bail!("{} is not a text file; save it as UTF-8", path.display());
    }
    // Lines that end with a carriage return alone would otherwise be one line.
    let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
    // Without any white space, a file's text would be taken for a name.
    Ok(if text.ends_with('\n') { text } else { text + "\n" })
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
