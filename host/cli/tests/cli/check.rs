use super::*;

#[test]
fn the_report_has_the_fuel_and_memory_that_the_prices_give() {
    let desk = Desk::new();
    // A turn costs 9. The third adds a constant, 255 for `memory.grow` and 255 for each of its pages.
    desk.write("bot.wasm", bot_that_in_turn(3, "(drop (memory.grow (i32.const 4)))", ""));
    let fuel = "--set fuel.start=100 --set fuel.bank=1000 --set fuel.turn=500 --set fuel.grace=0";
    let report = desk.json(&format!("check miners bot.wasm --turns 4 {fuel}"));
    let expected = json!({
        "start": {"used": 9, "allowed": 100},
        "mean_turn": {"used": (4 * 9 + 1276) / 4, "allowed": 500},
        "tightest_turn": {"turn": 3, "used": 9 + 1276, "allowed": 1000 + 3 * 500 - 2 * 9},
    });
    assert_eq!((&report["fuel"], &report["turns"]), (&expected, &json!(4)));
    assert_eq!(report["memory"], json!({"used": 5 << 16, "allowed": 64 << 20}));
    let text = desk.output(&format!("check miners bot.wasm --turns 4 {fuel}"), 0).0;
    assert!(text.contains("\nfuel in turn 3, the tightest  1.3k     2.5k    48%\n"), "{text}");
}

#[test]
fn a_fault_fails_the_check_and_a_skipped_action_is_explained() {
    let desk = Desk::new();
    desk.write("crash.wasm", bot_that_in_turn(2, "unreachable", ""));
    let (report, error) = desk.output("check miners crash.wasm", 1);
    assert!(report.contains("turn 2: it trapped: ") && report.contains("\n  in think"), "{report}");
    assert_eq!(error, "error: crash.wasm would be accepted, but it had 1 fault\n");

    desk.write("odd.wasm", bot_that_in_turn(2, "(call $reply TEXT)", r#"[{"id": 9999, "move": "up"}]"#));
    let skipped = &desk.json("check miners odd.wasm --turns 3")["skipped"];
    assert!(skipped[0]["turn"] == 2 && skipped[0]["reason"].as_str().unwrap().contains("9999"), "{skipped}");
}

#[test]
fn the_game_is_needed_only_if_the_bot_does_not_say() {
    let desk = Desk::new();
    desk.write("rust.wasm", house_bot("@idle"));
    assert_eq!(desk.json("check rust.wasm --turns 1")["rules"], "miners@1");
    desk.write("bot.wasm", bot_that_in_turn(1, "", ""));
    desk.assert_error(
        "check bot.wasm",
        2,
        "bot.wasm does not say which game it plays; write `fuelpit check GAME bot.wasm`",
    );
    desk.write("homework.py", "");
    desk.assert_error("check miners", 2, "this folder is not a bot's project; name the bot's file or folder");
}
