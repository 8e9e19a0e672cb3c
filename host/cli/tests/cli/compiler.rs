//! The compile child, which is this binary.
#![cfg(target_os = "linux")]

use fuelpit_sandbox::{AdmissionError, CompileLimits, Compiler, Options, Rejection, Sandbox};

use super::*;

/// Valid and within every admission limit, but many seconds and hundreds of MiB of work for Cranelift.
pub(crate) fn costly_module() -> Vec<u8> {
    let loops = "(loop (br_if 0 (i32.load (local.get 0))))".repeat(60_000);
    let text = format!(
        r#"(module (memory (export "memory") 1) (func (export "turn") (param i32) {loops}) {})"#,
        format!("(func (param i32) {loops})").repeat(3)
    );
    wat::parse_str(text).unwrap()
}

#[test]
fn a_module_that_passes_a_compile_limit_is_refused_and_the_next_one_compiles() {
    let module = costly_module();
    for limits in
        [CompileLimits { cpu_seconds: 1, memory_mib: 4096 }, CompileLimits { cpu_seconds: 60, memory_mib: 150 }]
    {
        let compiler = Compiler::Child { program: FUELPIT.into(), argument: "compile-for-parent", limits };
        let sandbox = Sandbox::new(Options { compiler, ..Options::default() }).unwrap();
        let refusal = sandbox.admit(&module, "miners@1").err();
        assert!(matches!(refusal, Some(AdmissionError::Rejected(Rejection::TooCostlyToCompile(_)))), "{refusal:?}");
        assert!(sandbox.admit(&bot_that_in_turn(1, "", ""), "miners@1").is_ok());
    }
}
