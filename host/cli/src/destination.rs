//! Writes the file that `--out` names.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::wrong_call;

/// Catches a wrong path before anything is played.
pub(crate) fn check(path: &Path) -> Result<()> {
    if path.is_dir() {
        bail!("cannot write {}: it is a folder", path.display());
    } else if !folder_of(path).is_dir() {
        bail!("cannot write {}: its folder does not exist", path.display());
    }
    Ok(())
}

/// Like `check`, for an option that is easily given a bot's path by mistake.
pub(crate) fn check_is_no_bot(path: &Path, option: &str) -> Result<()> {
    const SOURCE: [&str; 7] = ["py", "zip", "rs", "c", "cpp", "h", "ts"];

    let mut start = [0; 4];
    check(path)?;
    if path.is_file()
        && (path.extension().is_some_and(|extension| SOURCE.iter().any(|source| extension == *source))
            || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"\0asm")
    {
        return Err(wrong_call(format!("{} is a bot, and {option} would overwrite it", path.display())));
    }
    Ok(())
}

/// An older file at the path stays whole unless the new one is written whole.
pub(crate) fn save(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let replace = || {
        if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // A link, a pipe or a device such as /dev/null must be written to, not replaced.
            return write(&mut File::create(path)?);
        }
        // `make_in` gives the file the user's usual permissions, where `tempfile_in` would make it private.
        let mut file = tempfile::Builder::new().make_in(folder_of(path), |temporary| File::create_new(temporary))?;
        write(file.as_file_mut())?;
        file.persist(path).map_err(std::io::Error::from)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
