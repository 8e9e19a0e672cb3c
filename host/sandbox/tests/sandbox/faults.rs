use std::time::Duration;

use fuelpit_sandbox::{HostFault, Trap, Watchdog};

use super::*;

#[track_caller]
fn trap(turn: Report, allowance: Allowance) -> Trap {
    assert_eq!(turn.fuel, allowance.fuel, "a trap is billed in full");
    match turn.result {
        Err(BotFault::Trap(trap)) => trap,
        other => panic!("{other:?} is not a trap"),
    }
}

#[test]
fn an_endless_loop_runs_out_of_fuel_wherever_it_is() {
    let spin = "(func $spin (loop (br 0)))";
    assert_out_of_fuel(&one_turn("(call $spin)", spin));
    assert_out_of_fuel(&one_turn("", &format!("{spin} (start $spin)")));
    assert_out_of_fuel(&one_turn("", &format!(r#"{spin} (export "_initialize" (func $spin))"#)));
}

#[test]
fn passing_the_budget_in_straight_line_code_discards_the_reply() {
    let allowance = Allowance { fuel: 500, ..ALLOWANCE };
    let work = "(local.set $len (i32.const 0))".repeat(300);
    let reply = "(call $reply (i32.const 0) (i32.const 1))";
    for turn in [format!("{work} {reply}"), format!("{reply} {work}")] {
        let turn = play_in(&SANDBOX, &bot(&turn, ""), &[b""], allowance).remove(0);
        assert!(matches!(turn.result, Err(BotFault::OutOfFuel { .. })), "{turn:?}");
    }
}

#[test]
fn bulk_operators_are_billed_by_size() {
    assert_out_of_fuel(&one_turn("(loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 65536)) (br 0))", ""));
    assert_out_of_fuel(&one_turn("(drop (table.grow (ref.null func) (i32.const 0x7fffffff)))", "(table 1 funcref)"));
    // Entry, three constants, 16 and 1,000 bytes.
    assert_eq!(one_turn("(memory.copy (i32.const 0) (i32.const 9) (i32.const 1000))", "").fuel, 1020);
}

#[test]
fn growth_stops_at_the_cap_and_play_goes_on() {
    let fill = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))
        (loop (br_if 0 (i32.ne (table.grow (ref.null func) (i32.const 1000)) (i32.const -1))))
        (i32.store (i32.const 0) (memory.size)) (i32.store (i32.const 4) (table.size))
        (call $reply (i32.const 0) (i32.const 8))";
    for (table, elements) in [("(table 0 funcref)", 100_000_u32), ("(table 0 2500 funcref)", 2000)] {
        let turn = one_turn(fill, table);
        assert!(turn.output.memory_was_refused);
        assert_eq!(reply(turn), [1024_u32.to_le_bytes(), elements.to_le_bytes()].concat());
    }
}

#[test]
fn growth_past_the_modules_own_maximum_is_no_host_fault() {
    let text = r#"(module (memory (export "memory") 1 2)
        (func (export "turn") (param i32) (if (i32.ne (memory.grow (i32.const 2)) (i32.const -1)) (then unreachable))))"#;
    let turn = play_in(&SANDBOX, &wat::parse_str(text).unwrap(), &[b""], ALLOWANCE).remove(0);
    assert_eq!(turn.result, Ok(Reply::None));
}

#[test]
fn the_largest_growth_that_can_be_asked_for_is_no_host_fault() {
    let grow =
        "(i32.store (i32.const 0) (i32.and (memory.grow (i32.const -1)) (table.grow (ref.null func) (i32.const -1))))
        (call $reply (i32.const 0) (i32.const 4))";
    let allowance = Allowance { fuel: 2_000_000_000_000, ..ALLOWANCE };
    assert_eq!(reply(play_in(&SANDBOX, &bot(grow, "(table 9 funcref)"), &[b""], allowance).remove(0)), [0xff; 4]);
}

#[test]
fn endless_recursion_is_a_trap_and_the_host_survives() {
    let allowance = Allowance { fuel: 1_000_000_000, ..ALLOWANCE };
    let loads = (0..500).map(|i| format!("(i64.load (i32.const {i}))")).collect::<String>();
    let bodies = [
        "(call $again)".to_owned(),
        format!("(i32.const 0) {loads} (call $again) {} (i64.store)", "(i64.add)".repeat(499)),
        "(call_indirect (i32.const 0))".to_owned(),
    ];
    for body in bodies {
        let wasm = bot("(call $again)", &format!("(table funcref (elem $again)) (func $again {body})"));
        let trap = trap(play_in(&SANDBOX, &wasm, &[b""], allowance).remove(0), allowance);
        assert_eq!(trap.cause, "its stack overflowed, as in endless recursion");
        assert_eq!(trap.backtrace, "  in again, repeatedly\n");
    }
}

#[test]
fn a_trap_names_its_cause_and_its_functions_and_keeps_the_log() {
    let causes = [
        ("unreachable", "it panicked, aborted or ran `unreachable`"),
        ("(drop (i32.div_u (i32.const 1) (i32.const 0)))", "it divided by zero"),
        ("(drop (i32.load (i32.const 65536)))", "it read or wrote outside its memory"),
        ("(call_indirect (i32.const 0))", "it used a function pointer or table index that is not valid"),
    ];
    let count_down = "(local.set $len (i32.const 100000)) (loop (br_if 0 (local.tee $len (i32.sub (local.get $len) (i32.const 1)))))";
    for (body, cause) in causes {
        let items = format!(r#"(table 1 funcref) (data (i32.const 0) "before") (func $culprit {body})"#);
        let turn = one_turn(&format!("(call $log (i32.const 0) (i32.const 6)) {count_down} (call $culprit)"), &items);
        assert_eq!(turn.output.log, b"before\n");
        let trap = trap(turn, ALLOWANCE);
        assert_eq!((trap.cause.as_str(), trap.backtrace.as_str()), (cause, "  in culprit\n  in turn\n"));
    }
}

#[test]
fn a_range_outside_memory_is_a_trap_in_every_import() {
    let allowance = Allowance { fuel: 1_000_000_000, ..ALLOWANCE };
    let mut calls = vec![("read", "(i32.const 65530)".to_owned())];
    for import in ["reply", "log", "draw", "fail"] {
        calls.extend(
            [(65_536, 1), (-1, 2), (1, -1)].map(|(ptr, len)| (import, format!("(i32.const {ptr}) (i32.const {len})"))),
        );
    }
    for (import, arguments) in calls {
        let turn =
            play_in(&SANDBOX, &bot(&format!("(call ${import} {arguments})"), ""), &[b"message"], allowance).remove(0);
        assert_eq!(trap(turn, allowance).cause, format!("it gave arena.{import} a range outside its memory"));
    }
}

#[test]
fn the_watchdog_blames_the_host() {
    let watchdog = Watchdog { patience: Duration::from_millis(100), fuel_per_second: u64::MAX };
    let sandbox = Sandbox::new(Options { watchdog, ..Options::default() }).unwrap();
    let bot = sandbox.admit(&bot("(loop (br 0))", ""), RULES).unwrap();
    let allowance = Allowance { fuel: 1_000_000_000_000, ..ALLOWANCE };
    let call = |thread: &BotThread| Instance::new(&bot, 0, thread)?.call(b"", allowance);
    assert!(matches!(BotThread::run(call).unwrap(), Err(HostFault::Watchdog)));
}
