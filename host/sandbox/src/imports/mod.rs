//! All that a bot can import. Each call is paid for before it does any work.

mod arena;
mod assemblyscript;
mod wasi;

use std::mem::take;
use std::sync::Arc;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;
use sha2::{Digest, Sha256};
use wasmtime::{AsContextMut, Caller, Engine, FuncType, Linker, Memory, Result, Store, Trap};

use crate::fault::{BadPointer, blame};
use crate::memory_cap::MemoryCap;
use crate::profile::Tally;
use crate::program::Mailbox;
use crate::{Allowance, Bot, BotFault, HostFault, Outbox, Report, SourceMap, Style, Watchdog, limits};

/// Each call costs this, and 1 for each byte that it names.
const CALL_FUEL: u64 = 100;

/// What a bot's imports read and write.
#[derive(Default)]
pub(crate) struct Host {
    seed: u64,
    message: Vec<u8>,
    /// How much of the message a program has read from stdin.
    message_read: usize,
    /// Only a program has one.
    pub(crate) mailbox: Option<Mailbox>,
    outbox: Outbox,
    descriptors: wasi::Descriptors,
    entropy: Option<Box<ChaCha20Rng>>,
    fuel_of_earlier_calls: u64,
    fuel_allowed: u64,
    nanoseconds_slept: u64,
    watchdog: Watchdog,
    pub(crate) memory_cap: MemoryCap,
    memory: Option<Memory>,
    source_map: Option<Arc<dyn SourceMap>>,
    pub(crate) tally: Option<Tally>,
}

impl Host {
    pub(crate) fn new(bot: &Bot, seed: u64) -> Self {
        let descriptors = wasi::Descriptors::new(bot.files.as_ref());
        let (source_map, tally) = (bot.source_map.clone(), bot.profile.clone().map(Tally::new));
        Self { seed, descriptors, watchdog: bot.watchdog, source_map, tally, ..Self::default() }
    }

    fn entropy(&mut self) -> &mut ChaCha20Rng {
        let key = || Sha256::digest(self.seed.to_le_bytes()).into();
        self.entropy.get_or_insert_with(|| Box::new(ChaCha20Rng::from_seed(key())))
    }
}

/// Sets the message and the allowance of the next call.
pub(crate) fn open_call(mut store: impl AsContextMut<Data = Host>, message: &[u8], allowance: Allowance) -> Result<()> {
    let mut store = store.as_context_mut();
    let host = store.data_mut();
    host.message.clear();
    host.message.extend_from_slice(message);
    if host.mailbox.is_some() {
        host.message.push(b'\n');
    }
    (host.message_read, host.outbox, host.fuel_allowed) = (0, Outbox::new(allowance), allowance.fuel);
    if let Some(tally) = &mut host.tally {
        tally.open_call(allowance.fuel);
    }
    let ticks = host.watchdog.ticks_for(allowance.fuel);
    store.set_epoch_deadline(ticks);
    store.set_fuel(allowance.fuel)
}

/// Reports on a call that has returned, trapped, or reached the end of its input.
pub(crate) fn close_call(mut store: impl AsContextMut<Data = Host>, ending: Result<()>) -> Result<Report, HostFault> {
    let mut store = store.as_context_mut();
    let left = store.get_fuel()?;
    let host = store.data_mut();
    let mut outbox = take(&mut host.outbox);
    if let Some(tally) = &mut host.tally {
        tally.settle(left);
    }
    let source_map = host.source_map.as_deref();
    if let Some(map) = source_map {
        outbox.reword(map);
    }
    let fault = match ending {
        Err(error) => Some(blame(error, outbox.failure.take(), source_map)?),
        // Fuel is not checked on return, so a call can end after running out.
        Ok(()) => (left == 0).then(|| BotFault::OutOfFuel { backtrace: String::new() }),
    };
    let used = host.fuel_allowed - if fault.is_some() { 0 } else { left };
    host.fuel_of_earlier_calls = host.fuel_of_earlier_calls.saturating_add(used);
    let mut report = outbox.close(fault, used);
    report.output.memory_was_refused = take(&mut host.memory_cap.reached);
    report.output.memory_bytes = host.memory_cap.bytes;
    Ok(report)
}

/// A program's imports differ in one: reading stdin can wait, which makes all of its calls asynchronous.
pub(crate) struct Imports {
    for_functions: Linker<Host>,
    for_programs: Linker<Host>,
}

impl Imports {
    pub(crate) fn new(engine: &Engine) -> Result<Self, HostFault> {
        let mut for_functions = Linker::new(engine);
        arena::define(&mut for_functions)?;
        assemblyscript::define(&mut for_functions)?;
        wasi::define(&mut for_functions)?;
        let mut for_programs = for_functions.clone();
        wasi::define_waiting_read(for_programs.allow_shadowing(true))?;
        Ok(Self { for_functions, for_programs })
    }

    pub(crate) fn linker(&self, style: Style) -> &Linker<Host> {
        if style == Style::Program { &self.for_programs } else { &self.for_functions }
    }

    pub(crate) fn signature(&self, module: &str, name: &str) -> Option<FuncType> {
        let mut store = Store::new(self.for_functions.engine(), Host::default());
        Some(self.for_functions.get(&mut store, module, name).ok()?.into_func()?.ty(&store))
    }
}

/// Takes the price of a call, and returns the fuel that is left.
fn charge(caller: &mut Caller<Host>, bytes: usize) -> Result<u64> {
    let left = caller.get_fuel()?.saturating_sub(CALL_FUEL + bytes as u64);
    caller.set_fuel(left)?;
    // Wasmtime checks fuel only at loops and function entries, so a bot can get here after running out.
    if left == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(left) }
}

/// Lends out the bot's memory, which admission has made sure of.
fn memory<'a>(caller: &'a mut Caller<Host>) -> (&'a mut [u8], &'a mut Host) {
    match caller.data().memory.or_else(|| caller.get_export("memory")?.into_memory()) {
        Some(memory) => {
            caller.data_mut().memory = Some(memory);
            memory.data_and_store_mut(caller)
        }
        None => (&mut [], caller.data_mut()),
    }
}

fn span(memory: &mut [u8], ptr: u32, len: usize) -> Option<&mut [u8]> {
    memory.get_mut(ptr as usize..)?.get_mut(..len)
}

/// Charges for a range of the bot's memory, and lends it out.
fn borrow<'a>(
    caller: &'a mut Caller<Host>,
    import: &'static str,
    ptr: u32,
    len: usize,
) -> Result<(&'a mut [u8], &'a mut Host)> {
    // A length that cannot be right is reported as that, not as a lack of fuel.
    charge(caller, len.min(limits::MEMORY_BYTES))?;
    let (bytes, host) = memory(caller);
    Ok((span(bytes, ptr, len).ok_or(BadPointer(import))?, host))
}
