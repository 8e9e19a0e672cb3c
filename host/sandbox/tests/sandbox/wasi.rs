//! The WASI subset. Error numbers and record layouts are those of the preview 1 specification.

use fuelpit_sandbox::Files;

use super::*;

/// `body` is all of `entry`. Addresses below 100 are for results, and `items` may add data from 1000 on.
pub(crate) fn wasi_bot(entry: &str, body: &str, items: &str) -> Vec<u8> {
    let imports: String = [
        ("args_get", "i32 i32"),
        ("args_sizes_get", "i32 i32"),
        ("clock_time_get", "i32 i64 i32"),
        ("environ_sizes_get", "i32 i32"),
        ("fd_close", "i32"),
        ("fd_prestat_get", "i32 i32"),
        ("fd_read", "i32 i32 i32 i32"),
        ("fd_readdir", "i32 i32 i32 i64 i32"),
        ("fd_seek", "i32 i64 i32 i32"),
        ("fd_write", "i32 i32 i32 i32"),
        ("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32"),
        ("path_unlink_file", "i32 i32 i32"),
        ("poll_oneoff", "i32 i32 i32 i32"),
        ("random_get", "i32 i32"),
        ("sock_accept", "i32 i32 i32"),
    ]
    .iter()
    .map(|(name, params)| {
        format!(r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {params}) (result i32)))"#)
    })
    .collect();
    let parameter = if entry == "turn" { "(param i32)" } else { "" };
    let text = format!(
        r#"(module {imports}
            (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
            (import "arena" "reply" (func $reply (param i32 i32)))
            (memory (export "memory") 2)
            (func $buffer (param $ptr i32) (param $len i32) (result i32 i32 i32)
                (i32.store (i32.const 100) (local.get $ptr)) (i32.store (i32.const 104) (local.get $len))
                (i32.const 100) (i32.const 1) (i32.const 108))
            (func $read (param $fd i32) (param $ptr i32) (param $len i32) (result i32)
                (drop (call $fd_read (local.get $fd) (call $buffer (local.get $ptr) (local.get $len))))
                (i32.load (i32.const 108)))
            (func $write (param $fd i32) (param $ptr i32) (param $len i32)
                (drop (call $fd_write (local.get $fd) (call $buffer (local.get $ptr) (local.get $len)))))
            (func $open (param $len i32) (param $how i32) (param $rights i64) (result i32)
                (call $path_open (i32.const 3) (i32.const 0) (i32.const 1000) (local.get $len) (local.get $how)
                    (local.get $rights) (i64.const 0) (i32.const 0) (i32.const 112)))
            (func (export "{entry}") {parameter} {body})
            {items})"#
    );
    wat::parse_str(text.replace('#', "i32.const ")).unwrap()
}

/// One turn of a bot that has the files `a.txt` and `sub/b.txt`, and `path` at address 1000. `#1` is a constant.
fn turn_with_files(body: &str, path: &str) -> Report {
    let mut files = Files::default();
    files.add("a.txt", &b"hello"[..]);
    files.add("sub/b.txt", &b"deep"[..]);
    let body = body.replace("PATH", &format!("(#{})", path.len()));
    let module = SANDBOX.admit(&wasi_bot("turn", &body, &format!(r#"(data (#1000) "{path}")"#)), RULES).unwrap();
    let bot = module.with_files(files, String::new());
    BotThread::run(|thread| Instance::new(&bot, 7, thread).unwrap().call(b"", ALLOWANCE).unwrap()).unwrap()
}

fn errno(call: &str, path: &str) -> u8 {
    reply(turn_with_files(&format!("(i32.store8 (#0) {call}) (call $reply (#0) (#1))"), path))[0]
}

fn words(report: Report) -> Vec<u64> {
    reply(report).as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
}

#[test]
fn a_bot_reads_and_seeks_in_its_own_files() {
    let body = "(drop (call $open PATH (#0) (i64.const 2)))
        (drop (call $fd_seek (i32.load (#112)) (i64.const -3) (#2) (#16)))
        (call $reply (#0) (call $read (i32.load (#112)) (#0) (#99)))";
    assert_eq!(reply(turn_with_files(body, "a.txt")), b"llo");
    assert_eq!(reply(turn_with_files(body, "./sub/../sub//b.txt")), b"eep");
}

#[test]
fn reading_is_billed_by_the_byte() {
    let fuel = |len| {
        let body = format!("(drop (call $open PATH (#0) (i64.const 2))) (drop (call $read (#4) (#0) (#{len})))");
        turn_with_files(&body, "a.txt").fuel
    };
    assert_eq!([fuel(5) - fuel(1), fuel(99) - fuel(5)], [4, 0]);
}

#[test]
fn a_folder_lists_its_entries_in_order_from_any_point() {
    let list = |cookie| {
        let body = format!(
            "(drop (call $fd_readdir (#3) (#200) (#99) (i64.const {cookie}) (#0))) (call $reply (#200) (i32.load (#0)))"
        );
        reply(turn_with_files(&body, ""))
    };
    let (all, rest) = (list(0), list(1));
    assert_eq!((all[0], all[16], all[20], &all[24..29]), (1, 5, 4, &b"a.txt"[..]));
    assert_eq!((rest[0], rest[16], rest[20], &rest[24..]), (2, 3, 3, &b"sub"[..]));
    assert_eq!((&all[29..], list(2).len(), list(-1).len()), (&rest[..], 0, 0));
}

#[test]
fn other_files_writing_and_sockets_get_error_numbers() {
    let read = "(call $open PATH (#0) (i64.const 2))";
    let cases = [
        (read, "etc/passwd", 44),
        (read, "../a.txt", 44),
        (read, "a.txt/x", 54),
        ("(call $open PATH (#2) (i64.const 2))", "a.txt", 54),
        ("(call $open PATH (#0) (i64.const 64))", "a.txt", 69),
        ("(call $open PATH (#1) (i64.const 2))", "new.txt", 69),
        ("(call $open (#5000) (#0) (i64.const 2))", "", 37),
        ("(call $path_unlink_file (#3) (#1000) PATH)", "a.txt", 52),
        ("(call $sock_accept (#3) (#0) (#0))", "", 52),
        ("(call $fd_write (#3) (call $buffer (#0) (#1)))", "", 8),
        ("(call $fd_read (#9) (call $buffer (#0) (#1)))", "", 8),
        ("(call $fd_close (#-1))", "", 8),
        ("(call $fd_prestat_get (#4) (#16))", "", 8),
        ("(call $fd_seek (#0) (i64.const 0) (#0) (#16))", "", 70),
    ];
    for (call, path, expected) in cases {
        assert_eq!(errno(call, path), expected, "{call} {path}");
    }
}

#[test]
fn a_bot_without_files_has_no_folder() {
    let body = "(i32.store8 (#0) (call $fd_prestat_get (#3) (#16))) (call $reply (#0) (#1))";
    assert_eq!(reply(play_in(&SANDBOX, &wasi_bot("turn", body, ""), &[b""], ALLOWANCE).remove(0)), [8]);
}

#[test]
fn at_most_256_files_are_open_at_once() {
    let body = "(loop (br_if 0 (i32.eqz (call $open PATH (#0) (i64.const 2)))))
        (i32.store (#0) (i32.load (#112))) (i32.store (#4) (call $open PATH (#0) (i64.const 2)))
        (drop (call $fd_close (#9))) (drop (call $open PATH (#0) (i64.const 2))) (i32.store (#8) (i32.load (#112)))
        (call $reply (#0) (#12))";
    assert_eq!(reply(turn_with_files(body, "a.txt")), [3 + 256_u32, 33, 9].map(u32::to_le_bytes).concat());
}

#[test]
fn bad_pointers_wrapping_lengths_and_too_many_buffers_get_error_numbers() {
    let cases = [
        ("(call $fd_write (#2) (call $buffer (#131071) (#2)))", 21),
        ("(call $fd_write (#2) (call $buffer (#-1) (#-1)))", 21),
        ("(call $fd_write (#2) (#-8) (#2) (#0))", 21),
        ("(call $fd_write (#2) (#0) (#1025) (#0))", 28),
        ("(call $random_get (#1) (#-1))", 21),
        ("(call $clock_time_get (#0) (i64.const 0) (#131068))", 21),
        ("(call $clock_time_get (#9) (i64.const 0) (#16))", 28),
        ("(call $poll_oneoff (#0) (#0) (#-1) (#0))", 28),
        ("(call $poll_oneoff (#0) (#0) (#0) (#0))", 28),
        ("(call $args_get (#-1) (#-1))", 21),
    ];
    for (call, expected) in cases {
        assert_eq!(errno(call, ""), expected, "{call}");
    }
}

#[test]
fn there_is_one_argument_and_no_environment() {
    let body = "(drop (call $args_sizes_get (#0) (#4))) (drop (call $environ_sizes_get (#8) (#12)))
        (drop (call $args_get (#16) (#20))) (call $reply (#0) (#24))";
    let expected = [[1_u32, 4, 0, 0, 20].map(u32::to_le_bytes).as_flattened(), b"bot\0"].concat();
    assert_eq!(reply(turn_with_files(body, "")), expected);
}

// If one of these figures changes, so must the engine id.
#[test]
fn the_clock_reads_a_nanosecond_for_each_unit_of_fuel_across_turns() {
    let body =
        "(drop (call $clock_time_get (#1) (i64.const 0) (#0))) (drop (call $clock_time_get (#0) (i64.const 0) (#8)))
        (call $reply (#0) (#16))";
    let turns = play_in(&SANDBOX, &wasi_bot("turn", body, ""), &[b"", b""], ALLOWANCE);
    // Entry, then for each reading four instructions and the import, and after it the 8 bytes.
    let (first, second, whole) = (1 + 104, 1 + 104 + 8 + 104, 1 + 2 * 112 + 3 + 116);
    let year_2000 = 946_684_800_000_000_000;
    assert_eq!(turns[0].fuel, whole);
    let readings: Vec<_> = turns.into_iter().map(words).collect();
    assert_eq!(readings, [[first, year_2000 + second], [whole + first, year_2000 + whole + second]]);
}

#[test]
fn sleeping_for_a_year_moves_the_clock_but_not_the_cpu_time() {
    const YEAR: u64 = 365 * 86_400 * 1_000_000_000;
    let body = format!(
        "(i64.store (#200) (i64.const 77)) (i64.store (#224) (i64.const {YEAR})) (i64.store (#272) (i64.const -1))
        (drop (call $poll_oneoff (#200) (#24) (#2) (#16)))
        (drop (call $clock_time_get (#1) (i64.const 0) (#0))) (drop (call $clock_time_get (#2) (i64.const 0) (#8)))
        (call $reply (#0) (#32))"
    );
    let [elapsed, computing, events, user_data] = words(turn_with_files(&body, ""))[..] else { panic!() };
    assert_eq!((elapsed / 1000, computing / 1000, events, user_data), (YEAR / 1000, 0, 1, 77));
}

#[test]
fn random_bytes_follow_from_the_seed_and_a_flood_of_them_is_billed() {
    let bytes = |seed| {
        let bot = SANDBOX
            .admit(&wasi_bot("turn", "(drop (call $random_get (#0) (#32))) (call $reply (#0) (#32))", ""), RULES);
        BotThread::run(|thread| {
            reply(Instance::new(&bot.unwrap(), seed, thread).unwrap().call(b"", ALLOWANCE).unwrap())
        })
    };
    assert_eq!(bytes(1).unwrap(), bytes(1).unwrap());
    assert_ne!(bytes(1).unwrap(), bytes(2).unwrap());
    assert_out_of_fuel(&turn_with_files("(loop (drop (call $random_get (#0) (#100000))) (br 0))", ""));
}

#[test]
fn both_streams_of_a_function_go_to_the_log_and_its_stdin_is_empty() {
    let body = "(call $write (#1) (#1000) (#2)) (call $write (#2) (#1002) (#3)) (call $reply (#0) (call $read (#0) (#0) (#9)))";
    let turn = turn_with_files(body, r"abc\nd");
    assert_eq!((&turn.output.log[..], &turn.result), (&b"abc\nd\n"[..], &Ok(Reply::Bytes(Vec::new()))));
}

#[test]
fn assemblyscript_traces_to_the_log_and_aborts_with_its_message() {
    let module = r#"(module
        (import "env" "abort" (func $abort (param i32 i32 i32 i32)))
        (import "env" "trace" (func $trace (param i32 i32 f64 f64 f64 f64 f64)))
        (memory (export "memory") 1)
        (data (i32.const 12) "\04\00\00\00h\00\e9\00" "\02\00\00\00f\00")
        (func (export "turn") (param i32)
            (call $trace (i32.const 16) (i32.const 2) (f64.const 1) (f64.const 0.5) (f64.const 9) (f64.const 9) (f64.const 9))
            (call $abort (i32.const 16) (i32.const 24) (i32.const 3) (i32.const 7))))"#;
    let turn = play_in(&SANDBOX, &wat::parse_str(module).unwrap(), &[b""], ALLOWANCE).remove(0);
    let Err(BotFault::Trap(trap)) = turn.result else { panic!("{turn:?}") };
    assert_eq!((&turn.output.log[..], trap.last_words.as_deref()), ("hé 1 0.5\n".as_bytes(), Some("hé at f:3:7")));
}
