use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use fuelpit_sandbox::hash_of;

use super::Store;

/// How the name of a file that is being written begins.
const UNFINISHED: &str = ".unfinished-";

/// A folder of immutable files, each named by its SHA-256. Its methods block.
pub(crate) struct Shelf {
    folder: PathBuf,
}

impl Store {
    pub(crate) fn bot_files(&self) -> Shelf {
        Shelf { folder: self.folder.join("bots") }
    }

    /// Each with every seat's journal.
    pub(crate) fn replay_files(&self) -> Shelf {
        Shelf { folder: self.folder.join("replays") }
    }

    /// Deletes what a killed server was writing. Only for the server that has claimed the folder.
    pub(crate) fn sweep_shelves(&self) -> io::Result<()> {
        for Shelf { folder } in [self.bot_files(), self.replay_files()] {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes()) {
                    fs::remove_file(entry.path())?;
                }
            }
        }
        Ok(())
    }
}

impl Shelf {
    /// Returns the hash once the file is safely on disk, so that a row which names it never points at nothing.
    pub(crate) fn put(&self, bytes: &[u8]) -> io::Result<String> {
        let hash = hash_of(bytes);
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &self.folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(self.folder.join(&hash))?;
        // Windows cannot open a folder, and does not need to.
        #[cfg(unix)]
        fs::File::open(&self.folder)?.sync_all()?;
        Ok(hash)
    }

    pub(crate) fn size(&self, hash: &str) -> io::Result<u64> {
        Ok(fs::metadata(self.folder.join(hash))?.len())
    }

    pub(crate) fn get(&self, hash: &str) -> io::Result<Vec<u8>> {
        let bytes = fs::read(self.folder.join(hash))?;
        if hash_of(&bytes) != hash {
            return Err(io::Error::new(io::ErrorKind::InvalidData, format!("the stored file {hash} is damaged")));
        }
        Ok(bytes)
    }
}
