//! Turns a module's `start` function into an export.
//!
//! Wasmtime would run it inside instantiation, whose fuel differs between machines, so a bot near its limit could
//! fault on one and not on another. As an export, it is called and billed like `_initialize`. No code changes.

use std::borrow::Cow;

use wasm_encoder::{Encode, ExportKind, Module, RawSection, SectionId};
use wasmtime::wasmparser::{Parser, Payload};

use crate::Rejection;

pub(crate) const EXPORT: &str = "fuelpit:start";

/// `wasm` has passed admission, so it has an export section.
pub(crate) fn defer(wasm: &[u8], start: Option<u32>) -> Result<Cow<'_, [u8]>, Rejection> {
    let Some(function) = start else { return Ok(wasm.into()) };
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::StartSection { .. } => {}
            Payload::ExportSection(exports) => {
                let mut data = Vec::new();
                (exports.count() + 1).encode(&mut data);
                data.extend(&wasm[exports.original_position()..exports.range().end]);
                EXPORT.encode(&mut data);
                ExportKind::Func.encode(&mut data);
                function.encode(&mut data);
                module.section(&RawSection { id: SectionId::Export.into(), data: &data });
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range] });
                }
            }
        }
    }
    Ok(module.finish().into())
}
