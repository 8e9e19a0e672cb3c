//! Compiled modules on disk. It is only a cache: whatever goes wrong with it costs a compilation and nothing else.

use std::fs;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};
use wasmtime::Engine;

/// Past this, the oldest files go. A competitor builds thousands of versions.
const CAPACITY_BYTES: u64 = 1 << 30;
const EXTENSION: &str = "cwasm";

/// Native code from our own compiler. Loading any other bytes as one would run them unchecked.
pub(crate) struct Artefact(pub(crate) Vec<u8>);

pub(crate) struct DiskCache {
    folder: PathBuf,
    /// Stands for the engine id, the compiler's settings and this CPU's features.
    engine: String,
}

impl DiskCache {
    pub(crate) fn new(folder: PathBuf, engine: &Engine) -> Self {
        let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
        (crate::engine_id(), engine.precompile_compatibility_hash()).hash(&mut hasher);
        Self { folder, engine: format!("{:016x}", hasher.finish()) }
    }

    pub(crate) fn load(&self, bot: &str) -> Option<Artefact> {
        let mut code = fs::read(self.path(bot)).ok()?;
        let recorded = code.split_off(code.len().checked_sub(32)?);
        (recorded == self.checksum(bot, &code)).then_some(Artefact(code))
    }

    pub(crate) fn store(&self, bot: &str, artefact: &Artefact) {
        let store = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&artefact.0)?;
            file.write_all(&self.checksum(bot, &artefact.0))?;
            file.persist(self.path(bot))?;
            self.shrink_to(CAPACITY_BYTES)
        };
        let _ = store();
    }

    fn shrink_to(&self, capacity: u64) -> io::Result<()> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if path.extension() == Some(EXTENSION.as_ref()) {
                let metadata = path.metadata()?;
                files.push((metadata.modified()?, metadata.len(), path));
            }
        }
        files.sort_unstable();
        let mut total = 0;
        for (_, bytes, path) in files.iter().rev() {
            total += bytes;
            if total > capacity {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn path(&self, bot: &str) -> PathBuf {
        self.folder.join(format!("{bot}-{}.{EXTENSION}", self.engine))
    }

    /// It ends each file, so that one which is damaged or misnamed is never run.
    fn checksum(&self, bot: &str, code: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(bot).chain_update(&self.engine).chain_update(code).finalize().into()
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    fn cache(folder: &tempfile::TempDir, engine: &str) -> DiskCache {
        DiskCache { folder: folder.path().to_owned(), engine: engine.to_owned() }
    }

    #[test]
    fn code_from_another_engine_is_ignored_even_under_our_name() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, theirs) = (cache(&folder, "ours"), cache(&folder, "theirs"));
        theirs.store("bot", &Artefact(vec![1, 2, 3]));
        fs::copy(theirs.path("bot"), ours.path("bot")).unwrap();
        assert_eq!(theirs.load("bot").unwrap().0, [1, 2, 3]);
        assert!(ours.load("bot").is_none());
    }

    #[test]
    fn the_oldest_files_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(&folder, "ours");
        for (second, bot) in [(2, "middle"), (1, "old"), (3, "new")] {
            cache.store(bot, &Artefact(vec![0; 68]));
            let file = fs::File::options().write(true).open(cache.path(bot)).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        cache.shrink_to(200).unwrap();
        assert_eq!(["old", "middle", "new"].map(|bot| cache.load(bot).is_some()), [false, true, true]);
    }
}
