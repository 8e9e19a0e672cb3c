//! Zips a folder, in such a way that the same files always give the same bytes.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::archive::{FILES, PATH_BYTES, UNPACKED_BYTES};
use crate::clutter::is_clutter_in;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("cannot read {path}: {1}", path = .0.display())]
    Unreadable(PathBuf, io::Error),
    #[error("{path} holds more than the limit of {FILES} files or {mib} MiB; give the bot a folder of its own", path = .0.display(), mib = UNPACKED_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("{} lies deeper in its bot's folder than the limit of {PATH_BYTES} bytes of path", .0.display())]
    TooDeep(PathBuf),
}

pub fn zip_folder(root: &Path) -> Result<Vec<u8>, FolderError> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut room = UNPACKED_BYTES;
    for (name, path) in list(root)? {
        let mut add = || -> io::Result<usize> {
            let mut content = Vec::new();
            File::open(&path)?.take(room as u64 + 1).read_to_end(&mut content)?;
            if content.len() <= room {
                zip.start_file(&name, options)?;
                zip.write_all(&content)?;
            }
            Ok(content.len())
        };
        let size = add().map_err(|error| FolderError::Unreadable(path, error))?;
        room = room.checked_sub(size).ok_or_else(|| FolderError::TooLarge(root.to_owned()))?;
    }
    Ok(zip.finish().map_err(|error| FolderError::Unreadable(root.to_owned(), error.into()))?.into_inner())
}

/// The files that belong to a bot, without what tools leave beside it.
pub fn files_in(root: &Path) -> Result<Vec<PathBuf>, FolderError> {
    Ok(list(root)?.into_iter().map(|(_, path)| path).collect())
}

/// Each file's name in the zip, and its path.
fn list(root: &Path) -> Result<Vec<(String, PathBuf)>, FolderError> {
    let (mut files, mut folders, mut visited) = (Vec::new(), vec![("bot".to_owned(), root.to_owned())], 0);
    while let Some((prefix, folder)) = folders.pop() {
        let unreadable = |error| FolderError::Unreadable(folder.clone(), error);
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if is_clutter_in(&folder, &name) {
                continue;
            }
            let name = format!("{prefix}/{name}");
            visited += 1;
            // A link to a folder above itself ends at one of these.
            if name.len() > PATH_BYTES {
                return Err(FolderError::TooDeep(path));
            } else if visited > 2 * FILES {
                return Err(FolderError::TooLarge(root.to_owned()));
            } else if path.is_dir() {
                folders.push((name, path));
            } else if path.is_file() {
                files.push((name, path));
            }
        }
    }
    files.sort();
    Ok(files)
}
