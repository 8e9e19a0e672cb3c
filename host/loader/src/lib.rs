//! Turns whatever a user hands in into an admitted bot. The command line and the server share it, so they agree.
//!
//! A bot is always one file: a module, Python source, or a zip. A folder is zipped first.
//!
//! This crate is internal, and may change in any release.

mod archive;
mod clutter;
mod folder;
mod kind;
mod named;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fuelpit_core::Rules;
use fuelpit_core::text::quoted;
use fuelpit_python::Python;
use fuelpit_sandbox::{AdmissionError, Bot, Files, HostFault, Node, Rejection, Sandbox, hash_of};
use lru::LruCache;

pub use self::clutter::is_clutter;
pub use self::folder::{FolderError, files_in, zip_folder};
pub use self::kind::Kind;

/// What the bots that are kept ready may weigh, going by their files.
const READY_BYTES: usize = 256 << 20;
/// Roughly what the smallest bot takes once it is compiled.
const LEAST_WEIGHT: usize = 1 << 20;

/// A bot of one Python file has this name in the sandbox, so that renaming it cannot change its fuel.
const ONLY_SOURCE: &str = "bot.py";
const MAIN_MODULE: &str = "bot.wasm";

pub struct Loader {
    sandbox: Sandbox,
    python: Python,
    /// With their weights, by hash and terms.
    ready: Mutex<LruCache<String, (Bot, usize)>>,
}

/// What a bot is admitted for.
#[derive(Clone, Copy)]
pub struct Terms {
    pub rules: Rules,
    /// Python source must load within this.
    pub start_fuel: u64,
}

impl Terms {
    fn key(self, file: &str) -> String {
        format!("{file} {} {}", self.rules, self.start_fuel)
    }
}

impl Loader {
    pub fn new(sandbox: Sandbox, python: Python) -> Self {
        Self { sandbox, python, ready: Mutex::new(LruCache::unbounded()) }
    }

    pub fn prepare_python(&self) -> Result<(), HostFault> {
        self.python.prepare(&self.sandbox)
    }

    /// What `admit` returned for the file with this hash, if that is still kept.
    pub fn recall(&self, hash: &str, terms: Terms) -> Option<Bot> {
        self.ready().get(&terms.key(hash)).map(|(bot, _)| bot.clone())
    }

    pub fn admit(&self, file: &[u8], terms: Terms) -> Result<Bot, AdmissionError> {
        self.admit_as(Kind::of(file), file, terms)
    }

    pub fn admit_as(&self, kind: Kind, file: &[u8], terms: Terms) -> Result<Bot, AdmissionError> {
        let (hash, rules) = (hash_of(file), terms.rules.as_str());
        let key = if kind == Kind::of(file) { terms.key(&hash) } else { terms.key(&format!("{hash} {kind:?}")) };
        if let Some((bot, _)) = self.ready().get(&key) {
            return Ok(bot.clone());
        }

        let mut files = Files::default();
        match kind {
            Kind::Module => {}
            Kind::Python => _ = files.add(ONLY_SOURCE, file),
            Kind::Zip => files = archive::unzip(file)?,
        }
        let bot = if kind == Kind::Module {
            self.sandbox.admit(file, rules)?
        } else if let Some((name, module)) = main_module(&files)? {
            let bot = self.sandbox.admit(module, rules).map_err(|error| in_file(error, name))?;
            bot.with_files(files.clone(), hash)
        } else {
            self.python.admit(&self.sandbox, &files, &hash, rules, terms.start_fuel)?
        };

        let weight = file.len() + files.walk().iter().map(|(_, content)| content.len()).sum::<usize>();
        let weight = weight + if bot.runtime().is_some() { fuelpit_python::bytecode_limit(&files) } else { 0 };
        let mut ready = self.ready();
        ready.put(key, (bot.clone(), weight.max(LEAST_WEIGHT)));
        while ready.iter().map(|(_, (_, weight))| weight).sum::<usize>() > READY_BYTES {
            ready.pop_lru();
        }
        Ok(bot)
    }

    fn ready(&self) -> MutexGuard<'_, LruCache<String, (Bot, usize)>> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where this user's compiled bots are kept between runs, unless the user has no home folder.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FUELPIT_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::cache_dir()?.join("fuelpit").join("modules")))
}

/// The module that plays in an admitted file, or `None` for a Python bot.
pub fn module_in(file: &[u8]) -> Option<Cow<'_, [u8]>> {
    match Kind::of(file) {
        Kind::Zip => Some(main_module(&archive::unzip(file).ok()?).ok()??.1.to_vec().into()),
        _ => file.starts_with(b"\0asm").then_some(file.into()),
    }
}

/// The module that plays, or `None` for a Python bot.
fn main_module(files: &Files) -> Result<Option<(&str, &[u8])>, Rejection> {
    let modules = files.entries().filter_map(|(name, node)| match node {
        Node::File(content) if name.ends_with(".wasm") => Some((name, &content[..])),
        _ => None,
    });
    let refuse = |reason| Err(Rejection::Other(reason));
    match (files.file(MAIN_MODULE), &modules.collect::<Vec<_>>()[..]) {
        (Some(module), _) => Ok(Some((MAIN_MODULE, module))),
        (None, &[only]) => Ok(Some(only)),
        (None, [(first, _), (second, _), ..]) => refuse(format!(
            "holds both {} and {}; name the one that plays {MAIN_MODULE}",
            quoted(first),
            quoted(second)
        )),
        (None, []) if files.walk().iter().any(|(path, _)| path.ends_with(".py")) => Ok(None),
        (None, []) => refuse("holds no .py file, and no .wasm file at its top".to_owned()),
    }
}

fn in_file(error: AdmissionError, name: &str) -> AdmissionError {
    match error {
        AdmissionError::Rejected(reason) => Rejection::Other(format!("holds {}, which {reason}", quoted(name))).into(),
        host @ AdmissionError::Host(_) => host,
    }
}
