//! CPython in the sandbox. The kits have their own tests, in `bot-sdk/python`.

use super::*;

const SHORT: &str = "--seed 1 --set length.min=3 --set length.max=3";

/// The log and the faults of a three-turn match of Miners, in which a fault ends the game.
fn play(source: impl AsRef<[u8]>) -> (String, Value) {
    let desk = Desk::with_python();
    desk.write("mine.py", source);
    let (result, log) = desk.output(&format!("run miners mine.py @idle {SHORT} --json"), 0);
    (log.replace("seat 0, ", ""), serde_json::from_str::<Value>(&result).unwrap()["seats"][0]["faults"].take())
}

fn refusal(source: &str) -> String {
    let desk = Desk::with_python();
    desk.write("mine.py", source);
    desk.output("run miners mine.py @idle", 1).1
}

/// What each expression gives or raises.
fn evaluate(expressions: &[&str]) -> Vec<String> {
    let source = format!(
        "import os, sys, socket, threading, time, json\ndef turn(message): pass\nfor text in {expressions:?}:\n  \
         try: print(eval(text))\n  except Exception as error: print(type(error).__name__)"
    );
    let (log, faults) = play(source);
    assert_eq!(faults, json!([]));
    log.lines().filter(|line| !line.contains("[arena]")).map(|line| line.replace("turn 0: ", "")).collect()
}

#[test]
fn a_cold_and_a_warm_cache_give_the_same_replay_and_only_the_cold_one_shows_progress() {
    let desk = Desk::with_python();
    desk.write(
        "bot.py",
        "import random, time, os, uuid, difflib\n\
         def turn(message): print(random.random(), time.time(), os.urandom(4), uuid.uuid4(), {'a', 'b', 'c'}, object())",
    );
    let play = |out: &str, cache: Option<&str>| {
        let mut command = desk.command(&format!("run miners bot.py bot.py {SHORT} --out {out}"));
        command.envs(cache.map(|cache| ("FUELPIT_CACHE", cache)));
        let log = String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap();
        (fs::read(desk.path(out)).unwrap(), log)
    };
    let (cold, warm, other) = (play("cold.fpr", Some("new")), play("warm.fpr", Some("new")), play("other.fpr", None));
    assert!(cold.0 == warm.0 && cold.0 == other.0);
    assert!(cold.1.starts_with("setting up Python, once for this machine: 0%") && cold.1.ends_with(&warm.1));
    let lines: Vec<_> = warm.1.lines().map(|line| line.split(' ').nth(4).unwrap()).collect();
    assert!(lines.len() == 10 && lines[0] != lines[1], "each seat has its own seed: {lines:?}");
    let engine = fuelpit_core::replay::Replay::from_bytes(&cold.0).unwrap().header.engine;
    assert!(engine.starts_with(&format!("{}+python-", fuelpit_sandbox::engine_id())), "{engine}");
}

#[test]
fn a_plain_function_plays_every_game() {
    let desk = Desk::with_python();
    desk.write("bot.py", "def turn(message):\n    if not turn.seen: log(message['type'], fuel_left() > 0)\n    turn.seen = True\nturn.seen = False");
    for game in fuelpit_catalog::games() {
        let others = " @starter".repeat(game.usual_seats - 1);
        let (result, log) = desk.output(&format!("run {} bot.py{others} --seed 1 --json", game.name()), 0);
        assert_eq!(serde_json::from_str::<Value>(&result).unwrap()["seats"][0]["faults"], json!([]), "{}", game.title);
        assert!(log.lines().next().is_some_and(|line| line.ends_with(" True")), "{log}");
    }
}

#[test]
fn the_example_on_its_page_plays() {
    let (_, _, example) = code_blocks(doc("python.md"))[0];
    let (log, faults) = play(example);
    assert!(log.starts_with("turn 0: the map is ") && faults == json!([]), "{log} {faults}");
}

#[test]
fn prints_and_drawings_belong_to_their_turn() {
    let desk = Desk::with_python();
    desk.write(
        "bot.py",
        "import sys, fuelpit\ndef turn(message):\n  if message.get('turn') == 2:\n    print('né', end=''); \
         sys.stderr.write('!'); fuelpit.draw({'type': 'circle', 'at': (1, 2), 'radius': 3})",
    );
    assert_eq!(desk.output(&format!("run miners bot.py @idle {SHORT} --out m.fpr"), 0).1, "seat 0, turn 2: né!\n");
    let second: Value = serde_json::from_str(desk.output("dump m.fpr", 0).0.lines().nth(2).unwrap()).unwrap();
    assert_eq!(second["logs"][0]["shapes"][0]["radius"], 3.0);
}

#[test]
fn in_archers_the_lines_in_a_reply_are_drawings_and_a_quest_can_be_lost() {
    let desk = Desk::with_python();
    let line = "{'type': 'line', 'start': {'x': 1, 'y': 2}, 'end': {'x': 3, 'y': 4}, 'color': [1, 0, 0]}";
    desk.write("bot.py", format!("def turn(message): return {{'draws': [{line}] * (message.get('id') == 0)}}"));
    desk.output("run archers bot.py --set mode=sandbox --set ticks=2 --out m.fpr", 0);
    let first: Value = serde_json::from_str(desk.output("dump m.fpr", 0).0.lines().nth(1).unwrap()).unwrap();
    assert_eq!(
        first["logs"][0]["shapes"],
        json!([{"type": "line", "from": [1.0, 2.0], "to": [3.0, 4.0], "color": "#ff0000"}])
    );
    let won = |bot| desk.json(&format!("run archers {bot} --set level=1 --seed 1"))["seats"][0]["won"].take();
    assert_eq!([won("@idle"), won("@champion")], [false, true]);
}

#[test]
fn an_exception_shows_only_the_authors_frames() {
    let (_, faults) = play(
        "import json\ndef parse(): return json.loads('x')\ndef turn(message):\n    if message['type'] == 'turn': parse()",
    );
    let message = "reported an error
Traceback (most recent call last):
  File \"mine.py\", line 4, in turn
    if message['type'] == 'turn': parse()
  File \"mine.py\", line 2, in parse
    def parse(): return json.loads('x')
json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)";
    assert_eq!(faults, json!([{"turn": 1, "kind": "error", "message": message}]));
}

#[test]
fn running_out_of_fuel_says_so_and_where() {
    let desk = Desk::with_python();
    desk.write("mine.py", "def turn(message):\n    while message['type'] == 'turn': pass");
    let result = desk.json("run miners mine.py @idle --set fuel.max_turn=1M --set fuel.grace=9M");
    let message = "ran out of fuel: it used all 10,000,000 that it had
Traceback (most recent call last):
  File \"mine.py\", line 2, in turn
    while message['type'] == 'turn': pass";
    assert_eq!(result["seats"][0]["faults"], json!([{"turn": 1, "kind": "out_of_fuel", "message": message}]));
}

#[test]
fn other_endings_are_put_into_words() {
    let cases = [
        ("return turn(message)", "error", "[Previous line repeated"),
        ("return {1, 2}", "error", "cannot be sent: JSON cannot hold a value of type set"),
        ("return mesage", "error", "Did you mean: 'message'?"),
        ("raise SyntaxError('x', (5, 1, 1, 'a'))", "error", "SyntaxError"),
        ("raise SystemExit(2)", "error", "SystemExit: 2"),
        ("__import__('os')._exit(2)", "exit", "exited with code 2"),
        ("return [[0] * 9999 for _ in range(9999)]", "error", "reached the memory limit of 64 MiB"),
        ("return 'north'", "bad_reply", "sent a reply that is not an action"),
    ];
    for (statement, kind, words) in cases {
        let (_, faults) = play(format!("def turn(message):\n    if message['type'] == 'turn': {statement}"));
        assert!(faults[0]["kind"] == kind && faults[0]["message"].as_str().unwrap().contains(words), "{faults}");
    }
}

#[test]
fn source_that_does_not_compile_or_load_is_refused() {
    let syntax = "error: mine.py does not compile:\n  File \"mine.py\", line 2\n    def turn(message)\n                     ^\nSyntaxError: expected ':'\n";
    assert_eq!(refusal("x = 1\ndef turn(message)\n    pass\n"), syntax);
    let missing = refusal("import torch\ndef turn(message): pass");
    assert!(
        missing.starts_with("error: mine.py does not load:\n")
            && missing.contains("No module named 'torch'\nA bot can")
    );
    let folded: String = (0..300).map(|n| format!("a = '{n:04}' * 1024\n")).collect();
    assert!(refusal(&folded).contains("bytes of bytecode, but the limit is"));
    assert!(refusal("x = 1").contains("no `def turn(message)`"));
    assert!(
        refusal("def turn(m): pass\nwhile True: pass").starts_with("error: mine.py runs out of fuel as it loads\n")
    );
}

#[test]
fn source_works_as_people_save_it() {
    let source = "größe = 'é€'\ndef turn(message): pass\nprint(größe)\n";
    let (coded, _, _) = encoding_rs::WINDOWS_1252.encode(source);
    let files = [
        source.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{}", source.trim_end()).into_bytes(),
        [b"# -*- coding: cp1252 -*-\n", &coded[..]].concat(),
    ];
    for file in files {
        assert_eq!(play(file), ("turn 0: é€\n".to_owned(), json!([])));
    }
}

#[test]
fn the_outside_world_gives_ordinary_errors() {
    let cases = [
        ("os.listdir(os.path.dirname(__file__))", "['bot.py']"),
        ("open(__file__).read(9)", "import os"),
        ("open('/etc/passwd')", "FileNotFoundError"),
        ("open('notes.txt', 'w')", "OSError"),
        ("os.remove(__file__)", "OSError"),
        ("socket.socket()", "OSError"),
        ("threading.Thread(target=print).start()", "RuntimeError"),
        ("__import__('subprocess').run(['ls'])", "OSError"),
        ("input()", "EOFError"),
        ("bytearray(64 << 20)", "MemoryError"),
        ("json.loads('[' * 100_000)", "RecursionError"),
        ("len(__import__('functools').reduce(lambda chain, n: (n, chain), range(400_000)))", "2"),
        ("time.sleep(86_400) or time.strftime('%F')", "2000-01-02"),
        ("sys.version_info[:2]", "(3, 14)"),
    ];
    let (expressions, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    assert_eq!(evaluate(&expressions), expected);
}

#[test]
fn time_is_a_nanosecond_for_each_unit_of_fuel() {
    let difference =
        "abs(fuel_left() + time.perf_counter_ns() - (sum(range(99_999)) * 0 + fuel_left() + time.perf_counter_ns()))";
    assert_eq!(evaluate(&[&format!("{difference} < 20_000")]), ["True"]);
}

#[test]
fn only_modules_that_need_an_operating_system_or_a_c_library_are_missing() {
    let source = "import importlib, sys\ndef turn(message): pass\nfor name in sorted(sys.stdlib_module_names):\n  \
        try: name[0] == '_' or name in ('antigravity', 'this') or importlib.import_module(name)\n  \
        except ImportError: print(name, end=' ')";
    let missing = "bz2 ctypes curses ensurepip fcntl grp idlelib lzma mmap msvcrt nt pty pwd readline resource ssl syslog \
        termios tkinter tty turtle turtledemo venv winreg winsound";
    assert_eq!(play(source), (format!("turn 0: {missing} \n"), json!([])));
}

#[test]
fn the_main_file_plays_wherever_its_turn_comes_from_and_even_in_a_virtual_environment() {
    let desk = Desk::with_python();
    desk.write("bot/strategy.py", "def turn(message): pass");
    desk.write("bot/state.py", "turn = 0");
    desk.write("bot/pyvenv.cfg", "");
    desk.write("bot/lib/site.py", "not Python at all");
    assert_eq!(desk.output(&format!("run miners bot @idle {SHORT}"), 0).1, "");
    desk.write("bot/bot.py", "from strategy import *\nprint('main')");
    assert_eq!(desk.output(&format!("run miners bot @idle {SHORT}"), 0).1, "seat 0, turn 0: main\n");
}

#[test]
fn a_bots_own_module_hides_a_standard_one() {
    let desk = Desk::with_python();
    desk.write("bot/queue.py", "MINE = True");
    desk.write("bot/play.py", "import queue\nprint(queue.MINE)\ndef turn(message): pass");
    assert_eq!(desk.output(&format!("run miners bot @idle {SHORT}"), 0).1, "seat 0, turn 0: True\n");
}
