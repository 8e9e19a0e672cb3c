//! The three functions that AssemblyScript's standard library imports from `env`.

use std::fmt::Write;

use rand_chacha::rand_core::Rng;
use wasmtime::{Caller, Linker, Result, Trap};

use super::{Host, borrow, charge};
use crate::limits;

const MODULE: &str = "env";
/// Writing out a float takes far longer than copying its digits.
const NUMBER_FUEL: usize = 1000;

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap(MODULE, "abort", abort)?;
    linker.func_wrap(
        MODULE,
        "trace",
        |caller: Caller<Host>, text: u32, count: u32, a: f64, b: f64, c: f64, d: f64, e: f64| {
            trace(caller, text, &[a, b, c, d, e][..count.min(5) as usize])
        },
    )?;
    linker.func_wrap(MODULE, "seed", |mut caller: Caller<Host>| {
        charge(&mut caller, 8).map(|_| (caller.data_mut().entropy().next_u64() >> 11) as f64)
    })?;
    Ok(())
}

fn abort(mut caller: Caller<Host>, text: u32, file: u32, line: u32, column: u32) -> Result<()> {
    let (text, file) = (string(&mut caller, "env.abort", text)?, string(&mut caller, "env.abort", file)?);
    caller.data_mut().outbox.fail(format!("{text} at {file}:{line}:{column}").trim_start().as_bytes());
    Err(Trap::UnreachableCodeReached.into())
}

fn trace(mut caller: Caller<Host>, text: u32, numbers: &[f64]) -> Result<()> {
    charge(&mut caller, NUMBER_FUEL * numbers.len())?;
    let mut line = string(&mut caller, "env.trace", text)?;
    numbers.iter().try_for_each(|number| write!(line, " {number}"))?;
    caller.data_mut().outbox.log(line.as_bytes());
    Ok(())
}

/// A string is UTF-16, and its length in bytes comes just before it.
fn string(caller: &mut Caller<Host>, import: &'static str, ptr: u32) -> Result<String> {
    if ptr == 0 {
        return Ok(String::new());
    }
    let (length, _) = borrow(caller, import, ptr.wrapping_sub(4), 4)?;
    let length = u32::from_le_bytes(length.try_into()?) as usize;
    let (text, _) = borrow(caller, import, ptr, length.min(2 * limits::FAILURE_BYTES))?;
    let units: Vec<u16> = text.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
    Ok(String::from_utf16_lossy(&units))
}
