//! Answers a cell's requests. The cell may have been taken over, so it gets only what its job needs.

use std::io;

use fuelpit_python::CACHE_PREFIX;
use fuelpit_sandbox::{Content, hash_of};

use super::Options;
use crate::wire::{Request, Setback};

/// Reads an uploaded file, given its hash.
pub type Shelf<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

pub(super) struct Supply<'a> {
    options: &'a Options,
    shelf: Shelf<'a>,
    /// The hashes of the job's bots.
    files: Vec<String>,
    /// The one that the cell has fetched last, and so is admitting.
    admitting: Option<String>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(options: &'a Options, shelf: Shelf<'a>, files: Vec<String>) -> Self {
        Self { options, shelf, files, admitting: None }
    }

    pub(super) fn without_files(options: &'a Options) -> Self {
        Self::new(options, &|_| Err(io::ErrorKind::NotFound.into()), Vec::new())
    }

    pub(super) fn answer(&mut self, request: Request, body: &[u8]) -> Result<Vec<u8>, Setback> {
        let trouble = |cause: &str| Setback::Trouble(cause.to_owned());
        match request {
            Request::File { hash } if self.files.contains(&hash) => (self.shelf)(self.admitting.insert(hash))
                .map_err(|error| trouble(&format!("a bot's file cannot be read: {error}"))),
            Request::File { .. } => Err(trouble("a cell asked for a file that is no part of its job")),
            Request::NativeCode => self.options.sandbox.native_code(body).map_err(Setback::of_admission),
            Request::Cached { key, is_code } => {
                let content = if is_code { Content::Code } else { Content::Data };
                self.cached(&key, content).ok_or_else(|| trouble("not in the cache"))
            }
        }
    }

    pub(super) fn keep(&self, key: &str, data: &[u8]) {
        if let Some(key) = self.own_key(key) {
            self.options.sandbox.cache().store(&key, data);
        }
    }

    fn cached(&self, key: &str, content: Content) -> Option<Vec<u8>> {
        let cache = self.options.sandbox.cache();
        let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !key.strip_prefix(CACHE_PREFIX).is_some_and(is_plain) {
            return cache.load_as(&self.own_key(key)?, content);
        }
        cache.load_as(key, content).or_else(|| {
            (self.options.prepare_python)();
            cache.load_as(key, content)
        })
    }

    /// Each bot has keys of its own, so a cell can neither read nor spoil the bytecode of bots outside its job.
    fn own_key(&self, key: &str) -> Option<String> {
        Some(hash_of(format!("cell {} {key}", self.admitting.as_ref()?).as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use fuelpit_sandbox::Sandbox;

    use super::*;
    use crate::Limits;

    #[test]
    fn a_cell_that_has_been_taken_over_gets_nothing_beyond_its_job() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Some(folder.path().to_owned());
        let sandbox = Sandbox::new(fuelpit_sandbox::Options { cache, ..Default::default() }).unwrap();
        sandbox.cache().store("python-library", b"the library");
        sandbox.cache().store("bytecode", b"the command line's");
        let (program, limits) = ("unused".into(), Limits::default());
        let options = Options { program, argument: "", sandbox, prepare_python: || {}, limits, spare_cells: 0 };
        let shelf = |hash: &str| Ok(hash.as_bytes().to_vec());
        let admitting = |hash: &str| {
            let mut supply = Supply::new(&options, &shelf, vec![hash.to_owned()]);
            assert_eq!(supply.answer(Request::File { hash: hash.to_owned() }, &[]).unwrap(), hash.as_bytes());
            supply
        };
        admitting("honest").keep("bytecode", b"honest bytecode");

        let mut rogue = admitting("rogue");
        assert!(rogue.answer(Request::File { hash: "honest".to_owned() }, &[]).is_err());
        for key in ["bytecode", "python-library/../bytecode"] {
            assert_eq!(rogue.cached(key, Content::Data), None);
        }
        rogue.keep("bytecode", b"spoilt");
        rogue.keep("python-library", b"spoilt");
        assert_eq!(rogue.cached("bytecode", Content::Code), None);

        let load = |key| admitting("honest").cached(key, Content::Data).unwrap();
        assert_eq!([load("bytecode"), load("python-library")], [&b"honest bytecode"[..], b"the library"]);
    }
}
