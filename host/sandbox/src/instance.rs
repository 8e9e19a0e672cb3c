use std::marker::PhantomData;

use wasmtime::{Store, TypedFunc};

use crate::fault::blame;
use crate::imports::Host;
use crate::{AdmissionError, Bot, BotFault, BotThread, HostFault, Rejection, Watchdog};

/// Far more than copying the largest module's segments takes. It differs between machines, so it is not billed.
const INSTANTIATION_FUEL: u64 = 1_000_000_000;

/// What one call may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub fuel: u64,
    pub log_bytes: usize,
    pub drawing_bytes: usize,
}

/// What came of one call.
#[derive(Debug)]
pub struct Report {
    pub result: Result<Reply, BotFault>,
    /// The whole allowance after a trap, which leaves wasmtime's count stale.
    pub fuel: u64,
    pub output: Output,
}

/// What the bot last passed to `arena.reply`.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Reply {
    #[default]
    None,
    Bytes(Vec<u8>),
    TooLong {
        bytes: usize,
    },
}

/// What a bot left for its author in one call. It is kept after a fault too.
#[derive(Debug, Default)]
pub struct Output {
    /// Whole lines, as the bot sent them.
    pub log: Vec<u8>,
    pub log_was_cut: bool,
    pub drawings: Vec<Vec<u8>>,
    pub drawings_were_cut: bool,
    pub memory_was_refused: bool,
}

/// One running copy of a bot, with a memory of its own. After it traps or runs out of fuel, drop it: its allocator
/// and stack pointer may be halfway through an update.
pub struct Instance<'thread> {
    store: Store<Host>,
    watchdog: Watchdog,
    /// Those that have yet to run.
    initializers: Vec<TypedFunc<(), ()>>,
    turn: TypedFunc<u32, ()>,
    thread: PhantomData<&'thread BotThread>,
}

impl<'thread> Instance<'thread> {
    /// None of the bot's code runs yet.
    pub fn new(bot: &Bot, seed: u64, thread: &'thread BotThread) -> Result<Self, HostFault> {
        Ok(Self::instantiate(bot, seed, thread)?)
    }

    /// Finds the one flaw that validation cannot: a segment that does not fit.
    pub(crate) fn try_out(bot: &Bot, thread: &'thread BotThread) -> Result<(), AdmissionError> {
        use wasmtime::Trap::{MemoryOutOfBounds, TableOutOfBounds};

        Self::instantiate(bot, 0, thread).map(drop).map_err(|error| match error.downcast_ref() {
            Some(MemoryOutOfBounds | TableOutOfBounds) => Rejection::SegmentDoesNotFit.into(),
            _ => HostFault::from(error).into(),
        })
    }

    fn instantiate(bot: &Bot, seed: u64, _: &'thread BotThread) -> wasmtime::Result<Self> {
        let mut store = Store::new(bot.module.module().engine(), Host::default());
        store.data_mut().seed = seed;
        store.limiter(|host| &mut host.memory_cap);
        refuel(&mut store, bot.watchdog, INSTANTIATION_FUEL)?;
        let instance = bot.module.instantiate(&mut store)?;

        let mut initializers = Vec::new();
        for name in bot.manifest.start.map(|_| crate::start::EXPORT).into_iter().chain(["_initialize"]) {
            if let Some(function) = instance.get_func(&mut store, name) {
                initializers.push(function.typed(&store)?);
            }
        }
        let turn = instance.get_typed_func(&mut store, bot.style().export())?;
        Ok(Self { store, watchdog: bot.watchdog, initializers, turn, thread: PhantomData })
    }

    /// Passes one message. The first call runs the module's `start` function and `_initialize` before it.
    pub fn call(&mut self, message: &[u8], allowance: Allowance) -> Result<Report, HostFault> {
        let host = self.store.data_mut();
        host.message.clear();
        host.message.extend_from_slice(message);
        host.allowance = allowance;
        refuel(&mut self.store, self.watchdog, allowance.fuel)?;

        let initialized = self.initializers.drain(..).try_for_each(|function| function.call(&mut self.store, ()));
        let returned = initialized.and_then(|()| self.turn.call(&mut self.store, message.len() as u32));

        let left = self.store.get_fuel()?;
        let host = self.store.data_mut();
        let (reply, failure) = (std::mem::take(&mut host.reply), host.failure.take());
        let mut output = std::mem::take(&mut host.output);
        output.memory_was_refused = std::mem::take(&mut host.memory_cap.reached);
        let (result, left) = match returned {
            Err(error) => (Err(blame(error, failure)?), 0),
            // Fuel is not checked on return, so a call can end after running out.
            Ok(()) if left == 0 => (Err(BotFault::OutOfFuel { backtrace: String::new() }), 0),
            Ok(()) => (failure.map_or(Ok(reply), |text| Err(BotFault::Error(text))), left),
        };
        Ok(Report { result, fuel: allowance.fuel - left, output })
    }
}

fn refuel(store: &mut Store<Host>, watchdog: Watchdog, fuel: u64) -> wasmtime::Result<()> {
    store.set_epoch_deadline(watchdog.ticks_for(fuel));
    store.set_fuel(fuel)
}
