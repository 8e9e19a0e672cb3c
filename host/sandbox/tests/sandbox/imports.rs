use super::*;

const ECHO: &str = "(call $read (i32.const 0)) (call $reply (i32.const 0) (local.get $len))";

// If one of these figures changes, so must the engine id.
#[test]
fn fuel_is_what_the_documented_prices_add_up_to() {
    assert_eq!(fuelpit_sandbox::engine_id(), "wasmtime-48.0.11+host.1");
    assert!(include_str!("../../../../Cargo.toml").contains(r#"wasmtime = { version = "=48.0.11""#));
    assert_eq!(one_turn("", "").fuel, 1);
    assert_eq!(one_turn("(loop) (loop) (block)", "").fuel, 3);
    // Entry, five instructions, and two imports at 100 and 7 bytes each.
    assert_eq!(one_turn(ECHO, "").fuel, 1 + 5 + 2 * 107);
    // Entry, a constant, and 255 for the growth and for each of its three pages.
    assert_eq!(one_turn("(drop (memory.grow (i32.const 3)))", "").fuel, 2 + 4 * 255);
}

#[test]
fn a_bot_reads_each_message_and_replies() {
    let replies = play_in(&SANDBOX, &bot(ECHO, ""), &[b"a longer one", b"short"], ALLOWANCE);
    assert_eq!(replies.into_iter().map(reply).collect::<Vec<_>>(), [&b"a longer one"[..], b"short"]);
}

#[test]
fn the_last_reply_counts_and_none_is_no_fault() {
    let twice_or_never = "(if (local.get $len) (then (call $reply (i32.const 0) (i32.const 2)) (call $reply (i32.const 1) (i32.const 1))))";
    let turns = play_in(&SANDBOX, &bot(twice_or_never, r#"(data (i32.const 0) "ab")"#), &[b"x", b""], ALLOWANCE);
    assert_eq!([&turns[0].result, &turns[1].result], [&Ok(Reply::Bytes(b"b".to_vec())), &Ok(Reply::None)]);
}

#[test]
fn a_reply_over_64_kib_is_not_kept() {
    let reply_of = |len| {
        one_turn(&format!("(drop (memory.grow (i32.const 1))) (call $reply (i32.const 0) (i32.const {len}))"), "")
    };
    assert_eq!(reply(reply_of(65_536)).len(), 65_536);
    assert_eq!(reply_of(65_537).result, Ok(Reply::TooLong { bytes: 65_537 }));
}

#[test]
fn fuel_left_is_exact_and_the_seed_is_the_one_given() {
    let turn = "(i64.store (i32.const 0) (call $fuel_left)) (i64.store (i32.const 8) (call $seed)) (call $reply (i32.const 0) (i32.const 16))";
    // Entry, a constant, the call and the import.
    let left = ALLOWANCE.fuel - 103;
    assert_eq!(reply(one_turn(turn, "")), [left.to_le_bytes(), [8, 7, 6, 5, 4, 3, 2, 1]].concat());
}

#[test]
fn the_start_function_and_initialize_run_once_in_order_on_the_first_calls_fuel() {
    let items = r#"(data (i32.const 0) "si")
        (func $start (call $log (i32.const 0) (i32.const 1))) (start $start)
        (func (export "_initialize") (call $log (i32.const 1) (i32.const 1)))"#;
    let turns = play_in(&SANDBOX, &bot("", items), &[b"", b""], ALLOWANCE);
    let seen: Vec<_> = turns.iter().map(|turn| (&turn.output.log[..], turn.fuel)).collect();
    assert_eq!(seen, [(&b"s\ni\n"[..], 2 * 105 + 1), (b"", 1)]);
}

#[test]
fn each_log_call_is_a_line() {
    let turn = one_turn(
        "(call $log (i32.const 0) (i32.const 2)) (call $log (i32.const 0) (i32.const 3))",
        r#"(data (i32.const 0) "hi\n")"#,
    );
    assert_eq!((&turn.output.log[..], turn.output.log_was_cut), (&b"hi\nhi\n"[..], false));
}

#[test]
fn a_flood_is_cut_marked_and_billed_in_full() {
    let turn = one_turn("(call $log (i32.const 0) (i32.const 60000)) (call $draw (i32.const 0) (i32.const 60000))", "");
    assert_eq!(turn.result, Ok(Reply::None));
    assert_eq!((turn.output.log.len(), turn.output.drawings.len()), (100, 0));
    assert!(turn.output.log_was_cut && turn.output.drawings_were_cut && turn.fuel > 120_000);

    let endless =
        one_turn("(loop (call $log (i32.const 0) (i32.const 0)) (call $draw (i32.const 0) (i32.const 0)) (br 0))", "");
    assert_out_of_fuel(&endless);
    assert_eq!((endless.output.log.len(), endless.output.drawings.len()), (100, 100));
}

#[test]
fn fail_is_a_fault_that_the_instance_survives() {
    let turn = format!("(if (i32.eqz (local.get $len)) (then (call $fail (i32.const 100) (i32.const 4)))) {ECHO}");
    let turns = play_in(&SANDBOX, &bot(&turn, r#"(data (i32.const 100) "oops")"#), &[b"", b"fine"], ALLOWANCE);
    assert_eq!(
        [&turns[0].result, &turns[1].result],
        [&Err(BotFault::Error("oops".into())), &Ok(Reply::Bytes(b"fine".to_vec()))]
    );
}

#[test]
fn nan_has_the_canonical_bits_in_scalars_and_vectors() {
    let turn = "(f32.store (i32.const 0) (f32.div (f32.load (i32.const 32)) (f32.load (i32.const 32))))
        (v128.store (i32.const 4) (f32x4.div (v128.load (i32.const 32)) (v128.load (i32.const 32))))
        (call $reply (i32.const 0) (i32.const 20))";
    assert_eq!(reply(one_turn(turn, "")), 0x7fc0_0000_u32.to_le_bytes().repeat(5));
}

#[test]
fn the_next_instance_finds_nothing_of_the_last_one() {
    let look_then_mark = "(call $reply (i32.const 5000) (i32.const 4)) (i32.store (i32.const 5000) (i32.const -1))";
    for _ in 0..2 {
        let turns = play_in(&SANDBOX, &bot(look_then_mark, ""), &[b"", b""], ALLOWANCE);
        assert_eq!(turns.into_iter().map(reply).collect::<Vec<_>>(), [[0; 4], [0xff; 4]]);
    }
}
