use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::Store;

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
}

impl Shelf {
    /// Returns the hash once the file is safely on disk, so that a row which names it never points at nothing.
    pub(crate) fn put(&self, bytes: &[u8]) -> io::Result<String> {
        let hash = hex::encode(Sha256::digest(bytes));
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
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
        if hex::encode(Sha256::digest(&bytes)) != hash {
            return Err(io::Error::new(io::ErrorKind::InvalidData, format!("the stored file {hash} is damaged")));
        }
        Ok(bytes)
    }
}
