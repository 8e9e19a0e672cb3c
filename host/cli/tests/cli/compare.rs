use super::*;

const RECORD: [&str; 4] = ["games", "wins", "draws", "losses"];

#[test]
fn the_champion_is_stronger_than_random_and_the_sequential_test_stops_early() {
    let desk = Desk::new();
    let fixed = desk.json("compare mages @champion @random --games 12 --seed 1");
    assert_eq!(fields(&fixed, ["games", "wins", "verdict", "stopped"]), json!([12, 12, "stronger", "games"]));
    let sequential = desk.json("compare mages @champion @random --sprt --seed 1");
    assert_eq!(fields(&sequential, ["games", "verdict", "stopped"]), json!([16, "stronger", "decided"]));
    let cut_short = desk.json("compare mages @champion @random --sprt --games 6 --seed 1");
    assert_eq!(fields(&cut_short, ["games", "wins", "verdict", "stopped"]), json!([6, 6, "undecided", "games"]));
    assert!(!desk.path("losses").exists());
}

#[test]
fn a_bot_against_itself_is_exactly_even_in_every_kind_of_game() {
    let desk = Desk::new();
    for game in ["mages", "conquer --seats 3 --set rounds=30", "vgdl"] {
        let result = desk.json(&format!("compare {game} @random @random --games 12 --seed 2 --losses 0"));
        assert_eq!(fields(&result, ["games", "elo", "verdict"]), json!([12, 0.0, "undecided"]), "{game}");
    }
    let result = desk.json("compare mages @random @random --sprt --seed 2 --losses 0");
    assert_eq!(fields(&result, ["bouts", "verdict", "stopped"]), json!([[0, 0, 51, 0, 0], "undecided", "even"]));
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let desk = Desk::new();
    let with = |workers| {
        desk.json(&format!("compare mages @random @starter @idle --sprt --margin 200 --seed 3 --workers {workers}"))
    };
    let alone = with(1);
    assert!(alone["stopped"] != "games" && alone["wins"] != 0 && alone["losses"] != 0, "{alone}");
    assert_eq!([with(2), with(7)], [alone.clone(), alone]);
}

#[test]
fn a_gauntlet_is_broken_down_and_its_worst_losses_are_saved() {
    let desk = Desk::new();
    // In Miners, whoever faults first loses.
    for turn in [2, 4, 6] {
        desk.write(&format!("{turn}.wasm"), bot_that_in_turn(turn, "unreachable", ""));
    }
    let (json, log) = desk.output("compare miners 4.wasm 2.wasm 6.wasm --vary hold=3,4 --games 17 --seed 1 --json", 0);
    let result: Value = serde_json::from_str(&json).unwrap();
    let rows = |list: &str, key: &str| -> Value {
        result[list].as_array().unwrap().iter().map(|row| json!([row[key], fields(row, RECORD)])).collect()
    };
    assert_eq!(fields(&result, RECORD), json!([16, 8, 0, 8]));
    assert_eq!(rows("by_opponent", "opponent"), json!([["2.wasm", [8, 8, 0, 0]], ["6.wasm", [8, 0, 0, 8]]]));
    assert_eq!(rows("by_seat", "seat"), json!([[0, [8, 4, 0, 4]], [1, [8, 4, 0, 4]]]));
    assert_eq!(rows("by_map", "map"), json!([["hold=3", [8, 4, 0, 4]], ["hold=4", [8, 4, 0, 4]]]));
    assert!(result["faulted"] == 8 && log.starts_with("4.wasm faulted in 8 matches. First, in turn 4 "), "{log}");

    assert_eq!(fs::read_dir(desk.path("losses")).unwrap().count(), 3);
    for loss in result["worst_losses"].as_array().unwrap() {
        let replay = desk.json(&format!("verify {}", loss["replay"].as_str().unwrap()));
        let own = &replay["seats"][loss["seat"].as_u64().unwrap() as usize];
        assert_eq!((fields(own, ["name", "rank"]), &replay["seed"]), (json!(["4", 2]), &loss["seed"]));
    }
}

#[test]
fn the_worst_losses_are_those_by_the_most_points() {
    let desk = Desk::new();
    let margins = |kept: u32| -> Vec<i64> {
        let result = desk.json(&format!("compare vgdl @idle @greedy --games 8 --seed 1 --losses {kept}"));
        let margin = |loss: &Value| loss["score"].as_i64().unwrap() - loss["opponent_score"].as_i64().unwrap();
        result["worst_losses"].as_array().unwrap().iter().map(margin).collect()
    };
    let mut all = margins(8);
    all.sort_unstable();
    assert!(all.first() < all.last(), "{all:?}");
    assert_eq!(margins(2), all[..2]);
}

#[test]
fn a_game_that_no_seed_changes_counts_once() {
    let desk = Desk::new();
    desk.write("game.txt", "BasicGame\n SpriteSet\n  coin > Immovable\n  avatar > MovingAvatar\n LevelMapping\n  c > coin\n  A > avatar\n InteractionSet\n  coin avatar > killSprite scoreChange=1\n TerminationSet\n  SpriteCounter stype=coin limit=0 win=True\n  Timeout limit=5 win=False\n");
    desk.write("level.txt", "Ac\n");
    desk.write("right.wasm", bot_that_in_turn(1, "(call $reply TEXT)", "\"right\""));
    let compare = "compare vgdl right.wasm @idle --set game=game.txt --set level=level.txt";
    let keys = ["games", "wins", "repeats", "verdict", "stopped"];
    assert_eq!(fields(&desk.json(&format!("{compare} --games 30")), keys), json!([1, 1, 29, "undecided", "games"]));
    assert_eq!(fields(&desk.json(&format!("{compare} --sprt")), keys), json!([1, 1, 50, "undecided", "repeats"]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_games_so_far() {
    let desk = Desk::new();
    desk.write("bot.sh", "echo >>started; while read -r line; do echo null; done");
    desk.write("started", "");
    let mut command = desk.command(&format!("compare miners --games 1000000 --workers 1 {TEN_TURNS} --json"));
    let child = command.args(["cmd:sh bot.sh", "@idle"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    server::until(|| (desk.read("started").len() > 4).then_some(()));
    interrupt(&child);
    let result: Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().assert().success().get_output().stdout).unwrap();
    let games = result["games"].as_u64().unwrap();
    assert!(games >= 4 && games.is_multiple_of(2) && result["stopped"] == "interrupted", "{result}");
}
