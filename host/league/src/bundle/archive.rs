//! Reads a bundle's files, within limits.

use std::collections::BTreeSet;
use std::io::{Read, Seek};

use fuelpit_core::replay::{MAX_FILE_BYTES, Replay};
use serde::Deserialize;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Error, MANIFEST, Manifest, VERSION};

const MAX_MANIFEST_BYTES: usize = 256 << 20;

pub(super) struct Archive<R> {
    zip: ZipArchive<R>,
    /// A bundle that was unpacked and zipped again has its files in a folder.
    folder: String,
    unread: BTreeSet<String>,
}

impl<R: Read + Seek> Archive<R> {
    pub(super) fn open(file: R) -> Result<Self, Error> {
        let zip = ZipArchive::new(file).map_err(Error::Zip)?;
        let paths: Vec<String> = zip.file_names().flatten().map(String::from).collect();
        let folders = paths.iter().filter_map(|path| path.strip_suffix(MANIFEST));
        let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
        let folder = folders.min_by_key(|folder| folder.len()).ok_or(Error::NotABundle)?.to_owned();
        let unread = paths.iter().filter_map(|path| path.strip_prefix(&folder)).map(String::from).collect();
        Ok(Self { zip, folder, unread })
    }

    pub(super) fn manifest(&mut self) -> Result<Manifest, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let file = self.read(MANIFEST, MAX_MANIFEST_BYTES).map_err(Error::Manifest)?;
        let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file);
        let unreadable = |error: serde_json::Error| Error::Manifest(error.to_string());
        match serde_json::from_slice::<Versioned>(json).map_err(unreadable)?.version {
            ..=VERSION => serde_json::from_slice(json).map_err(unreadable),
            newer => Err(Error::NewerFormat(newer)),
        }
    }

    pub(super) fn replay(&mut self, path: &str) -> Result<Replay, String> {
        Replay::from_bytes(&self.read(path, MAX_FILE_BYTES)?).map_err(|error| error.to_string())
    }

    pub(super) fn unread_replays(&self) -> impl Iterator<Item = &String> {
        self.unread.iter().filter(|path| path.starts_with("replays/") && path.ends_with(".fpr"))
    }

    fn read(&mut self, path: &str, limit: usize) -> Result<Vec<u8>, String> {
        self.unread.remove(path);
        let mut bytes = Vec::new();
        let file = self.zip.by_name(&format!("{}{path}", self.folder));
        match file.and_then(|file| Ok(file.take(limit as u64 + 1).read_to_end(&mut bytes)?)) {
            Ok(length) if length > limit => Err(format!("{path} is larger than the limit of {} MiB", limit >> 20)),
            Ok(_) => Ok(bytes),
            Err(ZipError::FileNotFound) => Err(format!("{path} is missing")),
            Err(error) => Err(format!("{path} is damaged ({error})")),
        }
    }
}
