//! Makes the interpreter: link CPython, start it once, compile a snapshot of that, and compile the standard library.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use fuelpit_sandbox::{AdmissionError, Bot, BotThread, Effort, Files, HostFault, Options, Sandbox, hash_of};

use crate::job::Job;
use crate::link::link;
use crate::{CACHE_PREFIX, LIBRARY_FOLDER, OWN_FOLDER, ingredients};

/// How far the making of the interpreter has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub doing: &'static str,
    /// From 0 to 100, by the time that the steps usually take.
    pub percent: u8,
}

pub(crate) struct Interpreter {
    pub(crate) module: Bot,
    /// The standard library and our package, as bytecode.
    library: Files,
}

/// The file in the cached library that names the module.
const NAME_FILE: &str = "interpreter";
/// Far more than starting, or compiling the whole library, takes.
const FUEL: u64 = 1_000_000_000_000;

fn cache_key() -> String {
    format!("{CACHE_PREFIX}library-{}", ingredients::RECIPE)
}

impl Interpreter {
    pub(crate) fn is_cached(sandbox: &Sandbox) -> bool {
        sandbox.cache().has(&cache_key())
    }

    pub(crate) fn obtain(sandbox: &Sandbox, report: &(dyn Fn(Progress) + Sync)) -> Result<Self, HostFault> {
        if let Some(cached) = Self::cached(sandbox) {
            return Ok(cached);
        }
        report(Progress { doing: "getting ready", percent: 0 });
        let _lock = sandbox.cache().lock(&cache_key());
        let obtained = Self::cached(sandbox).map_or_else(|| Self::make(sandbox, report), Ok);
        report(Progress { doing: "done", percent: 100 });
        // No bot is involved yet, so whatever went wrong is our fault.
        obtained.map_err(|error| HostFault::Engine(format!("Python could not be set up: {error}")))
    }

    /// What a Python instance sees, given the bot's own files.
    pub(crate) fn files(&self, own: Files) -> Files {
        with_folders(self.library.clone(), own)
    }

    fn cached(sandbox: &Sandbox) -> Option<Self> {
        let library = Files::from_bytes(&sandbox.cache().load(&cache_key())?)?;
        let module = sandbox.cached_interpreter(str::from_utf8(library.file(NAME_FILE)?).ok()?)?;
        Some(Self { module, library })
    }

    fn make(sandbox: &Sandbox, report: &(dyn Fn(Progress) + Sync)) -> Result<Self, AdmissionError> {
        let step = |doing, percent| report(Progress { doing, percent });
        step("linking CPython", 1);
        let libraries = ingredients::libraries().map_err(HostFault::from)?;
        let sources = ingredients::modules().map_err(HostFault::from)?;
        let with_sources =
            |module: &Bot| module.with_files(with_folders(sources.clone(), Files::default()), String::new());
        let drafts = Sandbox::new(Options { effort: Effort::Draft, ..Options::default() })?;
        let unstarted = drafts.compile_interpreter("draft", &link(&libraries, None).map_err(HostFault::from)?)?;

        step("starting it", 15);
        let started = BotThread::run(|thread| {
            let mut job = Job::new(&with_sources(&unstarted), FUEL, thread)?;
            job.ask(b"import fuelpit._runtime.boot")?;
            Ok::<_, AdmissionError>(link(&libraries, job.memory()).map_err(HostFault::from)?)
        })??;

        step("compiling it for this machine", 35);
        let name = format!("{CACHE_PREFIX}{}", &hash_of(&started)[..16]);
        let module = sandbox.compile_interpreter(&name, &started)?;

        let share = |percent: usize| step("compiling its standard library", 75 + (percent / 4) as u8);
        let mut library = compile_library(&with_sources(&module), &sources, &share)?;
        library.add(NAME_FILE, name.as_bytes());
        sandbox.cache().store(&cache_key(), &library.to_bytes());
        Ok(Self { module, library })
    }
}

fn with_folders(library: Files, own: Files) -> Files {
    Files::default().with_folder(LIBRARY_FOLDER, library).with_folder(OWN_FOLDER, own)
}

/// Each batch gets a new instance, so that the bytecode does not depend on how many cores share the work.
fn compile_library(python: &Bot, sources: &Files, report: &(dyn Fn(usize) + Sync)) -> Result<Files, AdmissionError> {
    let paths: Vec<String> = sources.walk().into_iter().map(|(path, _)| path).collect();
    let batches: Vec<&[String]> = paths.chunks(16).collect();
    let next = AtomicUsize::new(0);
    let work = |thread: &BotThread| {
        let mut compiled = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&batch) = batches.get(index) else { return Ok::<_, AdmissionError>(compiled) };
            report(100 * index / batches.len());
            let mut job = Job::new(python, FUEL, thread)?;
            for path in batch {
                compiled.push((format!("{path}c"), job.compile(LIBRARY_FOLDER, path)?));
            }
        }
    };

    let mut library = Files::default();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(8);
        for worker in Vec::from_iter((0..cores).map(|_| scope.spawn(|| BotThread::run(work)))) {
            for (path, bytecode) in worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?? {
                library.add(&path, bytecode);
            }
        }
        Ok(library)
    })
}
