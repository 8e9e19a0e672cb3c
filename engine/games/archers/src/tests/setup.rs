//! Settings, level files, and what a sandbox starts with.

use fuelpit_core::StateHash;

use super::*;
use crate::{Level, Mode};

#[test]
fn one_bot_plays_a_quest_and_the_seed_chooses_the_level() {
    assert_eq!(
        [1, 2].map(|seats| start(&json!({}), seats, 0).unwrap().world().terms().mode),
        [Mode::Quest, Mode::Versus]
    );
    let level = |changes: Value, seed| start(&changes, 2, seed).unwrap().world().level().clone();
    let names: std::collections::BTreeSet<_> = (0..100).map(|seed| level(json!({}), seed).name).collect();
    assert_eq!(names.len(), 12);
    assert_eq!(Some(level(json!({"level": 7}), 0)), Level::built_in(Mode::Versus, 7));
}

#[test]
fn settings_read_the_same_from_text_from_json_and_from_a_replay() {
    let rows: Vec<_> = (0..24).map(|row| vec![u8::from(row == 14); 32]).collect();
    let entities = ["archer 10.3 110", "chest 9 9 special wings", "shiftBlock 50 50 size 20 20 to 5 5 right off"];
    let as_json = json!({"mode": "sandbox", "teams": ["red", "blue"], "archers": ["8-alt"], "solids": rows, "entities": entities});
    let as_text = json!({
        "mode": "Sandbox", "teams": "red, BLUE", "archers": "red-alt", "solids": grid(&[FLOOR]).to_string(),
        "entities": entities.join("; "),
    });
    let resolve = |changes: &Value| settings::resolve::<Archers>(changes.as_object().unwrap()).unwrap();
    assert_eq!(resolve(&as_json).game, resolve(&as_text).game);
    assert_eq!(resolve(&resolve(&as_json).to_map().into()).game, resolve(&as_json).game);
}

#[test]
fn a_wrong_setting_gets_a_sentence() {
    let sandbox = |entities: &str| json!({"mode": "sandbox", "entities": entities});
    let cases = [
        (json!({"mode": "duel"}), "there is no mode 'duel'; choose from auto, versus, quest, sandbox"),
        (json!({"level": 13}), "the setting level must be random, 1, 2"),
        (json!({"teams": "red,red"}), "the setting teams must make at least two sides in versus"),
        (json!({"teams": "red"}), "must name a team for each of the 2 seats, not 1"),
        (json!({"archers": "green-old"}), "there is no costume 'old'"),
        (json!({"ticks": 0}), "the setting ticks must be from 1 to 1,000,000, not 0"),
        (json!({"entities": "bat 1 1"}), "the setting entities needs mode=sandbox"),
        (json!({"solids": "0 1"}), "it must be 24 rows of 32 cells"),
        (json!({"mode": "quest", "level": flat_level("spawn 1 1")}), "needs a line `portal X Y` for a quest"),
        (sandbox("slim 1 1"), "there is no entity type 'slim'; did you mean slime?"),
        (sandbox("slime 1 1 pink"), "there is no slime sub-type 'pink'; choose from green, blue, red"),
        (sandbox("slime 1 NaN"), "y must be from 0 to 240, not 'NaN'"),
        (sandbox("slime 1 1 size 40 40"), "slime has a fixed size"),
        (sandbox(&"archer 1 1,".repeat(5)), "must list at most 4 archers"),
        (sandbox(&"bat 1 1,".repeat(65)), "must list at most 64"),
    ];
    for (changes, sentence) in cases {
        let error = start(&changes, 2, 0).unwrap_err();
        assert!(error.contains(sentence), "{error}");
    }
    assert!(start(&json!({"mode": "versus"}), 1, 0).unwrap_err().contains("needs two bots"));
}

#[test]
fn a_mistake_in_a_level_file_is_named_with_its_line() {
    let cases = [
        (flat_level("spawn 1"), "line 25: y is missing"),
        (flat_level("spawn 1 1 1"), "line 25: '1' is one word too many"),
        (flat_level("spawn 1 1, ice 5 5 size 3 2"), "line 26: a width and a height must be even"),
        (flat_level("spawn 1 1, archer 5 5"), "line 26: write `spawn X Y` for an archer"),
        (flat_level("name A"), "line 25: the level needs a line `spawn X Y`"),
        ("\n##".to_owned(), "line 2: this row has 2 cells, and needs 32"),
        ("spawn 1 1".to_owned(), "line 1: the grid has 0 rows, and needs 24"),
    ];
    for (text, sentence) in cases {
        assert_eq!(text.parse::<Level>().unwrap_err().to_string(), sentence);
    }
}

#[test]
fn the_way_that_a_level_is_written_does_not_change_the_match() {
    let plain = flat_level("spawn 60 107, bat 9 9");
    let untidy = format!(
        "\u{feff}// A level\r\n\r\nBAT\t9.0  9 // flaps\r\n{}",
        flat_level("Spawn 60 107").replace('\n', " \r\n")
    );
    let hash = |level: String| StateHash::of(&start(&json!({"level": level}), 2, 0).unwrap());
    assert_eq!(hash(plain), hash(untidy));
}

#[test]
fn a_sandbox_holds_just_what_is_listed_in_order_and_out_of_the_walls() {
    let entities = "bat 30.5 150, archer 50 95, slime 100 92, archer 200 107";
    let changes = json!({"mode": "sandbox", "solids": grid(&[FLOOR]).to_string(), "entities": entities, "first_id": 7, "ticks": 9});
    let mut lab = Lab::of(&changes, 1, 0);
    let places = lab.view().entities.iter().map(|it| (it.id, it.body.pos, it.body.moved)).collect::<Vec<_>>();
    assert_eq!(places, [(7, Vec2::new(7808, 150 * 256), Vec2::ZERO), (9, Vec2::new(100, 105) * 256, Vec2::ZERO)]);
    assert_eq!((lab.me().id, lab.at().y, lab.archer(1).facing), (8, 107, 1));
    // The archer without a seat stands idle, and the world goes on after the match.
    assert_eq!(lab.until("r|r", |lab| lab.game.outcome().is_some()), 9);
    assert_eq!((lab.archer(1).body.center().x, lab.hold("r", 1).me().body.moved.x), (200, 400));
}

/// Replays name these levels by number, so to change one takes a new rules version.
#[test]
fn the_built_in_levels_are_frozen() {
    let levels = [Mode::Versus, Mode::Quest].map(|mode| (1..=12).map(|n| Level::built_in(mode, n)).collect::<Vec<_>>());
    assert_eq!(StateHash::of(&levels).to_string(), "b6c3c5bb0c08b9f2");
}
