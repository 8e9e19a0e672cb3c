//! The `arena` imports. Each is paid for before it does any work, and copies no more than will be kept.

use std::ops::Range;

use wasmtime::wasmparser::ValType::{self, I32, I64};
use wasmtime::{Caller, Engine, Linker, Memory, Result, Trap};

use crate::fault::BadPointer;
use crate::memory_cap::MemoryCap;
use crate::{Allowance, HostFault, Output, Reply, limits};

pub(crate) const MODULE: &str = "arena";
/// Name, parameters and results.
pub(crate) const SIGNATURES: [(&str, &[ValType], &[ValType]); 7] = [
    ("read", &[I32], &[]),
    ("reply", &[I32, I32], &[]),
    ("log", &[I32, I32], &[]),
    ("draw", &[I32, I32], &[]),
    ("fail", &[I32, I32], &[]),
    ("fuel_left", &[], &[I64]),
    ("seed", &[], &[I64]),
];

/// Each call costs this, and 1 for each byte that it names.
const CALL_FUEL: u64 = 100;

/// What a bot's imports read and write.
#[derive(Default)]
pub(crate) struct Host {
    pub(crate) seed: u64,
    pub(crate) message: Vec<u8>,
    /// `log_bytes` and `drawing_bytes` count down.
    pub(crate) allowance: Allowance,
    pub(crate) reply: Reply,
    pub(crate) failure: Option<String>,
    pub(crate) output: Output,
    pub(crate) memory_cap: MemoryCap,
    memory: Option<Memory>,
}

pub(crate) fn linker(engine: &Engine) -> Result<Linker<Host>, HostFault> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(MODULE, "read", read)?;
    for (name, receive) in [("reply", reply as fn(&mut Host, &[u8])), ("log", log), ("draw", draw), ("fail", fail)] {
        linker.func_wrap(MODULE, name, move |mut caller: Caller<Host>, ptr: u32, len: u32| {
            let (bytes, host) = borrow(&mut caller, name, ptr, len as usize)?;
            receive(host, bytes);
            Ok(())
        })?;
    }
    linker.func_wrap(MODULE, "fuel_left", |mut caller: Caller<Host>| charge(&mut caller, 0))?;
    linker.func_wrap(MODULE, "seed", |mut caller: Caller<Host>| charge(&mut caller, 0).map(|_| caller.data().seed))?;
    Ok(linker)
}

fn read(mut caller: Caller<Host>, ptr: u32) -> Result<()> {
    let len = caller.data().message.len();
    let (bytes, host) = borrow(&mut caller, "read", ptr, len)?;
    bytes.copy_from_slice(&host.message);
    Ok(())
}

fn reply(host: &mut Host, bytes: &[u8]) {
    host.reply = match bytes.len() {
        ..=limits::REPLY_BYTES => Reply::Bytes(bytes.to_vec()),
        bytes => Reply::TooLong { bytes },
    };
}

fn log(host: &mut Host, bytes: &[u8]) {
    let line = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let room = &mut host.allowance.log_bytes;
    host.output.log_was_cut |= line.len() >= *room;
    if *room > 0 {
        let kept = &line[..line.len().min(*room - 1)];
        host.output.log.extend(kept.iter().chain(b"\n"));
        *room -= kept.len() + 1;
    }
}

fn draw(host: &mut Host, bytes: &[u8]) {
    // An empty one takes room too, or there would be no end to them.
    match host.allowance.drawing_bytes.checked_sub(bytes.len().max(1)) {
        Some(room) => {
            host.allowance.drawing_bytes = room;
            host.output.drawings.push(bytes.to_vec());
        }
        None => host.output.drawings_were_cut = true,
    }
}

fn fail(host: &mut Host, bytes: &[u8]) {
    let kept = &bytes[..bytes.len().min(limits::FAILURE_BYTES)];
    host.failure.get_or_insert_with(|| String::from_utf8_lossy(kept).into_owned());
}

/// Takes the price of a call, and returns the fuel that is left.
fn charge(caller: &mut Caller<Host>, bytes: usize) -> Result<u64> {
    let left = caller.get_fuel()?.saturating_sub(CALL_FUEL + bytes as u64);
    caller.set_fuel(left)?;
    // Wasmtime checks fuel only at loops and function entries, so a bot can get here after running out.
    if left == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(left) }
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
    let memory =
        caller.data().memory.or_else(|| caller.get_export("memory")?.into_memory()).ok_or(BadPointer(import))?;
    let (bytes, host) = memory.data_and_store_mut(caller);
    host.memory = Some(memory);
    let range = Range { start: ptr as usize, end: (ptr as usize).saturating_add(len) };
    Ok((bytes.get_mut(range).ok_or(BadPointer(import))?, host))
}
