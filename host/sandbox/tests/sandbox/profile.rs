//! The expected fuel is counted by hand, from the prices in docs/abi.md.

use super::*;

/// Entering costs 1, the `loop` 1, and each of the N rounds 5.
const SPIN: &str = "(param $n i32) (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))";

/// What each message cost, and each stack's `(fuel, calls)`. The copy must play just as the original does.
fn profile(wasm: &[u8], messages: usize) -> (Vec<u64>, Vec<(String, u64, u64)>) {
    let original = SANDBOX.admit(wasm, RULES).unwrap();
    let (copy, profile) = original.profiled(wasm).unwrap();
    let play = |bot| {
        BotThread::run(|thread| {
            let mut instance = Instance::new(bot, 0, thread).unwrap();
            let reports = (0..messages).map(|_| instance.call(b"message", ALLOWANCE).unwrap());
            reports.map(|report| (report.fuel, report.result.ok())).collect::<Vec<_>>()
        })
        .unwrap()
    };
    let played = play(&original);
    assert_eq!(play(&copy), played);
    let stacks = profile.stacks().into_iter().map(|stack| (stack.functions.join(" "), stack.fuel, stack.calls));
    (played.into_iter().map(|(fuel, _)| fuel).collect(), stacks.collect())
}

fn stacks<const N: usize>(expected: [(&str, u64, u64); N]) -> Vec<(String, u64, u64)> {
    expected.map(|(path, fuel, calls)| (path.to_owned(), fuel, calls)).to_vec()
}

#[test]
fn each_unit_goes_to_the_stack_that_used_it() {
    let items = format!("(func $plan (call $spin (i32.const 3000))) (func $spin {SPIN})");
    let (fuel, found) = profile(&bot("(call $plan) (call $spin (i32.const 1000))", &items), 2);
    let expected = [("turn", 8, 2), ("turn plan", 6, 2), ("turn plan spin", 30_004, 2), ("turn spin", 10_004, 2)];
    assert_eq!((fuel, found), (vec![20_011; 2], stacks(expected)));
}

#[test]
fn a_function_may_end_in_any_way_and_its_bot_sees_the_same_fuel() {
    let turn = "(drop (call $returns)) (call $branches) drop drop (call_indirect (i32.const 0))
        (i64.store (i32.const 0) (call $fuel_left)) (call $reply (i32.const 0) (i32.const 8))";
    let items = "(func $returns (result i32) (block (return (i32.const 1))) unreachable)
        (func $branches (result i32 i64) (block (br 1 (i32.const 1) (i64.const 2))) unreachable)
        (func $pointed) (table funcref (elem $pointed))";
    let expected = [("turn", 219, 1), ("turn returns", 2, 1), ("turn branches", 4, 1), ("turn pointed", 1, 1)];
    assert_eq!(profile(&bot(turn, items), 1), (vec![226], stacks(expected)));
}

#[test]
fn recursion_is_folded_and_start_up_is_counted() {
    let wasm = wat::parse_str(
        r#"(module (memory (export "memory") 1) (start $prepare) (func $prepare)
            (func $turn (export "turn") (param i32) (call $even (i32.const 100)))
            (func $even (param $n i32) (if (local.get $n) (then (call $odd (local.get $n)))))
            (func $odd (param $n i32) (call $even (i32.sub (local.get $n) (i32.const 1)))))"#,
    );
    let expected = [("prepare", 1, 1), ("turn", 3, 1), ("turn even", 503, 101), ("turn even odd", 500, 100)];
    assert_eq!(profile(&wasm.unwrap(), 1), (vec![1007], stacks(expected)));
}

#[test]
fn an_endless_loop_is_billed_all_that_was_left() {
    let (_, found) = profile(&bot("(call $forever)", "(func $forever (loop (br 0)))"), 1);
    assert_eq!(found, stacks([("turn", 2, 1), ("turn forever", ALLOWANCE.fuel - 2, 1)]));
}

#[test]
fn a_programs_stack_lasts_from_turn_to_turn() {
    let wasm = wat::parse_str(format!(
        r#"(module
            (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
            (memory (export "memory") 1)
            (data (i32.const 0) "\10\00\00\00\10\00\00\00")
            (func $main (export "_start")
                (loop
                    (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
                    (call $spin (i32.const 100))
                    (br 0)))
            (func $spin {SPIN}))"#
    ));
    let (fuel, found) = profile(&wasm.unwrap(), 3);
    assert_eq!(found, stacks([("main", fuel.iter().sum::<u64>() - 1506, 1), ("main spin", 1506, 3)]));
}
