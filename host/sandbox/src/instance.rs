use std::marker::PhantomData;
use std::pin::pin;
use std::task::Poll;

use wasmtime::{Store, TypedFunc};

use crate::imports::{Host, close_call, open_call};
use crate::program::{Program, poll_once};
use crate::{AdmissionError, Allowance, Bot, BotFault, BotThread, HostFault, Rejection, Report, Style, Trap};

/// Far more than copying the largest module's segments takes. It differs between machines, so it is not billed.
const INSTANTIATION_FUEL: u64 = 1_000_000_000;

/// An interpreter's own frames say nothing to a bot's author. So after a trap we call this export of one that we have
/// built, and it passes the frames of the code that it was running to `arena.fail`.
const BACKTRACE_EXPORT: &str = "backtrace";
const BACKTRACE_FUEL: u64 = 200_000_000;

/// One running copy of a bot, with a memory of its own. After it traps, exits or runs out of fuel, drop it: its
/// allocator and stack pointer may be halfway through an update.
pub struct Instance<'thread>(Running, PhantomData<&'thread BotThread>);

enum Running {
    Function(Function),
    Program(Program),
}

/// A bot that is called once for each message.
struct Function {
    store: Store<Host>,
    instance: wasmtime::Instance,
    /// Those that have yet to run.
    initializers: Vec<TypedFunc<(), ()>>,
    turn: TypedFunc<u32, ()>,
    is_interpreter: bool,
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
        let mut store = Store::new(bot.module.module().engine(), Host::new(bot, seed));
        store.limiter(|host| &mut host.memory_cap);
        open_call(&mut store, &[], Allowance { fuel: INSTANTIATION_FUEL, ..Allowance::default() })?;
        let instance = match bot.style() {
            Style::Program => match poll_once(pin!(bot.module.instantiate_async(&mut store))) {
                Poll::Ready(instance) => instance?,
                Poll::Pending => wasmtime::bail!("instantiation waited, though no code ran"),
            },
            _ => bot.module.instantiate(&mut store)?,
        };

        let mut initializers = Vec::new();
        for name in bot.manifest.start.map(|_| crate::start::EXPORT).into_iter().chain(["_initialize"]) {
            if let Some(function) = instance.get_func(&mut store, name) {
                initializers.push(function.typed(&store)?);
            }
        }
        let entry = bot.style().export();
        let running = if bot.style() == Style::Program {
            initializers.push(instance.get_typed_func(&mut store, entry)?);
            Running::Program(Program::new(store, initializers))
        } else {
            let turn = instance.get_typed_func(&mut store, entry)?;
            Running::Function(Function { store, instance, initializers, turn, is_interpreter: bot.runtime.is_some() })
        };
        Ok(Self(running, PhantomData))
    }

    /// Passes one message. The first call runs the module's `start` function and `_initialize` before it.
    pub fn call(&mut self, message: &[u8], allowance: Allowance) -> Result<Report, HostFault> {
        match &mut self.0 {
            Running::Function(function) => function.call(message, allowance),
            Running::Program(program) => program.call(message, allowance),
        }
    }

    /// The memory between calls, for a snapshot. A program's is out of reach.
    pub fn memory(&mut self) -> Option<&[u8]> {
        let Running::Function(Function { store, instance, .. }) = &mut self.0 else { return None };
        Some(instance.get_memory(&mut *store, "memory")?.data(store))
    }
}

impl Function {
    fn call(&mut self, message: &[u8], allowance: Allowance) -> Result<Report, HostFault> {
        open_call(&mut self.store, message, allowance)?;
        let initialized = self.initializers.drain(..).try_for_each(|function| function.call(&mut self.store, ()));
        let ending = initialized.and_then(|()| self.turn.call(&mut self.store, message.len() as u32));
        let mut report = close_call(&mut self.store, ending)?;
        if self.is_interpreter
            && let Err(BotFault::OutOfFuel { backtrace } | BotFault::Trap(Trap { backtrace, .. })) = &mut report.result
        {
            *backtrace = self.ask_for_backtrace()?;
        }
        Ok(report)
    }

    /// The interpreter was stopped halfway, so this may trap too. Then there is no backtrace.
    fn ask_for_backtrace(&mut self) -> Result<String, HostFault> {
        let export = self.instance.get_typed_func::<(), ()>(&mut self.store, BACKTRACE_EXPORT)?;
        open_call(&mut self.store, &[], Allowance { fuel: BACKTRACE_FUEL, ..Allowance::default() })?;
        let ending = export.call(&mut self.store, ());
        Ok(match close_call(&mut self.store, ending)?.result {
            Err(BotFault::Error(frames)) => frames,
            _ => String::new(),
        })
    }
}
