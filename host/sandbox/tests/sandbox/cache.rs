use std::fs;
use std::path::Path;

use fuelpit_sandbox::{AdmissionError, CompileLimits, Compiler, Effort};

use super::*;

/// Without a compiler, it can only load what is cached.
fn sandbox(cache: &Path, has_compiler: bool) -> Sandbox {
    let missing =
        Compiler::Child { program: cache.join("no-such-program"), argument: "", limits: CompileLimits::default() };
    let compiler = if has_compiler { Compiler::InProcess } else { missing };
    Sandbox::new(Options { compiler, cache: Some(cache.to_owned()), ..Options::default() }).unwrap()
}

fn bot_with_large_data() -> Vec<u8> {
    bot("(call $reply (i32.const 0) (i32.const 2))", &format!(r#"(data (i32.const 0) "{}")"#, "x".repeat(60_000)))
}

#[test]
fn a_warm_cache_needs_no_compiler_and_gives_the_same_fuel() {
    let folder = tempfile::tempdir().unwrap();
    let [cold, warm] = [true, false].map(|has_compiler| {
        let turn = play_in(&sandbox(folder.path(), has_compiler), &bot_with_large_data(), &[b""], ALLOWANCE).remove(0);
        (turn.fuel, reply(turn))
    });
    assert_eq!([&cold, &warm], [&(106, b"xx".to_vec()); 2]);
}

#[test]
fn fuel_is_the_same_without_copy_on_write_or_optimisation() {
    let draft = Sandbox::new(Options { effort: Effort::Draft, ..Options::default() }).unwrap();
    let turn = play_in(&draft, &bot_with_large_data(), &[b""], ALLOWANCE).remove(0);
    assert_eq!((turn.fuel, reply(turn)), (106, b"xx".to_vec()));
}

#[test]
fn a_damaged_file_is_compiled_again_and_never_run() {
    let (folder, wasm) = (tempfile::tempdir().unwrap(), bot_with_large_data());
    sandbox(folder.path(), true).admit(&wasm, RULES).unwrap();
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let mut code = fs::read(&path).unwrap();
    let middle = code.len() / 2;
    code[middle] ^= 1;
    fs::write(&path, code).unwrap();

    assert!(matches!(sandbox(folder.path(), false).admit(&wasm, RULES), Err(AdmissionError::Host(_))));
    sandbox(folder.path(), true).admit(&wasm, RULES).unwrap();
    assert!(sandbox(folder.path(), false).admit(&wasm, RULES).is_ok());
}

#[test]
fn a_cache_that_cannot_be_written_does_not_stop_play() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(sandbox(file.path(), true).admit(&bot("", ""), RULES).is_ok());
}
