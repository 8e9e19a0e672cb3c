//! Whole matches between bots in the real sandbox.

mod archers;
mod faults;
mod house_bots;
mod journals;
mod relay;
mod replays;
mod vgdl_bots;

use std::sync::LazyLock;

use fuelpit_core::replay::{Journal, Playback, Replay};
use fuelpit_core::{Game, Seed};
use fuelpit_referee::{Entrant, Match};
use fuelpit_sandbox::{BotThread, Options, Sandbox};
use serde_json::{Value, json};

use self::relay::Relay;

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Options::default()).unwrap());

/// A JSON bot with `text` at address 0. It reads each message to address 70,000, then runs `on_any`, and then
/// `on_turn` if the message is a turn.
fn bot_with(text: &str, on_any: &str, on_turn: &str) -> Vec<u8> {
    let escaped: String = text.bytes().map(|byte| format!("\\{byte:02x}")).collect();
    let module = format!(
        r#"(module
            (import "arena" "read" (func $read (param i32)))
            (import "arena" "reply" (func $reply (param i32 i32)))
            (import "arena" "log" (func $log (param i32 i32)))
            (import "arena" "draw" (func $draw (param i32 i32)))
            (import "arena" "fail" (func $fail (param i32 i32)))
            (memory (export "memory") 2)
            (data (i32.const 0) "{escaped}")
            (func $turn (export "turn") (param $len i32)
                (call $read (i32.const 70000))
                {on_any}
                (if (i32.eq (i32.load8_u (i32.const 70009)) (i32.const 0x74)) (then {on_turn}))))"#
    );
    wat::parse_str(module.replace("TEXT", &format!("(i32.const 0) (i32.const {})", text.len()))).unwrap()
}

fn bot(text: &str, on_turn: &str) -> Vec<u8> {
    bot_with(text, "", on_turn)
}

/// Scores 3 a turn.
fn honest() -> Vec<u8> {
    bot(r#""abc""#, "(call $reply TEXT)")
}

fn play(bots: &[Vec<u8>], settings: &Value) -> Replay {
    play_in(&SANDBOX, bots, settings)
}

/// Plays Relay, and returns the replay as it reads back from its file, verified.
fn play_in(sandbox: &Sandbox, bots: &[Vec<u8>], settings: &Value) -> Replay {
    let entrant = |wasm: &Vec<u8>| Entrant {
        name: "bot".into(),
        bot: sandbox.admit(wasm, Relay::RULES.as_str()).unwrap().into(),
    };
    let entrants: Vec<_> = bots.iter().map(entrant).collect();
    let game = Match { seed: Seed(1), settings: settings.as_object().unwrap(), entrants: &entrants };
    let played = BotThread::run(|thread| game.play_as::<Relay>(thread)).unwrap().unwrap();
    let replay = Replay::from_bytes(&played.to_bytes()).unwrap();
    assert!(replay == played);
    Playback::<Relay>::verify(&replay).unwrap();
    replay
}

fn journal(replay: &Replay, seat: usize) -> &Journal {
    replay.journals[seat].as_ref().unwrap()
}

fn logs(replay: &Replay, seat: usize) -> Vec<(u32, &str)> {
    journal(replay, seat)
        .notes
        .iter()
        .filter(|note| !note.log.is_empty())
        .map(|note| (note.turn, note.log.as_str()))
        .collect()
}

#[test]
fn a_bot_is_briefed_for_each_round_asked_on_its_turns_and_told_the_end() {
    let logs_each_message = bot_with("", "(call $log (i32.const 70000) (local.get $len))", "");
    let replay = play(&[honest(), logs_each_message], &json!({"turns": 6, "round": 4}));
    let lines: Vec<_> =
        logs(&replay, 1).into_iter().flat_map(|(turn, log)| log.lines().map(move |line| (turn, line))).collect();
    let expected = [
        (0, r#"{"type":"hello"}"#),
        (0, r#"{"type":"briefing","now":0}"#),
        (2, r#"{"type":"turn","now":2}"#),
        (4, r#"{"type":"turn","now":4}"#),
        (6, r#"{"type":"hello"}"#),
        (6, r#"{"type":"briefing","now":1}"#),
        (6, r#"{"type":"turn","now":6}"#),
        (6, r#"{"type":"end","ranks":[1,2],"scores":[9,0]}"#),
    ];
    assert_eq!(lines, expected);
    assert_eq!(replay.result().seats[1].faults, []);
}
