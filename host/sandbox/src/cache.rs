//! Compiled modules and other slow results, on disk. It is only a cache: whatever goes wrong with it costs the time to
//! make them again, and nothing else.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use wasmtime::Engine;
use xxhash_rust::xxh3::Xxh3;

use crate::Supplier;

/// Past this, the files that were used longest ago go. A competitor builds thousands of versions.
const CAPACITY_BYTES: u64 = 1 << 30;
/// Listing a full folder is slow, so after its first write a process does that only once for this many bytes.
const BYTES_BETWEEN_LISTINGS: u64 = CAPACITY_BYTES / 64;
/// The extensions of native code, and of everything else.
const CODE: &str = "cwasm";
const DATA: &str = "data";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Code,
    Data,
}

/// Native code from our own compiler. Loading any other bytes as one would run them unchecked.
pub(crate) struct Artefact(pub(crate) Vec<u8>);

/// A key is part of a file's name.
pub struct Cache {
    /// Without one, nothing is kept.
    folder: Option<PathBuf>,
    pub(crate) supplier: Option<Arc<dyn Supplier>>,
    /// Stands for the engine id, the compiler's settings and this CPU's features.
    engine: String,
    /// What may be written before the folder is listed again.
    slack: AtomicU64,
}

impl Cache {
    pub(crate) fn new(folder: Option<PathBuf>, supplier: Option<Arc<dyn Supplier>>, engine: &Engine) -> Self {
        let mut hasher = Xxh3::new();
        (crate::engine_id(), engine.precompile_compatibility_hash()).hash(&mut hasher);
        Self { folder, supplier, engine: format!("{:016x}", hasher.finish()), slack: AtomicU64::new(0) }
    }

    pub fn load(&self, key: &str) -> Option<Vec<u8>> {
        self.load_as(key, Content::Data)
    }

    pub fn load_as(&self, key: &str, content: Content) -> Option<Vec<u8>> {
        match (&self.supplier, content) {
            (Some(supplier), _) => supplier.load(key, content),
            (None, Content::Code) => self.read(key, CODE),
            (None, Content::Data) => self.read(key, DATA),
        }
    }

    pub fn store(&self, key: &str, bytes: &[u8]) {
        match &self.supplier {
            Some(supplier) => supplier.store(key, bytes),
            None => drop(self.write(key, DATA, bytes)),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.path(key, DATA).is_ok_and(|path| path.exists())
    }

    /// Waits until no other process holds this key, so that two do not make the same thing at once.
    pub fn lock(&self, key: &str) -> Option<File> {
        fs::create_dir_all(self.folder.as_ref()?).ok()?;
        File::create(self.path(key, "lock").ok()?).ok().filter(|file| file.lock().is_ok())
    }

    pub(crate) fn load_code(&self, key: &str) -> Option<Artefact> {
        self.load_as(key, Content::Code).map(Artefact)
    }

    pub(crate) fn store_code(&self, key: &str, artefact: &Artefact) {
        let _ = self.write(key, CODE, &artefact.0);
    }

    fn read(&self, key: &str, extension: &str) -> Option<Vec<u8>> {
        let path = self.path(key, extension).ok()?;
        let mut content = fs::read(&path).ok()?;
        let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        let recorded = content.split_off(content.len().checked_sub(16)?);
        (recorded == self.checksum(key, extension, &content)).then_some(content)
    }

    fn write(&self, key: &str, extension: &str, content: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.folder()?)?;
        let mut file = tempfile::NamedTempFile::new_in(self.folder()?)?;
        file.write_all(content)?;
        file.write_all(&self.checksum(key, extension, content))?;
        file.persist(self.path(key, extension)?)?;
        if self.uses_up_slack(content.len() as u64) { self.shrink_to(CAPACITY_BYTES) } else { Ok(()) }
    }

    /// If so, there is new slack.
    fn uses_up_slack(&self, bytes: u64) -> bool {
        let take = |slack: u64| Some(slack.checked_sub(bytes).unwrap_or(BYTES_BETWEEN_LISTINGS));
        self.slack.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok_and(|slack| slack < bytes)
    }

    fn shrink_to(&self, capacity: u64) -> io::Result<()> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.folder()?)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == CODE || extension == DATA) {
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

    fn folder(&self) -> io::Result<&PathBuf> {
        self.folder.as_ref().ok_or(io::ErrorKind::NotFound.into())
    }

    fn path(&self, key: &str, extension: &str) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(format!("{key}-{}.{extension}", self.engine)))
    }

    /// It ends each file, so that one which is damaged or misnamed is never used. Whoever can write here could run
    /// code as this user anyway, so it need not be a cryptographic hash, which would slow each start of Python.
    fn checksum(&self, key: &str, extension: &str, content: &[u8]) -> [u8; 16] {
        let mut hasher = Xxh3::new();
        (key, extension, &self.engine).hash(&mut hasher);
        hasher.update(content);
        hasher.digest128().to_le_bytes()
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    fn cache(folder: &tempfile::TempDir, engine: &str) -> Cache {
        Cache { folder: Some(folder.path().to_owned()), supplier: None, engine: engine.to_owned(), slack: 0.into() }
    }

    #[test]
    fn data_and_code_from_another_engine_are_ignored_even_under_our_name() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, theirs) = (cache(&folder, "ours"), cache(&folder, "theirs"));
        theirs.store_code("bot", &Artefact(vec![1, 2, 3]));
        ours.store("bot", &[1, 2, 3]);
        assert_eq!(theirs.load_code("bot").unwrap().0, [1, 2, 3]);
        for impostor in [theirs.path("bot", CODE), ours.path("bot", DATA)] {
            fs::copy(impostor.unwrap(), ours.path("bot", CODE).unwrap()).unwrap();
            assert!(ours.load_code("bot").is_none());
        }
    }

    #[test]
    fn the_folder_is_listed_at_the_first_write_and_then_after_every_16_mib() {
        let cache = cache(&tempfile::tempdir().unwrap(), "ours");
        let listings = [1, 10 << 20, 6 << 20, 1, 1, 17 << 20].map(|bytes| cache.uses_up_slack(bytes));
        assert_eq!(listings, [true, false, false, true, false, true]);
    }

    #[test]
    fn the_files_that_were_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(&folder, "ours");
        for (second, bot) in [(3, "new"), (2, "old"), (1, "used again")] {
            cache.store(bot, &[0; 84]);
            let file = File::options().write(true).open(cache.path(bot, DATA).unwrap()).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        cache.load("used again").unwrap();
        cache.shrink_to(200).unwrap();
        assert_eq!(["old", "new", "used again"].map(|bot| cache.has(bot)), [false, true, true]);
    }
}
