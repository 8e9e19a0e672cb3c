//! Counts exactly where a bot's fuel goes, by call stack.
//!
//! Wasmtime keeps the fuel count in a register, and writes it back only at calls and returns, so sampling would read a
//! stale one. Instead each function of a copy of the module calls us as it starts and ends, and we refund those calls.

mod hooks;
mod tree;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wasmtime::{Caller, Module, Result};

use self::tree::CallTree;
use crate::backtrace::function_name;
use crate::imports::{Host, Imports};
use crate::{AdmissionError, Bot, HostFault, start};

/// What wasmtime charges for entering a function. It is taken before the function's first instruction.
const ENTRY_FUEL: u64 = 1;

/// Gathers the fuel of a bot's instances, each as it is dropped.
#[derive(Clone)]
pub struct Profile {
    symbols: Arc<BTreeMap<u32, String>>,
    trees: Arc<Mutex<Vec<CallTree>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    /// Outermost first. Recursion is folded, so each function is there once.
    pub functions: Vec<String>,
    /// What the last function used itself, and in the imports that it called.
    pub fuel: u64,
    pub calls: u64,
}

impl Bot {
    /// A copy that plays alike but slower, given the module that this bot was admitted from.
    ///
    /// It runs out of fuel up to two units early, so take a match's result from the original.
    pub fn profiled(&self, module: &[u8]) -> Result<(Self, Profile), AdmissionError> {
        let (module, symbols) = hooks::insert(&start::defer(module, self.manifest.start)?)?;
        let engine = self.module.module().engine();
        let mut linker = Imports::new(engine)?.linker(self.style()).clone();
        let mut link = || {
            linker.func_wrap(hooks::MODULE, hooks::ENTER, enter)?.func_wrap(hooks::MODULE, hooks::LEAVE, leave)?;
            linker.instantiate_pre(&Module::from_binary(engine, &module)?)
        };
        let module = link().map_err(HostFault::from)?;
        let profile = Profile { symbols: Arc::new(symbols), trees: Arc::default() };
        Ok((Self { module, profile: Some(profile.clone()), source_map: None, ..self.clone() }, profile))
    }
}

impl Profile {
    pub fn stacks(&self) -> Vec<Stack> {
        let mut merged = BTreeMap::<Vec<u32>, (u64, u64)>::new();
        for (path, fuel, calls) in self.trees().iter().flat_map(CallTree::paths) {
            let sums = merged.entry(path).or_default();
            *sums = (sums.0 + fuel, sums.1 + calls);
        }
        let name = |index: u32| function_name(self.symbols.get(&index).map(String::as_str), index);
        let stack = |(path, (fuel, calls)): (Vec<u32>, _)| Stack {
            functions: path.into_iter().map(name).collect(),
            fuel,
            calls,
        };
        merged.into_iter().map(stack).collect()
    }

    fn trees(&self) -> MutexGuard<'_, Vec<CallTree>> {
        self.trees.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One instance's part of a profile.
pub(crate) struct Tally {
    profile: Profile,
    tree: CallTree,
    /// The fuel that was left when the tree was last billed.
    left: u64,
}

impl Tally {
    pub(crate) fn new(profile: Profile) -> Self {
        Self { profile, tree: CallTree::default(), left: 0 }
    }

    pub(crate) fn open_call(&mut self, allowed: u64) {
        self.left = allowed;
    }

    /// Bills the running function for all that was used since the last time.
    pub(crate) fn settle(&mut self, left: u64) {
        self.tree.bill(std::mem::replace(&mut self.left, left).saturating_sub(left));
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        self.profile.trees().push(std::mem::take(&mut self.tree));
    }
}

fn enter(mut caller: Caller<Host>, function: u32) -> Result<()> {
    let left = refund(&mut caller, hooks::ENTER_FUEL)?;
    if let Some(tally) = &mut caller.data_mut().tally {
        tally.settle(tally.left.min(left + ENTRY_FUEL));
        tally.tree.enter(function);
    }
    Ok(())
}

fn leave(mut caller: Caller<Host>) -> Result<()> {
    let left = refund(&mut caller, hooks::LEAVE_FUEL)?;
    if let Some(tally) = &mut caller.data_mut().tally {
        tally.settle(left);
        tally.tree.leave();
    }
    Ok(())
}

/// Returns the fuel that is left then. A count of 0 may stand for a debt, so it stays.
fn refund(caller: &mut Caller<Host>, fuel: u64) -> Result<u64> {
    match caller.get_fuel()? {
        0 => Ok(0),
        left => caller.set_fuel(left + fuel).map(|()| left + fuel),
    }
}
