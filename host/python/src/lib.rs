//! Python bots. CPython becomes one module that speaks the bot ABI, and a bot is that module with its source in its
//! files, so the sandbox runs it like any other.
//!
//! The module is made on first use and then cached. It is the same, byte for byte, on every machine.
//!
//! This crate is internal, and may change in any release.

mod ingredients;
mod interpreter;
mod job;
mod link;

use std::sync::{Arc, Mutex, PoisonError};

use fuelpit_sandbox::{AdmissionError, Bot, BotThread, Files, HostFault, Rejection, Sandbox, hash_of};

pub use self::ingredients::licence;
use self::interpreter::Interpreter;
pub use self::interpreter::Progress;
use self::job::Job;

/// How the cache's keys for the interpreter begin. Any other key of ours is that of one bot's bytecode.
pub const CACHE_PREFIX: &str = "python-";

/// Names all that the interpreter is made from.
pub const RECIPE: &str = ingredients::RECIPE;

/// What all of a bot's `.py` files may add up to.
pub const SOURCE_BYTES: usize = 2 << 20;
/// Several times what ordinary source of that size takes to compile.
const COMPILE_FUEL: u64 = 50_000_000_000;

// What an instance finds at the root of its files. The Python side has these names too.
const OWN_FOLDER: &str = "bot";
const LIBRARY_FOLDER: &str = "python";
const BYTECODE_FOLDER: &str = "compiled";
/// The rules, and then the path of each of the bot's files, a line each.
const MANIFEST: &str = "manifest";

/// Bytecode is usually about as large as its source, but the compiler writes out constants such as `"x" * 4096`.
pub fn bytecode_limit(own: &Files) -> usize {
    let sources = own.walk().into_iter().filter(|(path, _)| path.ends_with(".py"));
    sources.map(|(_, source)| 1024 + 16 * source.len()).sum::<usize>() + (1 << 20)
}

pub struct Python {
    interpreter: Mutex<Option<Arc<Interpreter>>>,
    report: Box<dyn Fn(Progress) + Send + Sync>,
}

impl Python {
    /// `report` is called only if the interpreter has to be made.
    pub fn new(report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { interpreter: Mutex::default(), report: Box::new(report) }
    }

    pub fn is_cached(sandbox: &Sandbox) -> bool {
        Interpreter::is_cached(sandbox)
    }

    /// Loads or makes the interpreter now, so that the first bot need not wait for that.
    pub fn prepare(&self, sandbox: &Sandbox) -> Result<(), HostFault> {
        self.interpreter(sandbox).map(drop)
    }

    /// Compiles a bot's source, and checks that it loads within `start_fuel`. `hash` is that of its file.
    pub fn admit(
        &self,
        sandbox: &Sandbox,
        own: &Files,
        hash: &str,
        rules: &str,
        start_fuel: u64,
    ) -> Result<Bot, AdmissionError> {
        let files = own.walk();
        let sources: Vec<_> = files.iter().filter(|(path, _)| path.ends_with(".py")).collect();
        let found = sources.iter().map(|(_, source)| source.len()).sum();
        if found > SOURCE_BYTES {
            return Err(Rejection::Limit { what: "bytes of Python source", found, limit: SOURCE_BYTES }.into());
        }

        let interpreter = self.interpreter(sandbox)?;
        let mut root = interpreter.files(own.clone());
        let manifest = files.iter().fold(rules.to_owned(), |lines, (path, _)| lines + "\n" + path);
        root.add(MANIFEST, manifest.as_bytes());
        let bot = |bytecode| {
            interpreter.module.with_files(root.clone().with_folder(BYTECODE_FOLDER, bytecode), hash.to_owned())
        };

        let key = hash_of(format!("{hash} {rules} {start_fuel} {}", interpreter.module.hash()).as_bytes());
        if let Some(bytecode) = sandbox.cache().load(&key).and_then(|bytes| Files::from_bytes(&bytes)) {
            return Ok(bot(bytecode));
        }
        BotThread::run(|thread| {
            let mut bytecode = Files::default();
            let mut compiler = Job::new(&bot(Files::default()), COMPILE_FUEL, thread)?;
            let (mut found, limit) = (0, bytecode_limit(own));
            for (path, _) in sources {
                let compiled = compiler.compile(OWN_FOLDER, path)?;
                found += compiled.len();
                if found > limit {
                    return Err(Rejection::Limit { what: "bytes of bytecode", found, limit }.into());
                }
                bytecode.add(path, compiled);
            }
            let admitted = bot(bytecode.clone());
            Job::new(&admitted, start_fuel, thread)?.ask(b"")?;
            sandbox.cache().store(&key, &bytecode.to_bytes());
            Ok(admitted)
        })?
    }

    fn interpreter(&self, sandbox: &Sandbox) -> Result<Arc<Interpreter>, HostFault> {
        let mut slot = self.interpreter.lock().unwrap_or_else(PoisonError::into_inner);
        let interpreter = match slot.take() {
            Some(interpreter) => interpreter,
            None => Arc::new(Interpreter::obtain(sandbox, &self.report)?),
        };
        Ok(Arc::clone(slot.insert(interpreter)))
    }
}
