use super::*;

#[test]
fn in_every_game_the_same_bot_acts_alike_on_the_same_fuel() {
    let desk = Desk::new();
    let games = [
        ("miners @idle @random", 1),
        ("mages @random @random", 1),
        ("conquer @random @idle @random --set rounds=50", 2),
        ("archers @starter @random --set score_to_win=2", 1),
        ("vgdl @random --set level=random", 0),
    ];
    for (game, seat) in games {
        let result = desk.json(&format!("run {game} --seed 5 --out m.fpr"));
        let rerun = desk.json(&format!("rerun m.fpr --seat {seat} @random"));
        let expected = json!([null, true, result["turns"], result["seats"][seat]["fuel"]]);
        assert_eq!(fields(&rerun, ["difference", "same_file", "turns", "fuel"]), expected, "{game}");
    }
}

#[test]
fn restarts_the_bank_and_the_other_seats_faults_are_as_they_were() {
    let desk = Desk::new();
    desk.write("spins.wasm", bot_that_in_turn(3, "(loop (br 0))", ""));
    desk.write("traps.wasm", bot_that_in_turn(2, "unreachable", ""));
    let fuel = "--set fuel.bank=5000 --set fuel.turn=1000 --set fuel.grace=0";
    let result = desk.json(&format!("run conquer spins.wasm traps.wasm --set rounds=20 {fuel} --seed 1 --out m.fpr"));
    let (recorded, rerun) = (&result["seats"][0], desk.json("rerun m.fpr spins.wasm"));
    assert_eq!(recorded["faults"].as_array().unwrap().len(), 3);
    assert_eq!(
        fields(&rerun, ["difference", "seat", "fuel", "faults"]),
        json!([null, 0, recorded["fuel"], recorded["faults"]])
    );
}

#[test]
fn the_first_other_action_or_fault_is_reported() {
    let desk = Desk::new();
    desk.output(&format!("run miners @idle @random {TEN_TURNS} --out m.fpr"), 0);
    desk.write("moves.wasm", bot_that_in_turn(7, "(call $reply TEXT)", r#"[{"id": 3, "move": "up"}]"#));
    let difference = &desk.json("rerun m.fpr --seat 0 moves.wasm")["difference"];
    assert_eq!(fields(difference, ["turn", "recorded"]), json!([7, {"action": [], "fault": null}]));
    assert_eq!(fields(&difference["now"]["action"][0], ["id", "move"]), json!([3, "up"]));

    desk.write("traps.wasm", bot_that_in_turn(4, "(call $log TEXT) unreachable", "here"));
    let (report, log) = desk.output("rerun m.fpr --seat 0 traps.wasm", 0);
    let expected =
        "turn 4 is the first in which traps differs from seat 0 (@idle)\n  recorded: []\n  now:      the fault trap\n";
    assert!(report.starts_with(expected) && report.contains("in think"), "{report}");
    assert_eq!(log, "seat 0, turn 4: here\n");

    for seat in ["", " --seat 2"] {
        let choices = "give --seat one of this replay's seats: 0 for '@idle', 1 for '@random'";
        desk.assert_error(&format!("rerun m.fpr traps.wasm{seat}"), 2, choices);
    }
}

#[cfg(unix)]
#[test]
fn a_process_gets_the_very_messages_and_seed_of_the_match() {
    let desk = Desk::new();
    desk.write("bot.sh", r#"while read -r line; do echo "$FUELPIT_SEED $line" >>"$1"; echo null; done"#);
    desk.command(&format!("run miners {TEN_TURNS} --out m.fpr @random")).arg("cmd:sh bot.sh played").assert().success();
    desk.command("rerun m.fpr --seat 1").arg("cmd:sh bot.sh rerun").assert().success();
    assert_eq!(desk.read("played").lines().count(), 12);
    assert_eq!(desk.read("rerun"), desk.read("played"));
}
