//! Runs strangers' WebAssembly under fuel. It knows bytes, not games; `docs/abi.md` is its contract.
//!
//! Every ending is one of three: a [`Rejection`] at admission, a [`BotFault`] that is the same on every machine, or a
//! [`HostFault`] that is not, and so gives no result.
//!
//! This crate is internal, and may change in any release.

mod admission;
mod backtrace;
mod cache;
mod compiler;
mod engine;
mod fault;
mod files;
mod imports;
mod instance;
pub mod limits;
mod memory_cap;
mod outbox;
mod pool;
mod profile;
mod program;
mod source_map;
mod start;
mod supplier;
mod thread;
mod watchdog;

use std::path::PathBuf;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use wasmtime::{Engine, InstancePre, Module};

use self::admission::Manifest;
pub use self::admission::{Rejection, Style};
use self::cache::Artefact;
pub use self::cache::{Cache, Content};
pub use self::compiler::{CompileLimits, Compiler, serve_compile_request, spawn_bare};
pub use self::engine::{Effort, engine_id};
pub use self::fault::{BotFault, HostFault, Trap};
pub use self::files::{Files, Node};
use self::imports::{Host, Imports};
pub use self::instance::Instance;
pub use self::outbox::{Allowance, Outbox, Output, Reply, Report};
pub use self::pool::Pool;
pub use self::profile::{Profile, Stack};
pub use self::source_map::{Address, SourceFrame, SourceMap};
pub use self::supplier::Supplier;
pub use self::thread::BotThread;
pub use self::watchdog::Watchdog;

#[derive(Debug, Default)]
pub struct Options {
    pub compiler: Compiler,
    pub effort: Effort,
    /// Where compiled modules are kept between runs. They are native code, so only this user may write there.
    pub cache: Option<PathBuf>,
    /// Takes the place of both `compiler` and `cache`.
    pub supplier: Option<Arc<dyn Supplier>>,
    pub watchdog: Watchdog,
    /// For a process that plays one match after another.
    pub pool: Option<Pool>,
}

pub struct Sandbox {
    engine: Engine,
    imports: Imports,
    compiler: Compiler,
    watchdog: Watchdog,
    cache: Cache,
}

/// An admitted, compiled module, and the files that it may read. Clones share both.
#[derive(Clone)]
pub struct Bot {
    hash: String,
    manifest: Manifest,
    module: InstancePre<Host>,
    files: Option<Files>,
    runtime: Option<String>,
    source_map: Option<Arc<dyn SourceMap>>,
    profile: Option<Profile>,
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

    /// Names the module, if it is an interpreter of ours. It decides fuel as much as the engine does.
    pub fn runtime(&self) -> Option<&str> {
        self.runtime.as_deref()
    }

    /// The same module as part of a larger bot. `hash` is that of the whole.
    #[must_use]
    pub fn with_files(&self, files: Files, hash: String) -> Self {
        Self { hash, files: Some(files), ..self.clone() }
    }
}

/// A file's SHA-256, in hexadecimal.
pub fn hash_of(file: &[u8]) -> String {
    hex::encode(Sha256::digest(file))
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
        let engine = engine::new(options.effort, true, options.pool)?;
        watchdog::start_ticking(&engine)?;
        Ok(Self {
            imports: Imports::new(&engine)?,
            compiler: options.compiler,
            watchdog: options.watchdog,
            cache: Cache::new(options.cache, options.supplier, &engine),
            engine,
        })
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Checks a module against the ABI, the limits and the `rules` that it is to play, and compiles it unless the
    /// cache has it.
    pub fn admit(&self, file: &[u8], rules: &str) -> Result<Bot, AdmissionError> {
        let manifest = admission::inspect(file, &self.imports)?;
        manifest.check_rules(rules)?;
        let artefact = Artefact(self.native_code(&start::defer(file, manifest.start)?)?);
        let bot = self.link(&artefact, &hash_of(file), &manifest)?;
        BotThread::run(|thread| Instance::try_out(&bot, thread))??;
        Ok(bot)
    }

    /// Compiles a module unless the cache has it. With [`Compiler::Child`], this process never parses the module.
    pub fn native_code(&self, module: &[u8]) -> Result<Vec<u8>, AdmissionError> {
        if let Some(supplier) = &self.cache.supplier {
            return supplier.native_code(module);
        }
        let key = hash_of(module);
        if let Some(Artefact(code)) = self.cache.load_code(&key) {
            return Ok(code);
        }
        let artefact = self.compiler.compile(&self.engine, module)?;
        self.cache.store_code(&key, &artefact);
        Ok(artefact.0)
    }

    /// Compiles an interpreter that we have built, which no admission limit applies to. It exports `turn` and
    /// `backtrace`. `name` must change whenever the module does.
    pub fn compile_interpreter(&self, name: &str, module: &[u8]) -> Result<Bot, HostFault> {
        let artefact = Artefact(self.engine.precompile_module(module)?);
        self.cache.store_code(name, &artefact);
        Ok(Bot { runtime: Some(name.to_owned()), ..self.link(&artefact, name, &Manifest::OWN)? })
    }

    pub fn cached_interpreter(&self, name: &str) -> Option<Bot> {
        let bot = self.link(&self.cache.load_code(name)?, name, &Manifest::OWN).ok()?;
        Some(Bot { runtime: Some(name.to_owned()), ..bot })
    }

    fn link(&self, artefact: &Artefact, hash: &str, manifest: &Manifest) -> Result<Bot, HostFault> {
        #[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
        // SAFETY: an `Artefact` comes only from our own compiler, directly, through our checksummed cache, or
        // through a `Supplier`, which vouches for the same.
        let module = unsafe { Module::deserialize(&self.engine, &artefact.0) }?;
        Ok(Bot {
            hash: hash.to_owned(),
            manifest: manifest.clone(),
            module: self.imports.linker(manifest.style).instantiate_pre(&module)?,
            files: None,
            runtime: None,
            source_map: None,
            profile: None,
            watchdog: self.watchdog,
        })
    }
}
