//! Is it a core module, and valid with the features that we allow? If not, what is it?

use wasmtime::WasmFeatures;
use wasmtime::wasmparser::{BinaryReaderError, Parser, Validator};

use super::Rejection;
use crate::engine::FEATURES;
use crate::limits;

/// Features that build on others come first, so that the one named is the one that the author chose.
const FORBIDDEN: [(WasmFeatures, &str); 11] = [
    (WasmFeatures::THREADS, "threads"),
    (WasmFeatures::RELAXED_SIMD, "relaxed SIMD"),
    (WasmFeatures::MEMORY64, "64-bit memory"),
    (WasmFeatures::MULTI_MEMORY, "multiple memories"),
    (WasmFeatures::EXCEPTIONS.union(WasmFeatures::LEGACY_EXCEPTIONS), "exceptions"),
    (WasmFeatures::GC, "garbage collection"),
    (WasmFeatures::TAIL_CALL, "tail calls"),
    (WasmFeatures::FUNCTION_REFERENCES, "typed function references"),
    (WasmFeatures::GC_TYPES, "externref"),
    (WasmFeatures::WIDE_ARITHMETIC, "wide arithmetic"),
    (WasmFeatures::CUSTOM_PAGE_SIZES, "custom page sizes"),
];

pub(super) fn check(file: &[u8]) -> Result<(), Rejection> {
    if !file.starts_with(b"\0asm") || Parser::is_component(file) {
        return Err(Rejection::NotAModule(identify(file)));
    }
    if file.len() > limits::FILE_BYTES {
        return Err(Rejection::TooLarge);
    }
    let Err(error) = validate(file, FEATURES) else { return Ok(()) };

    // If it is invalid with every feature too, that error is the real one.
    validate(file, WasmFeatures::all())?;
    let is_needed = |&(feature, _): &(WasmFeatures, _)| validate(file, WasmFeatures::all() - feature).is_err();
    Err(FORBIDDEN.into_iter().find(is_needed).map_or_else(|| error.into(), |(_, name)| Rejection::Feature(name)))
}

fn validate(file: &[u8], features: WasmFeatures) -> Result<(), BinaryReaderError> {
    Validator::new_with_features(features).validate_all(file).map(drop)
}

/// Names the files that people mistake for their bot.
fn identify(file: &[u8]) -> &'static str {
    let start = &file[..file.len().min(512)];
    match start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start).trim_ascii_start() {
        [] => "empty",
        [0, b'a', b's', b'm', ..] => "a WebAssembly component",
        [0x7f, b'E', b'L', b'F', ..] | [b'M', b'Z', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] => "native code",
        [b'!', b'<', b'a', b'r', b'c', b'h', b'>', ..] => "a static library",
        [0x1f, 0x8b, ..] | [b'7', b'z', 0xbc, ..] | [b'R', b'a', b'r', b'!', ..] => "an archive of another kind",
        [_, _, b'\r', b'\n', _, 0, 0, 0, ..] => "compiled Python (.pyc)",
        [0x89, b'F', b'P', b'R', ..] => "a replay",
        [b'(', ..] | [b';', b';', ..] => "WebAssembly text",
        text if !text.contains(&0) => "source code or other text",
        _ => "some other kind of file",
    }
}
