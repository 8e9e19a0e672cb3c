//! Admits opponents as the command line does, with the same cache.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use fuelpit_loader::{Loader, Terms, cache_folder, zip_folder};
use fuelpit_python::{Progress, Python};
use fuelpit_referee::Entrant;
use fuelpit_sandbox::{AdmissionError, HostFault, Options, Sandbox, limits};
use pyo3::PyResult;

use crate::{runtime_error, value_error};

/// `bot` is a house bot's name with its `@`, or the path of a file or folder.
pub(crate) fn admit(bot: &Path, terms: Terms) -> PyResult<Entrant> {
    let (name, file) = match bot.to_str().filter(|name| name.starts_with('@')) {
        Some(name) => {
            let bot = fuelpit_assets::house_bot(terms.rules.game(), name).map_err(value_error)?;
            (bot.name.to_owned(), bot.wasm.to_vec())
        }
        None => (bot.file_stem().map_or("bot".into(), |name| name.to_string_lossy().into_owned()), read(bot)?),
    };
    let loader = loader().map_err(runtime_error)?;
    // The compiler's shared pool would have no threads in a process that Python has forked, and would wait for ever.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(runtime_error)?;
    let admitted = pool.install(|| loader.admit_named(bot, &file, terms)).map_err(|error| {
        let shown = bot.display().to_string();
        match error {
            AdmissionError::Host(_) => runtime_error(error.sentence(&shown)),
            AdmissionError::Rejected(_) => value_error(error.sentence(&shown)),
        }
    })?;
    Ok(Entrant { name, bot: admitted.into() })
}

fn read(path: &Path) -> PyResult<Vec<u8>> {
    if path.is_dir() {
        return zip_folder(path).map_err(value_error);
    }
    let mut file = Vec::new();
    // One byte too many is enough for admission to refuse it.
    File::open(path).and_then(|open| open.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut file)).map_err(
        |error| {
            let advice = "a bot is a .wasm, .py or .zip file, a folder, or a house bot such as @random";
            io::Error::new(error.kind(), format!("cannot read {}: {error}; {advice}", path.display()))
        },
    )?;
    Ok(file)
}

/// One for each process, since a fork does not inherit the watchdog's thread.
fn loader() -> Result<Arc<Loader>, HostFault> {
    static LOADER: Mutex<Option<(u32, Arc<Loader>)>> = Mutex::new(None);

    let mut slot = LOADER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, loader)) = slot.as_ref().filter(|(process, _)| *process == std::process::id()) {
        return Ok(Arc::clone(loader));
    }
    let python = Python::new(|Progress { doing, percent }| {
        eprintln!("fuelpit: setting up Python for bots, once for this machine: {percent}%, {doing}");
    });
    let sandbox = Sandbox::new(Options { cache: cache_folder(), ..Options::default() })?;
    let loader = Arc::new(Loader::new(sandbox, python));
    *slot = Some((std::process::id(), Arc::clone(&loader)));
    Ok(loader)
}
