use super::*;

const MINIMAL: &str = r#"(memory (export "memory") 1) (func (export "turn") (param i32))"#;
const PACKED: &str = r#"(memory (export "memory") 1) (func (export "turn_packed") (param i32))"#;

fn module(items: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {items})")).unwrap()
}

/// Empty if the file is admitted.
fn refusal(file: &[u8]) -> String {
    SANDBOX.admit(file, RULES).err().map(|error| error.to_string()).unwrap_or_default()
}

#[track_caller]
fn assert_refused(file: &[u8], expected: &str) {
    let refusal = refusal(file);
    assert!(refusal.starts_with(expected) && !refusal.contains('\n'), "{refusal:?} is not {expected:?}");
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let files: [(&[u8], &str); 7] = [
        (b"", "is empty, but a bot is a WebAssembly module"),
        (b"\xef\xbb\xbf\r\n(module)", "is WebAssembly text"),
        (b"fn main() {}", "is source code or other text"),
        (b"\0asm\x0d\0\x01\0", "is a WebAssembly component"),
        // A module that wasmtime has compiled is an ELF file too.
        (b"\x7fELF\x02\x01\x01\xc8", "is native code"),
        (b"Rar!\x1a\x07\0", "is an archive of another kind"),
        (b"\x01\0\x02", "is some other kind of file"),
    ];
    files.into_iter().for_each(|(file, expected)| assert_refused(file, expected));
}

#[test]
fn a_module_cut_at_any_byte_is_refused() {
    let whole = module(MINIMAL);
    (0..whole.len()).for_each(|length| assert_ne!(refusal(&whole[..length]), "", "cut at {length}"));
    assert_refused(&whole[..whole.len() - 1], "is cut short or damaged (unexpected end-of-file at byte ");
}

#[test]
fn a_forbidden_feature_is_named() {
    let features = [
        ("(memory 1 1 shared)", "threads"),
        ("(func (param v128) (drop (i32x4.relaxed_trunc_f32x4_s (local.get 0))))", "relaxed SIMD"),
        ("(memory i64 1)", "64-bit memory"),
        ("(memory 1) (memory 1)", "multiple memories"),
        ("(tag $t) (func (throw $t))", "exceptions"),
        ("(type (struct (field i32)))", "garbage collection"),
        ("(func $f (return_call $f))", "tail calls"),
        ("(func (param externref))", "externref"),
    ];
    for (items, name) in features {
        assert_refused(&module(items), &format!("uses {name}, a WebAssembly feature"));
    }
}

#[test]
fn what_common_toolchains_emit_is_allowed() {
    let items = "(global i32 (i32.add (i32.const 1) (i32.const 2)))
        (func (param v128 f32) (result i32 i32)
            (memory.fill (i32.const 0) (i32.const 0) (i32x4.extract_lane 0 (local.get 0)))
            (i32.extend8_s (i32.const 1)) (i32.trunc_sat_f32_s (local.get 1)))";
    assert_eq!(refusal(&bot("", items)), "");
}

#[test]
fn a_wrong_import_or_export_is_named() {
    let importing = |import: &str| module(&format!("(import {import}) {MINIMAL}"));
    assert_refused(&importing(r#""env" "fetch" (func)"#), "imports env.fetch, which the arena does not provide");
    assert_refused(&importing(r#""env" "\1b[2J\n" (func)"#), "imports env.?[2J, which");
    assert_refused(
        &importing(r#""arena" "log" (func (param i64))"#),
        "declares arena.log as fn(i64), but it must be fn(i32, i32)",
    );
    assert_refused(
        &importing(r#""arena" "seed" (global i64)"#),
        "declares arena.seed as something other than a function",
    );
    assert_refused(&module(r#"(import "env" "memory" (memory 1))"#), "imports its memory");
    assert_refused(&module(r#"(memory (export "memory") 1)"#), "exports none of `turn`, `turn_packed` and `_start`");
    assert_refused(&module(r#"(memory 1) (func (export "turn") (param i32))"#), "does not export its memory");
    assert_refused(&module(r#"(func (export "turn"))"#), "declares `turn` as fn(), but it must be fn(i32)");
    assert_refused(&bot("", r#"(func (export "_initialize") (param i32))"#), "declares `_initialize` as fn(i32)");
    assert_refused(&bot("", r#"(func (export "turn_packed") (param i32))"#), "exports both");
}

#[test]
fn a_packed_bot_must_name_these_rules_and_this_abi() {
    let with_section = |text: &str| module(&format!(r#"(@custom "fuelpit" "{text}") {PACKED}"#));
    assert_eq!(refusal(&with_section("abi=1 later=key rules=chess@1\\00")), "");
    assert_refused(&module(PACKED), "exports `turn_packed` without the `fuelpit` section");
    assert_refused(&with_section("abi=1 rules=chess@2"), "was built for chess@2, not for chess@1");
    assert_refused(&with_section("abi=2 rules=chess@1"), "was built for ABI version 2");
    assert_refused(&with_section("chess"), "has a `fuelpit` section that is not of the form");

    let admitted_before = with_section("abi=1 rules=chess@1");
    assert_eq!(refusal(&admitted_before), "");
    assert!(SANDBOX.admit(&admitted_before, "go@1").is_err());
}

#[test]
fn a_segment_that_does_not_fit_is_found_by_a_trial() {
    assert_refused(&bot("", r#"(data (i32.const 65535) "ab")"#), "cannot be loaded");
    assert_refused(&bot("", "(table 1 funcref) (elem (i32.const 1) $turn)"), "cannot be loaded");
}

/// A module at a limit gets past it, to the check for an entry point; one just over it does not.
#[track_caller]
fn assert_limit(limit: usize, what: &str, build: impl Fn(usize) -> Vec<u8>) {
    assert_refused(&build(limit), "exports none of");
    assert_refused(&build(limit + 1), &format!("has {} {what}, but the limit is {limit}", limit + 1));
}

/// Functions whose bodies have these sizes: no locals, `nop`s and an `end`.
fn functions_of(sizes: &[usize]) -> Vec<u8> {
    // Padded to five bytes, so that the sizes are easy to add up.
    let leb =
        |number: usize| [0, 7, 14, 21, 28].map(|shift| (number >> shift) as u8 & 0x7f | u8::from(shift < 28) << 7);
    let section = |id: u8, entries: Vec<u8>| [&[id][..], &leb(5 + entries.len()), &leb(sizes.len()), &entries].concat();
    let bodies = sizes.iter().map(|&size| [&leb(size)[..], &[0], &vec![1; size - 2], &[0x0b]].concat());
    [module("(type (func))"), section(3, vec![0; sizes.len()]), section(10, bodies.collect::<Vec<_>>().concat())]
        .concat()
}

#[test]
fn each_limit_admits_its_value_and_refuses_one_more() {
    assert_limit(64, "parameters in one function", |n| module(&format!("(func (param {}))", "i32 ".repeat(n))));
    assert_limit(16, "results in one function", |n| {
        module(&format!("(func (result {}) unreachable)", "i32 ".repeat(n)))
    });
    assert_limit(10_000, "locals in one function", |n| module(&format!("(func (local i64 {}))", "i32 ".repeat(n - 1))));
    assert_limit(1000, "globals", |n| module(&"(global i32 (i32.const 0))".repeat(n)));
    assert_limit(1, "tables", |n| module(&"(table 1 funcref)".repeat(n)));
    assert_limit(100_000, "table elements", |n| module(&format!("(table {n} funcref)")));
    assert_limit(1024, "pages (64 KiB each) of initial memory", |n| module(&format!("(memory {n})")));
    assert_limit(50_000, "functions", |n| functions_of(&vec![2; n]));
    assert_limit(1 << 20, "bytes in one function", |n| functions_of(&[n]));
    assert_limit(8 << 20, "bytes of code", |n| functions_of(&[&[1_000_000; 8][..], &[n - 8_000_000 - 50]].concat()));
}

#[test]
fn a_file_of_16_mib_is_admitted_and_a_larger_one_is_not() {
    let padded_to = |size: usize| {
        let mut file = module(MINIMAL);
        let padding = size - file.len() - 5;
        file.extend([
            0,
            padding as u8 | 0x80,
            (padding >> 7) as u8 | 0x80,
            (padding >> 14) as u8 | 0x80,
            (padding >> 21) as u8,
        ]);
        file.resize(size, 0);
        file
    };
    assert_eq!(refusal(&padded_to(16 << 20)), "");
    assert_refused(&padded_to((16 << 20) + 1), "is larger than the limit of 16 MiB");
}
