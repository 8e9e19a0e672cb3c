use std::marker::PhantomData;

use wasmtime::{Store, TypedFunc};

use crate::fault::blame;
use crate::imports::Host;
use crate::{AdmissionError, Bot, BotFault, BotThread, HostFault, Rejection, Watchdog};

/// What instantiation and a `start` function may use. It is not billed, because it differs between machines.
const INSTANTIATION_FUEL: u64 = 200_000_000;

/// What one call may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub fuel: u64,
    pub log_bytes: usize,
    pub drawing_bytes: usize,
}

/// What came of one call.
#[derive(Debug)]
pub struct Report<T> {
    pub result: Result<T, BotFault>,
    /// The whole allowance after a trap, which leaves wasmtime's count stale.
    pub fuel: u64,
    pub output: Output,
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
    meter: Meter,
    turn: TypedFunc<u32, ()>,
    thread: PhantomData<&'thread BotThread>,
}

impl<'thread> Instance<'thread> {
    /// Instantiates a bot and calls its `_initialize`, if it has one.
    pub fn start(bot: &Bot, seed: u64, allowance: Allowance, _: &'thread BotThread) -> Result<Report<Self>, HostFault> {
        let mut meter = Meter::new(bot, seed, allowance)?;
        let started = bot.module.instantiate(&mut meter.store).and_then(|instance| {
            meter.store.data_mut().is_instantiating = false;
            meter.refuel(allowance.fuel)?;
            if let Some(initialize) = instance.get_func(&mut meter.store, "_initialize") {
                initialize.typed::<(), ()>(&meter.store)?.call(&mut meter.store, ())?;
            }
            instance.get_typed_func(&mut meter.store, bot.style().export())
        });
        let Report { result, fuel, output } = meter.report(started)?;
        Ok(Report { result: result.map(|turn| Self { meter, turn, thread: PhantomData }), fuel, output })
    }

    /// Passes one message, and returns the reply if the bot gave one.
    pub fn call(&mut self, message: &[u8], allowance: Allowance) -> Result<Report<Option<Vec<u8>>>, HostFault> {
        let host = self.meter.store.data_mut();
        host.message.clear();
        host.message.extend_from_slice(message);
        (host.allowance, host.reply) = (allowance, None);
        self.meter.refuel(allowance.fuel)?;

        let returned = self.turn.call(&mut self.meter.store, message.len() as u32);
        let Report { result, fuel, output } = self.meter.report(returned)?;
        let reply = self.meter.store.data_mut().reply.take().transpose();
        Ok(Report { result: result.and(reply.map_err(|bytes| BotFault::ReplyTooLong { bytes })), fuel, output })
    }

    /// Finds the one flaw that validation cannot: a segment that does not fit.
    pub(crate) fn try_out(bot: &Bot, _: &BotThread) -> Result<(), AdmissionError> {
        use wasmtime::Trap::{MemoryOutOfBounds, TableOutOfBounds};

        let mut meter = Meter::new(bot, 0, Allowance::default())?;
        match bot.module.instantiate(&mut meter.store) {
            Err(error) if matches!(error.downcast_ref(), Some(MemoryOutOfBounds | TableOutOfBounds)) => {
                Err(Rejection::OutOfBoundsAtLoad.into())
            }
            // Any other trap is in the bot's start function, and is a fault in each match.
            Err(error) => Ok(blame(error, None).map(drop)?),
            Ok(_) => Ok(()),
        }
    }
}

/// A store and its two limits: fuel, and the watchdog behind it.
struct Meter {
    store: Store<Host>,
    watchdog: Watchdog,
}

impl Meter {
    /// Ready to instantiate.
    fn new(bot: &Bot, seed: u64, allowance: Allowance) -> Result<Self, HostFault> {
        let mut store = Store::new(bot.module.module().engine(), Host::default());
        store.limiter(|host| &mut host.memory_cap);
        let host = store.data_mut();
        (host.seed, host.allowance, host.is_instantiating) = (seed, allowance, true);
        let mut meter = Self { store, watchdog: bot.watchdog };
        meter.refuel(INSTANTIATION_FUEL)?;
        Ok(meter)
    }

    fn refuel(&mut self, fuel: u64) -> wasmtime::Result<()> {
        self.store.set_epoch_deadline(self.watchdog.ticks_for(fuel));
        self.store.set_fuel(fuel)
    }

    fn report<T>(&mut self, returned: wasmtime::Result<T>) -> Result<Report<T>, HostFault> {
        let left = self.store.get_fuel()?;
        let host = self.store.data_mut();
        let failure = host.failure.take();
        let mut output = std::mem::take(&mut host.output);
        output.memory_was_refused = std::mem::take(&mut host.memory_cap.reached);
        let (result, left) = match returned {
            Err(error) => (Err(blame(error, failure)?), 0),
            // Fuel is not checked on return, so a call can end after running out.
            Ok(_) if left == 0 => (Err(BotFault::OutOfFuel { backtrace: String::new() }), 0),
            Ok(value) => (failure.map_or(Ok(value), |text| Err(BotFault::Error(text))), left),
        };
        Ok(Report { result, fuel: host.allowance.fuel - left, output })
    }
}
