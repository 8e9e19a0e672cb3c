//! The sandbox, on real wasmtime, with bots written in WebAssembly text.

mod admission;
mod cache;
mod faults;
mod imports;
mod pool;
mod profile;
mod programs;
mod wasi;

use std::sync::LazyLock;

use fuelpit_sandbox::{Allowance, BotFault, BotThread, Instance, Options, Pool, Reply, Report, Sandbox};

const RULES: &str = "chess@1";
const ALLOWANCE: Allowance = Allowance { fuel: 10_000_000, log_bytes: 100, drawing_bytes: 100 };

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Options::default()).unwrap());
static POOLED: LazyLock<Sandbox> = LazyLock::new(|| pooled(100));

fn pooled(instances: usize) -> Sandbox {
    Sandbox::new(Options { pool: Some(Pool { instances }), ..Options::default() }).unwrap()
}

/// A bot with every import and one page of memory. `items` follow the function `turn`, whose parameter is `$len`.
fn bot(turn: &str, items: &str) -> Vec<u8> {
    let text = format!(
        r#"(module
            (import "arena" "read" (func $read (param i32)))
            (import "arena" "reply" (func $reply (param i32 i32)))
            (import "arena" "log" (func $log (param i32 i32)))
            (import "arena" "draw" (func $draw (param i32 i32)))
            (import "arena" "fail" (func $fail (param i32 i32)))
            (import "arena" "fuel_left" (func $fuel_left (result i64)))
            (import "arena" "seed" (func $seed (result i64)))
            (memory (export "memory") 1)
            (func $turn (export "turn") (param $len i32) {turn})
            {items})"#
    );
    wat::parse_str(text).unwrap()
}

/// Sends each message to one instance.
fn play_in(sandbox: &Sandbox, wasm: &[u8], messages: &[&[u8]], allowance: Allowance) -> Vec<Report> {
    let bot = sandbox.admit(wasm, RULES).unwrap();
    let play = |thread: &BotThread| {
        let mut instance = Instance::new(&bot, 0x0102_0304_0506_0708, thread).unwrap();
        messages.iter().map(|message| instance.call(message, allowance).unwrap()).collect()
    };
    BotThread::run(play).unwrap()
}

/// It must go the same way with a pool as without.
fn play_both_ways(wasm: &[u8], messages: &[&[u8]]) -> Vec<Report> {
    let [plain, pooled] = [&SANDBOX, &POOLED].map(|sandbox| play_in(sandbox, wasm, messages, ALLOWANCE));
    assert_eq!(format!("{plain:?}"), format!("{pooled:?}"));
    plain
}

fn one_turn(turn: &str, items: &str) -> Report {
    play_both_ways(&bot(turn, items), &[b"message"]).remove(0)
}

fn reply(turn: Report) -> Vec<u8> {
    let Ok(Reply::Bytes(bytes)) = turn.result else { panic!("{turn:?} has no reply") };
    bytes
}

#[track_caller]
fn assert_out_of_fuel(turn: &Report) {
    assert!(matches!(turn.result, Err(BotFault::OutOfFuel { .. })), "{turn:?}");
    assert_eq!(turn.fuel, ALLOWANCE.fuel);
}
