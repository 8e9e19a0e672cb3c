//! Bots in the `_start` style.

use super::wasi::wasi_bot;
use super::*;

/// Writes back whatever it reads, in pieces of up to four bytes.
const ECHO: &str = "(loop (call $write (#1) (#200) (call $read (#0) (#200) (#4))) (br 0))";

fn run(body: &str, messages: &[&[u8]]) -> Vec<Report> {
    play_both_ways(&wasi_bot("_start", body, ""), messages)
}

fn echo(lines: &str) -> Report {
    run(ECHO, &[lines.as_bytes()]).remove(0)
}

#[test]
fn a_turn_lasts_until_the_program_reads_past_its_message() {
    let turns = run(ECHO, &[b"the first one", b"two", b"the first one"]);
    // Each turn is billed by itself.
    assert!(turns[1].fuel < turns[2].fuel && turns[2].fuel < 2000, "{turns:?}");
    assert_eq!(turns.into_iter().map(reply).collect::<Vec<_>>(), [&b"the first one"[..], b"two", b"the first one"]);
}

#[test]
fn the_last_line_counts_whatever_its_ending() {
    for lines in ["old\nnew", "new\r", "\u{feff}new", "new\n\n  "] {
        assert_eq!(reply(echo(lines)), b"new", "{lines:?}");
    }
    let without_newline = "(loop (call $write (#1) (#200) (i32.sub (call $read (#0) (#200) (#99)) (#1))) (br 0))";
    assert_eq!(reply(run(without_newline, &[b"new"]).remove(0)), b"new");
    assert_eq!(echo("").result, Ok(Reply::None));
}

#[test]
fn a_line_over_64_kib_is_not_kept() {
    assert_eq!(reply(echo(&"x".repeat(65_536))).len(), 65_536);
    assert_eq!(echo(&"x".repeat(65_537)).result, Ok(Reply::TooLong { bytes: 65_537 }));
}

#[test]
fn marked_lines_draw_and_fail() {
    let turn = echo("[]\n@draw {}");
    assert_eq!((&turn.output.drawings[..], &turn.result), (&[b"{}".to_vec()][..], &Ok(Reply::Bytes(b"[]".to_vec()))));
    assert_eq!(echo("@fail \"two\\nlines\"\n[]").result, Err(BotFault::Error("two\nlines".into())));
    assert_eq!(echo("@fail plain").result, Err(BotFault::Error("plain".into())));
}

#[test]
fn stderr_is_the_log_of_its_own_turn() {
    let turns = run(&ECHO.replace("$write (#1)", "$write (#2)"), &[b"one", b"two"]);
    assert_eq!([&turns[0].output.log[..], &turns[1].output.log], [b"one\n", b"two\n"]);
}

#[test]
fn exiting_or_returning_is_a_fault_that_is_billed_in_full() {
    for (body, code) in [("(call $proc_exit (#3))", 3), ("(call $write (#1) (#200) (call $read (#0) (#200) (#9)))", 0)]
    {
        let turn = run(body, &[b"[]"]).remove(0);
        assert_eq!((turn.result, turn.fuel), (Err(BotFault::Exit(Some(code))), ALLOWANCE.fuel));
    }
}

#[test]
fn a_program_runs_out_of_fuel_and_overflows_its_stack_like_any_bot() {
    let in_second_turn =
        |then: &str| format!("(drop (call $read (#0) (#0) (#9))) (drop (call $read (#0) (#0) (#9))) {then}");
    let turns = run(&in_second_turn("(loop (br 0))"), &[b"", b""]);
    assert_eq!(turns[0].result, Ok(Reply::None));
    assert_out_of_fuel(&turns[1]);

    let recursing = wasi_bot("_start", &in_second_turn("(call $again)"), "(func $again (call $again))");
    let turn = play_in(&SANDBOX, &recursing, &[b"", b""], Allowance { fuel: 1_000_000_000, ..ALLOWANCE }).remove(1);
    assert!(matches!(&turn.result, Err(BotFault::Trap(trap)) if trap.cause.contains("stack overflowed")), "{turn:?}");
}

#[test]
fn a_module_with_turn_and_start_is_called_as_a_function() {
    let both = wasi_bot("turn", "(call $reply (#0) (#1))", r#"(func (export "_start") unreachable)"#);
    assert_eq!(reply(play_in(&SANDBOX, &both, &[b""], ALLOWANCE).remove(0)), [0]);
}
