use std::time::Duration;

use fuelpit_core::FaultKind;
use fuelpit_sandbox::Watchdog;

use super::*;

const IS_THE_END: &str = "(i32.eq (i32.load8_u (i32.const 70009)) (i32.const 0x65))";

fn faults(replay: &Replay, seat: usize) -> Vec<(u32, FaultKind)> {
    replay.result().seats[seat].faults.iter().map(|fault| (fault.turn, fault.kind)).collect()
}

fn first_message(replay: &Replay) -> String {
    replay.result().seats[0].faults[0].message.clone()
}

#[test]
fn a_crashed_bot_is_replaced_and_briefed_again_until_it_is_retired() {
    let crasher = bot_with("called", "(call $log TEXT)", "unreachable");
    let replay = play(&[honest(), crasher], &json!({}));
    assert_eq!(faults(&replay, 1), [2, 4, 6].map(|turn| (turn, FaultKind::Trap)));
    let retired = "called\ncalled\ncalled\n[arena] retired for this match, after 3 crashes\n";
    assert_eq!(
        logs(&replay, 1),
        [(0, "called\ncalled\n"), (2, "called\n"), (4, "called\ncalled\ncalled\n"), (6, retired)]
    );
    assert_eq!(replay.result().seats.iter().map(|seat| seat.score).collect::<Vec<_>>(), [18, -300]);
}

#[test]
fn an_endless_loop_is_billed_what_the_clock_allowed() {
    let replay = play(&[bot("", "(loop (br 0))")], &json!({}));
    assert_eq!(first_message(&replay), "ran out of fuel: it used all 1,203,000 that it had\n  in turn");
    let start_up = journal(&replay, 0).fuel_in(0).unwrap();
    // The bank opens these turns at 1,500,000, 800,000 and 500,000.
    let expected = [(0, start_up), (1, 1_203_000), (2, start_up + 803_000), (3, start_up + 503_000)];
    assert_eq!(journal(&replay, 0).fuel, expected);
    assert_eq!(replay.result().seats[0].fuel, 3 * start_up + 2_509_000);
}

#[test]
fn a_fault_in_start_up_counts_against_the_first_turn_and_has_its_own_budget() {
    let replay = play(&[bot_with("", "(loop (br 0))", "")], &json!({}));
    assert_eq!(faults(&replay, 0)[0], (1, FaultKind::OutOfFuel));
    assert!(first_message(&replay).starts_with("ran out of fuel: it used all 7,000,000 that it had (in start-up)"));
}

#[test]
fn errors_and_bad_replies_cost_the_turn_but_not_the_instance() {
    let error = play(&[bot("KeyError: 7", "(call $fail TEXT)")], &json!({}));
    assert_eq!(faults(&error, 0), (1..=12).map(|turn| (turn, FaultKind::Error)).collect::<Vec<_>>());
    assert_eq!(first_message(&error), "reported an error\nKeyError: 7");

    let bad_reply = play(&[bot("42", "(call $reply TEXT)")], &json!({}));
    assert_eq!(faults(&bad_reply, 0), (1..=12).map(|turn| (turn, FaultKind::BadReply)).collect::<Vec<_>>());
    let details = "invalid type: integer `42`, expected a string";
    assert_eq!(first_message(&bad_reply), format!("sent a reply that is not an action\n{details}"));
}

#[test]
fn a_bot_that_dies_of_the_memory_limit_is_told_so() {
    let eater = bot("", "(loop (br_if 0 (i32.ne (memory.grow (i32.const 16)) (i32.const -1)))) unreachable");
    assert!(
        first_message(&play(&[eater], &json!({}))).starts_with("reached the memory limit of 64 MiB, and then trapped")
    );
}

#[test]
fn a_fault_after_the_game_changes_nothing() {
    let sore_loser = bot_with("", &format!("(if {IS_THE_END} (then unreachable))"), "");
    let replay = play(&[sore_loser], &json!({}));
    assert_eq!((faults(&replay, 0), replay.result().seats[0].score), (vec![], 0));
    assert!(logs(&replay, 0)[0].1.starts_with("[arena] after the game, the bot trapped"));
}

#[test]
fn no_bot_can_fill_more_than_its_share_of_a_replay() {
    let mut bots = vec![honest(); 20];
    bots[0] = bot(&format!("\"{}\"", "x".repeat(59_998)), "(call $reply TEXT)");
    let replay = play(&bots, &json!({"turns": 20 * 57}));
    // A twentieth of 64 MiB holds 55 replies of 60,000 bytes.
    assert_eq!(faults(&replay, 0), [(20 * 55 + 1, FaultKind::BadReply), (20 * 56 + 1, FaultKind::BadReply)]);
    assert_eq!(replay.result().seats[1].score, 3 * 57);
}

#[test]
fn a_misbehaving_bot_changes_nothing_for_its_opponent() {
    let opponent_of = |other: Vec<u8>| {
        let replay = play(&[honest(), other], &json!({}));
        let seat = replay.result().seats.remove(0);
        (seat.score, seat.fuel, seat.faults, journal(&replay, 0).clone())
    };
    let undisturbed = opponent_of(honest());
    for body in [
        "(loop (br 0))",
        "unreachable",
        "(loop (drop (memory.grow (i32.const 9))) (br 0))",
        "(loop (call $log TEXT) (br 0))",
    ] {
        assert_eq!(opponent_of(bot("flood", body)), undisturbed);
    }
}

#[test]
fn a_bot_that_stalls_after_the_game_cannot_void_it() {
    let watchdog = Watchdog { patience: Duration::from_secs(1), fuel_per_second: u64::MAX };
    let sandbox = Sandbox::new(Options { watchdog, ..Options::default() }).unwrap();
    let staller = bot_with("", &format!("(if {IS_THE_END} (then (loop (br 0))))"), "");
    let replay = play_in(&sandbox, &[staller], &json!({"fuel": {"turn": "1T", "max_turn": "1T"}}));
    assert_eq!(faults(&replay, 0), []);
    assert!(logs(&replay, 0)[0].1.starts_with("[arena] after the game, a bot's turn took far longer"));
}

#[test]
fn a_reply_that_is_too_long_is_a_fault_only_in_a_turn() {
    let replay = play(&[bot_with("", "(call $reply (i32.const 0) (i32.const 65537))", "")], &json!({"turns": 1}));
    assert_eq!(first_message(&replay), "sent a reply of 65,537 bytes, but the limit is 65,536");
}
