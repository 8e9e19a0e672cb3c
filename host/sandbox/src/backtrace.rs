//! Puts a bot's call stack into words.

use std::fmt::Write;

use wasmtime::{FrameInfo, WasmBacktrace};

use crate::{Address, SourceFrame, SourceMap};

const LONGEST_NAME: usize = 200;

/// Frames that every Rust panic or failed allocation has on top, and that say nothing of the bot.
const RUNTIME: [&str; 7] = [
    "__rustc::",
    "std::panicking::",
    "core::panicking::",
    "std::sys::",
    "std::process::",
    "std::alloc::",
    "alloc::alloc::",
];

/// A line a frame, innermost first.
pub(crate) fn describe(backtrace: &WasmBacktrace, source_map: Option<&dyn SourceMap>) -> String {
    let address = |call: &FrameInfo| Address { function: call.func_index(), offset: call.func_offset().unwrap_or(0) };
    let addresses: Vec<Address> = backtrace.frames().iter().map(address).collect();
    let mut located = source_map.map(|map| map.locate(&addresses)).unwrap_or_default().into_iter();

    let frames = backtrace.frames().iter().flat_map(|call| {
        let in_source = located.next().filter(|frames| !frames.is_empty());
        in_source.unwrap_or_else(|| vec![SourceFrame::default()]).into_iter().map(|SourceFrame { inlined, place }| {
            (function_name(inlined.as_deref().or(call.func_name()), call.func_index()), place)
        })
    });
    let frames: Vec<_> = frames.skip_while(|(name, _)| RUNTIME.iter().any(|prefix| name.starts_with(prefix))).collect();

    let mut lines = String::new();
    for calls in frames.chunk_by(|a, b| a == b) {
        let (name, place) = &calls[0];
        let place = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let _ = writeln!(lines, "  in {name}{place}{}", if calls.len() > 1 { ", repeatedly" } else { "" });
    }
    lines
}

pub(crate) fn function_name(symbol: Option<&str>, index: u32) -> String {
    let Some(symbol) = symbol else { return format!("function {index}") };
    let mut name = format!("{:#}", rustc_demangle::demangle(&symbol[..symbol.floor_char_boundary(10 * LONGEST_NAME)]));
    name.truncate(name.floor_char_boundary(LONGEST_NAME));
    name
}
