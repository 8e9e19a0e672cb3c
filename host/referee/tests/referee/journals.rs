use fuelpit_core::replay::withhold_journals;
use fuelpit_core::{Seat, Shape};

use super::*;

#[test]
fn the_reason_for_a_skipped_action_goes_into_that_bots_log() {
    let replay = play(&[honest(), bot(r#""far too long""#, "(call $reply TEXT)")], &json!({"turns": 2}));
    assert_eq!([logs(&replay, 0), logs(&replay, 1)], [vec![], vec![(2, "[arena] skipped: that word is too long\n")]]);
}

#[test]
fn a_flooded_log_is_cut_each_turn_and_then_for_the_match() {
    let replay = play(&[bot(&"x".repeat(60_000), "(call $log TEXT)")], &json!({"turns": 100}));
    let logs = logs(&replay, 0);
    let cut_turn = format!("{}\n[arena] log cut off: the limit is 16 KiB a turn\n", "x".repeat(16_383));
    assert_eq!(logs[..64], (1..=64).map(|turn| (turn, cut_turn.as_str())).collect::<Vec<_>>());
    assert_eq!(logs[64..], [(65, "[arena] log cut off for the rest of the match: the limit is 1024 KiB\n")]);
    assert_eq!(replay.result().seats[0].faults, []);
}

#[test]
fn a_flooded_log_does_not_hide_the_last_words() {
    let flood_then_panic = "(call $log (i32.const 100) (i32.const 60000)) (call $fail TEXT) unreachable";
    let replay = play(&[bot("index out of range", flood_then_panic)], &json!({}));
    assert_eq!(journal(&replay, 0).note(1).unwrap().fault, "index out of range\n  in turn");
}

#[test]
fn escape_codes_in_a_log_are_made_inert() {
    let replay = play(&[bot("\x1b[2Jé\r\n", "(call $log TEXT)")], &json!({"turns": 1}));
    assert_eq!(logs(&replay, 0), [(1, "\\u{1b}[2Jé\n")]);
}

#[test]
fn escape_codes_in_a_functions_name_are_made_inert() {
    let module =
        r#"(module (memory (export "memory") 1) (func (@name "\1b[2J<b>") (export "turn") (param i32) unreachable))"#;
    let replay = play(&[wat::parse_str(module).unwrap()], &json!({"turns": 1}));
    assert!(journal(&replay, 0).notes[0].fault.ends_with("in \\u{1b}[2J<b>"), "{:?}", journal(&replay, 0));
}

#[test]
fn drawings_are_kept_and_a_wrong_one_is_explained() {
    let line = r#"{"type": "line", "from": [0, 0], "to": [2, 1.5], "color": "red"}"#;
    let replay =
        play(&[bot(line, "(call $draw TEXT)"), bot(r#"{"type": "line"}"#, "(call $draw TEXT)")], &json!({"turns": 2}));
    let expected = Shape::Line { from: [0.0, 0.0], to: [2.0, 1.5], color: Some("red".into()) };
    assert_eq!(journal(&replay, 0).note(1).unwrap().shapes, [expected]);
    assert_eq!(logs(&replay, 1), [(2, "[arena] skipped a drawing: missing field `from`\n")]);
}

#[test]
fn a_withheld_journal_leaves_the_cause_of_a_fault_but_none_of_the_bots_text() {
    let secretive = || bot("secret plan", "(call $log TEXT) (call $fail TEXT)");
    let file = play(&[secretive(), secretive()], &json!({})).to_bytes();
    let replay = Replay::from_bytes(&withhold_journals(&file, |seat| seat == Seat(1)).unwrap()).unwrap();
    assert_eq!(replay.journals[0], None);
    let messages: Vec<_> = replay.result().seats.into_iter().map(|seat| seat.faults[0].message.clone()).collect();
    assert_eq!(messages, ["reported an error", "reported an error\nsecret plan"]);
    assert!(Playback::<Relay>::verify(&replay).is_ok());
}

#[test]
fn empty_drawings_count_towards_the_limit_of_a_match() {
    let draw_32_768_times = "(local.set $len (i32.const 32768))
        (loop (call $draw TEXT) (br_if 0 (local.tee $len (i32.sub (local.get $len) (i32.const 1)))))";
    let replay = play(&[bot("", draw_32_768_times)], &json!({"turns": 66, "fuel.grace": "10M"}));
    let cut = "[arena] drawings cut off for the rest of the match: the limit is 2048 KiB\n";
    assert_eq!(logs(&replay, 0).last(), Some(&(65, cut)));
}

#[test]
fn a_reply_that_cannot_be_read_is_kept_as_sent_within_a_limit() {
    let replay = play(&[bot("{'oops': 1}", "(call $reply TEXT)"), honest()], &json!({"turns": 2}));
    assert_eq!(journal(&replay, 0).note(1).unwrap().reply, "{'oops': 1}");
    assert_eq!(journal(&replay, 1).notes, []);

    let replay = play(&[bot(&"x".repeat(5000), "(call $reply TEXT)")], &json!({"turns": 40}));
    let replies: Vec<_> = journal(&replay, 0).notes.iter().map(|note| note.reply.as_str()).collect();
    assert_eq!(replies[0], format!("{}\n[arena] cut off: the reply had 5,000 bytes", "x".repeat(4096)));
    assert_eq!(replies[16..], [""; 24]);
}

#[test]
fn each_briefing_is_noted_with_the_turn_that_it_came_before() {
    let replay = play(&[honest(), honest()], &json!({"turns": 6, "round": 4}));
    let Journal { briefings, fuel, .. } = journal(&replay, 1);
    assert!(briefings.iter().map(|briefed| (briefed.turn, briefed.faulted)).eq([(2, false), (6, false)]));
    // The bot does the same work for every briefing, and for every turn.
    let [start_up, turn] = [fuel[0].1, fuel[1].1];
    assert_eq!((briefings[0].fuel, fuel[3]), (start_up, (6, briefings[1].fuel + turn)));

    let replay = play(&[bot_with("", "unreachable", "")], &json!({"turns": 5}));
    assert!(journal(&replay, 0).briefings.iter().map(|at| (at.turn, at.faulted)).eq([(1, true), (2, true), (3, true)]));
}
