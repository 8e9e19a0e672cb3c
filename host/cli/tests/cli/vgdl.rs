//! `fuelpit vgdl`, and matches of games that are given as files.

use super::*;

/// A desk with the manual's example as `coins.txt` and `level.txt`.
fn desk_with(change: impl Fn(&str) -> String) -> Desk {
    let (desk, blocks) = (Desk::new(), code_blocks(doc("vgdl-language.md")));
    desk.write("coins.txt", change(blocks[0].2));
    desk.write("level.txt", blocks[1].2);
    desk
}

fn lines_of(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_manuals_commands_work_on_its_example() {
    let (desk, blocks) = (desk_with(str::to_owned), code_blocks(doc("vgdl-language.md")));
    let outputs: Vec<_> = blocks[2].2.lines().map(|line| desk.output(&line["fuelpit ".len()..], 0).0).collect();
    assert_eq!(outputs[0], "coins.txt with 1 level: 0 errors and 0 warnings\n");

    let states = lines_of(&outputs[1]);
    let summary = |state: &Value| json!([state["tick"], state["scores"], state["winners"]]);
    assert_eq!(states.len(), 6);
    assert_eq!(
        [0, 2, 5].map(|tick| summary(&states[tick])),
        [json!([0, [0], [-1]]), json!([2, [1], [-1]]), json!([5, [2], [1]])]
    );
    assert!(states[5]["sprites"].as_array().unwrap().contains(&json!({"type": "avatar", "x": 600, "y": 100})));

    // The replay carries the rules.
    fs::remove_file(desk.path("coins.txt")).unwrap();
    assert_eq!(desk.json("verify coins.fpr")["seats"][0]["won"], true);
}

#[test]
fn every_command_names_the_file_and_line_of_a_mistake() {
    let desk =
        desk_with(|game| game.replace("killSprite scoreChange", "kilSprite scoreChange").replace("img=", "imge="));
    let error = "coins.txt, line 11: there is no effect 'kilSprite'; did you mean killSprite?";
    let warning = "coins.txt, line 3: Immovable has no parameter 'imge'; did you mean img?";
    assert_eq!(
        desk.output("vgdl check coins.txt", 1).1,
        format!("warning: {warning}\nerror: {error}\nerror: found 1 error and 1 warning\n")
    );
    let report = lines_of(&desk.output("vgdl check coins.txt --json", 1).0).remove(0);
    assert_eq!([&report["ok"], &report["diagnostics"][1]["line"]], [&json!(false), &json!(11)]);
    assert!(desk.output("vgdl simulate coins.txt level.txt --actions R", 1).1.contains(error));
    desk.assert_error("run vgdl @idle --set game=coins.txt --set level=level.txt", 1, error);
}

#[test]
fn every_command_says_why_a_runaway_game_was_stopped() {
    let desk =
        desk_with(|game| game.replace("ghost wall   > stepBack", "coin ANY > cloneSprite").replace("Chaser", "Portal"));
    // The two coins double in each tick, and 2 x 2^13 is past the limit.
    let reason = "stopped in tick 12: its rules passed the limit of 10,000 sprites";
    assert!(desk.output("vgdl simulate coins.txt level.txt --actions ...............", 1).1.contains(reason));
    let (result, _) = desk.output("run vgdl @idle --set game=coins.txt --set level=level.txt", 0);
    assert!(result.contains(reason) && result.contains("1 (lost)"), "{result}");
    assert!(desk.output("vgdl check coins.txt level.txt", 1).1.contains("passed the limit of 10,000 sprites"));
}

#[test]
fn simulate_takes_built_in_games_seeds_and_two_players() {
    let desk = Desk::new();
    let last = |arguments: &str| lines_of(&desk.output(&format!("vgdl simulate {arguments}"), 0).0).pop().unwrap();
    assert_eq!(last("butterflies 0 --actions ...."), last("butterflies 0 --actions .... --seed 1"));
    assert_ne!(last("butterflies 0 --actions ...."), last("butterflies 0 --actions .... --seed 2"));
    let end = last("gemrush 0 --actions . --actions ...");
    assert_eq!([&end["tick"], &end["winners"]], [&json!(3), &json!([-1, -1])]);
}

#[test]
fn a_wrong_call_says_what_is_needed() {
    let desk = desk_with(str::to_owned);
    desk.assert_error("vgdl simulate gemrush 0 --actions R", 2, "the game has 2 players; give one --actions for each");
    desk.assert_error("vgdl check coins.txt 0", 2, "LEVEL must be a file, as the game is one");
    desk.assert_error("run vgdl @idle @idle", 2, "Butterflies takes 1 bot, not 2");
    assert!(desk.output("vgdl simulate crates 0 --actions RQ", 2).1.contains("'Q' is not an action"));
}
