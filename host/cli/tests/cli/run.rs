use super::*;

#[test]
fn two_processes_give_the_same_hash_fuel_and_replay_with_a_cold_and_a_warm_cache() {
    let desk = Desk::new();
    let [cold, warm] = ["cold.fpr", "warm.fpr"].map(|out| {
        let mut command = desk.command(&format!("run miners @champion @random --seed 120 --json --out {out}"));
        let stdout = command.env("FUELPIT_CACHE", "cache").assert().success().get_output().stdout.clone();
        (serde_json::from_slice::<Value>(&stdout).unwrap(), fs::read(desk.path(out)).unwrap())
    });
    assert!(cold == warm);
    assert_eq!(fs::read_dir(desk.path("cache")).unwrap().count(), 2);
    assert!(cold.0["seats"][1]["fuel"].as_u64().unwrap() > 0);
    assert_ne!(desk.json("run miners @champion @random --seed 121")["hash"], cold.0["hash"]);
}

#[test]
fn the_result_has_the_documented_shape() {
    let desk = Desk::new();
    let (_, _, example) = code_blocks(doc("abi.md")).into_iter().find(|block| block.1 == "wat").unwrap();
    desk.write("empty list.wasm", wat::parse_str(example).unwrap());
    let stdout = desk
        .command("run miners --seed 1 --json")
        .args(["empty list.wasm"; 2])
        .assert()
        .success()
        .get_output()
        .stdout
        .clone();
    let result: Value = serde_json::from_slice(&stdout).unwrap();
    // A briefing and 434 turns, each with the entry, three instructions and an import of two bytes.
    let seat = json!({"name": "empty list", "rank": 1, "score": 350, "fuel": 435 * 106, "faults": []});
    assert_eq!(
        result,
        json!({"rules": "miners@1", "seed": "1", "turns": 434, "metered": true, "hash": result["hash"], "seats": [seat, seat]})
    );
    assert_eq!(result["hash"], desk.json("run miners @idle @idle --seed 1")["hash"]);
}

#[test]
fn a_seed_is_random_unless_given_and_may_have_128_bits() {
    let desk = Desk::new();
    assert_ne!(desk.json("run miners @idle @idle")["seed"], desk.json("run miners @idle @idle")["seed"]);
    assert_eq!(desk.json(&format!("run miners @idle @idle --seed {}", u128::MAX))["seed"], u128::MAX.to_string());
    assert!(desk.output("run miners @idle @idle --seed 1.5", 2).1.contains("a seed is a whole number"));
}

#[test]
fn settings_change_the_match_and_travel_with_the_replay() {
    let desk = Desk::new();
    let result =
        desk.json("run miners @idle @idle --set length.min=7 --set length.max=7 --set start.ore=1k --out a.fpr");
    assert_eq!([&result["turns"], &result["seats"][0]["score"]], [7, 2350]);
    assert_eq!(desk.json("verify a.fpr"), result);
}

#[test]
fn a_misbehaving_bot_loses_alone_and_is_told_the_turn_and_the_cause() {
    let desk = Desk::new();
    let eat_memory = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 10)) (i32.const -1)))) unreachable";
    let cases = [
        ("(loop (br 0))", "out_of_fuel", "ran out of fuel: it used all 120,000,000 that it had\n  in think"),
        (
            "(call $fail TEXT) unreachable",
            "trap",
            "trapped: it panicked, aborted or ran `unreachable`\nmy words\n  in think",
        ),
        (
            "(call $think (i32.const 0))",
            "trap",
            "trapped: its stack overflowed, as in endless recursion\n  in think, repeatedly",
        ),
        (
            eat_memory,
            "trap",
            "reached the memory limit of 64 MiB, and then trapped: it panicked, aborted or ran `unreachable`\n  in think",
        ),
        ("(call $reply TEXT)", "bad_reply", "sent a reply that is not an action\nexpected value at line 1 column 1"),
    ];
    for (body, kind, message) in cases {
        desk.write("bad.wasm", bot_that_in_turn(5, body, "my words"));
        let run = "run miners bad.wasm @starter --seed 0 --set fuel.max_turn=20M";
        let seats = &desk.json(run)["seats"];
        assert_eq!(seats[0]["faults"], json!([{"turn": 5, "kind": kind, "message": message}]));
        assert_eq!([&seats[0]["rank"], &seats[1]["rank"], &seats[1]["faults"]], [&json!(2), &json!(1), &json!([])]);
        assert!(desk.output(run, 0).0.ends_with(&format!("\nturn 5: bad (seat 0) {message}\n")));
    }
}

#[test]
fn a_flooded_log_is_cut_and_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write(
        "loud.wasm",
        bot_that_in_turn(3, "(call $log TEXT) (call $log (i32.const 0) (i32.const 60000))", "\x1b[2Jhello"),
    );
    let (_, log) = desk.output("run miners @idle loud.wasm --seed 0", 0);
    assert!(log.starts_with("seat 1, turn 3: \\u{1b}[2Jhello\n") && !log.contains(['\x1b', '\0']));
    assert!(log.ends_with("seat 1, turn 3: [arena] log cut off: the limit is 16 KiB a turn\n"));
    assert_eq!(desk.output("run miners @idle loud.wasm --seed 0 --quiet", 0).1, "");
}

#[test]
fn a_wrong_call_gets_one_sentence_and_exit_code_2() {
    let desk = Desk::new();
    desk.assert_error("run minres @idle @idle", 2, "there is no game 'minres'; did you mean miners?");
    desk.assert_error("games miner", 2, "there is no game 'miner'; did you mean miners?");
    desk.assert_error("run miners @idle", 2, "Miners takes 2 bots, not 1");
    desk.assert_error(
        "run miners @idle @best",
        2,
        "miners has no house bot '@best'; it has @idle, @random, @starter, @champion",
    );
    desk.assert_error("run miners @idle @idle --set hols=5", 2, "miners has no setting 'hols'; did you mean hold?");
    desk.assert_error(
        "run miners @idle @idle --set hold=-1",
        2,
        "the setting hold must be a whole number, 0 or more, not '-1'",
    );
}

#[test]
fn a_file_that_is_not_a_bot_gets_one_sentence_and_exit_code_1() {
    let desk = Desk::new();
    desk.write("bot.rs", "fn main() {}");
    desk.write("fetcher.wasm", wat::parse_str(r#"(module (import "env" "fetch" (func)))"#).unwrap());
    let not_wasm = "bot.rs is source code or other text, but a bot is a WebAssembly module (.wasm), Python source (.py) or a .zip; see docs/first-bot.md";
    desk.assert_error("run miners bot.rs @idle", 1, not_wasm);
    desk.assert_error(
        "run miners fetcher.wasm @idle",
        1,
        "fetcher.wasm imports env.fetch, which the arena does not provide; see docs/abi.md",
    );
    desk.assert_error("run miners idle @idle", 1, "there is no file idle; for the house bot, write @idle");
    assert!(
        desk.output("run miners lost.wasm @idle", 1).1.starts_with("error: there is no file or folder lost.wasm; ")
    );
}

#[test]
fn a_failed_run_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("old.fpr", "an earlier replay");
    desk.write("mine.wasm", house_bot("@idle"));
    desk.output("run miners lost.wasm @idle --out old.fpr", 1);
    desk.assert_error("run miners @idle @idle --out mine.wasm", 2, "mine.wasm is a bot, and --out would overwrite it");
    desk.assert_error("run miners @idle @idle --out no/a.fpr", 1, "cannot write no/a.fpr: its folder does not exist");
    assert_eq!(fs::read(desk.path("old.fpr")).unwrap(), b"an earlier replay");
    assert!(fs::read(desk.path("mine.wasm")).unwrap() == house_bot("@idle"));
}

#[test]
fn games_lists_house_bots_settings_and_schemas() {
    let desk = Desk::new();
    assert!(desk.output("games", 0).0.lines().any(|line| line.starts_with("miners ")));
    let text = desk.output("games miners", 0).0;
    assert!(text.lines().any(|line| line.split_whitespace().take(2).eq(["turret.damage", "900"])));
    let miners = desk.json("games miners");
    assert_eq!(miners["house_bots"], json!(["@idle", "@random", "@starter", "@champion"]));
    assert_eq!(miners["schemas"]["action"]["type"], "array");
    assert_eq!(miners["schemas"]["message"]["oneOf"][1]["properties"]["type"]["const"], "turn");
}

#[test]
fn the_orders_on_the_rules_page_are_an_action() {
    let desk = Desk::new();
    let (_, _, orders) =
        code_blocks(doc("games/miners.md")).into_iter().find(|block| block.2.starts_with('[')).unwrap();
    desk.write("doc.wasm", bot_that_in_turn(1, "(call $reply TEXT)", orders));
    let (result, log) = desk.output("run miners doc.wasm @idle --seed 0", 0);
    assert!(result.contains("498 turns"), "{result}");
    assert!(log.contains(
        "turn 1: [arena] skipped: base 1 cannot build a fighter for 10 ore and 3 fuel: the stock has 0 ore and 0 fuel"
    ));
}
