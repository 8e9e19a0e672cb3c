//! Runs strangers' WebAssembly under fuel. It knows bytes, not games; `docs/abi.md` is its contract.
//!
//! Every ending is one of three: a [`Rejection`] at admission, a [`BotFault`] that is the same on every machine, or a
//! [`HostFault`] that is not, and so gives no result.

mod admission;
mod cache;
mod compiler;
mod engine;
mod fault;
mod imports;
mod instance;
pub mod limits;
mod memory_cap;
mod start;
mod thread;
mod watchdog;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use sha2::{Digest, Sha256};
use wasmtime::{Engine, InstancePre, Linker, Module};

use self::admission::Manifest;
pub use self::admission::{Rejection, Style};
use self::cache::{Artefact, DiskCache};
pub use self::compiler::{CompileLimits, Compiler, serve_compile_request};
pub use self::engine::engine_id;
pub use self::fault::{BotFault, HostFault, Trap};
use self::imports::Host;
pub use self::instance::{Allowance, Instance, Output, Reply, Report};
pub use self::thread::BotThread;
pub use self::watchdog::Watchdog;

const BOTS_IN_MEMORY: NonZeroUsize = NonZeroUsize::new(256).unwrap();

#[derive(Debug, Default)]
pub struct Options {
    pub compiler: Compiler,
    /// Where compiled modules are kept between runs. They are native code, so only this user may write there.
    pub cache: Option<PathBuf>,
    pub watchdog: Watchdog,
}

pub struct Sandbox {
    engine: Engine,
    linker: Linker<Host>,
    compiler: Compiler,
    watchdog: Watchdog,
    on_disk: Option<DiskCache>,
    in_memory: Mutex<LruCache<String, Arc<Bot>>>,
}

/// An admitted, compiled module.
pub struct Bot {
    hash: String,
    manifest: Manifest,
    module: InstancePre<Host>,
    watchdog: Watchdog,
}

impl Bot {
    /// The SHA-256 of its file, in hexadecimal.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn style(&self) -> Style {
        self.manifest.style
    }
}

#[derive(Debug, thiserror::Error)]
pub enum AdmissionError {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error(transparent)]
    Host(#[from] HostFault),
}

impl AdmissionError {
    /// The whole message, given what the file is called.
    pub fn sentence(&self, name: &str) -> String {
        match self {
            Self::Rejected(rejection) => format!("{name} {rejection}"),
            Self::Host(fault) => format!("{name} could not be checked: {fault}"),
        }
    }
}

impl Sandbox {
    pub fn new(options: Options) -> Result<Self, HostFault> {
        let engine = engine::new()?;
        watchdog::start_ticking(&engine)?;
        Ok(Self {
            linker: imports::linker(&engine)?,
            compiler: options.compiler,
            watchdog: options.watchdog,
            on_disk: options.cache.map(|folder| DiskCache::new(folder, &engine)),
            in_memory: Mutex::new(LruCache::new(BOTS_IN_MEMORY)),
            engine,
        })
    }

    /// Checks a file against the ABI, the limits and the `rules` that it is to play, and compiles it unless a cache
    /// has it.
    pub fn admit(&self, file: &[u8], rules: &str) -> Result<Arc<Bot>, AdmissionError> {
        let hash = hex::encode(Sha256::digest(file));
        if let Some(bot) = self.in_memory().get(&hash) {
            bot.manifest.check_rules(rules)?;
            return Ok(Arc::clone(bot));
        }

        let manifest = admission::inspect(file)?;
        manifest.check_rules(rules)?;
        let cached = self.on_disk.as_ref().and_then(|cache| cache.load(&hash));
        let bot = match cached.and_then(|artefact| self.link(&artefact, &hash, &manifest).ok()) {
            Some(bot) => bot,
            None => {
                let artefact = self.compiler.compile(&self.engine, &start::defer(file, manifest.start)?)?;
                let bot = self.link(&artefact, &hash, &manifest)?;
                BotThread::run(|thread| Instance::try_out(&bot, thread))??;
                self.on_disk.iter().for_each(|cache| cache.store(&hash, &artefact));
                bot
            }
        };
        let bot = Arc::new(bot);
        self.in_memory().put(hash, Arc::clone(&bot));
        Ok(bot)
    }

    fn link(&self, artefact: &Artefact, hash: &str, manifest: &Manifest) -> Result<Bot, HostFault> {
        #[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
        // SAFETY: an `Artefact` comes only from our own compiler, directly or through our checksummed cache.
        let module = unsafe { Module::deserialize(&self.engine, &artefact.0) }?;
        let module = self.linker.instantiate_pre(&module)?;
        Ok(Bot { hash: hash.to_owned(), manifest: manifest.clone(), module, watchdog: self.watchdog })
    }

    fn in_memory(&self) -> MutexGuard<'_, LruCache<String, Arc<Bot>>> {
        self.in_memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
