//! `--profile`, and lines in backtraces.

use super::*;

/// In each call, `plan` spins 3,000 times and `steer` 1,000 times, at 5 fuel a spin and 2 to begin.
const BOT: &str = r#"(module (memory (export "memory") 1)
    (func $turn (export "turn") (param i32) (call $plan (i32.const 3000)) (call $steer (i32.const 1000)))
    (func $plan (param $n i32) (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
    (func $steer (param $n i32) (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))"#;

#[test]
fn a_known_split_is_found_exactly_and_the_match_is_the_same() {
    let desk = Desk::new();
    desk.write("bot.wasm", wat::parse_str(BOT).unwrap());
    let run = format!("run miners @random bot.wasm --seed 1 {TEN_TURNS} --json");
    let (result, table) = desk.output(&format!("{run} --profile"), 0);
    assert_eq!(result, desk.output(&run, 0).0);
    assert!(
        table.contains("\n75.0%  165k  75.0%         11     plan\n25.0%  55k   25.0%         11     steer\n"),
        "{table}"
    );

    // The briefing and ten turns.
    let document: Value = serde_json::from_str(&desk.read("profile.speedscope.json")).unwrap();
    assert_eq!(document["shared"]["frames"], json!([{"name": "plan"}, {"name": "steer"}, {"name": "turn"}]));
    let expected = json!(["sampled", [[2], [2, 0], [2, 1]], [11 * 5, 11 * 15_002, 11 * 5002]]);
    assert_eq!(fields(&document["profiles"][0], ["type", "samples", "weights"]), expected);
}

#[test]
fn a_bot_that_watches_its_fuel_is_profiled_to_the_last_unit() {
    let desk = Desk::new();
    desk.write("bot.wasm", fuelpit_assets::house_bot("vgdl", "@starter").unwrap().wasm);
    let tight = "--set fuel.turn=3M --set fuel.bank=5M --set fuel.grace=0";
    let result = desk.json(&format!("run vgdl bot.wasm --seed 1 {tight} --out m.fpr"));
    desk.output("rerun m.fpr bot.wasm --profile p.json", 0);
    let profile = &serde_json::from_str::<Value>(&desk.read("p.json")).unwrap()["profiles"][0];
    assert_eq!(result["seats"][0]["faults"], json!([]));
    assert_eq!(profile["endValue"], result["seats"][0]["fuel"]);
    desk.assert_error("run vgdl @idle --profile bot.wasm", 2, "bot.wasm is a bot, and --profile would overwrite it");
}

#[cfg(unix)]
#[test]
fn a_trap_has_its_lines_here_though_the_module_that_plays_has_none() {
    let desk = Desk::new();
    let source = "#define FUELPIT_IMPLEMENTATION
        #include \"fuelpit.h\"
        static inline void give_up(void) { __builtin_trap(); }
        __attribute__((noinline)) static void plan(fp_json message) {
            if (fp_int(fp_get(message, \"turn\")) == 2) give_up();
        }
        void fp_turn(fp_json message, fp_writer *reply) { plan(message); }";
    desk.write("bot/bot.c", source);
    let run = |bot: &str| desk.json(&format!("run miners {bot} @idle --seed 1"))["seats"][0].take();
    let [project, unstripped, stripped] = ["bot", "bot/build/bot.debug.wasm", "bot/build/bot.wasm"].map(run);

    let lines = "\n  in give_up at bot/bot.c:3\n  in plan at bot/bot.c:5\n  in fp_turn at bot/bot.c:7\n";
    let message = |seat: &Value| seat["faults"][0]["message"].as_str().unwrap().to_owned();
    assert!(message(&project).contains(lines) && message(&unstripped).contains(lines), "{project}");
    assert!(message(&stripped).contains("\n  in plan\n") && !message(&stripped).contains("bot.c"), "{stripped}");
    assert_eq!(project["fuel"], unstripped["fuel"]);
}
