//! Writes the file that `--out` names.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail};

/// Catches a wrong path before anything is played.
pub(crate) fn check(path: &Path) -> Result<()> {
    if path.is_dir() {
        bail!("cannot write {}: it is a folder", path.display());
    } else if !folder_of(path).is_dir() {
        bail!("cannot write {}: its folder does not exist", path.display());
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
