//! `fuelpit league`, and `fuelpit verify` on its bundles.

use std::io::Read;

use super::bundles::zipped;
use super::*;

const FIELD: &str = "@idle @champion @random";

fn names(result: &Value) -> Vec<&str> {
    result["standings"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()).collect()
}

fn mage(first_line: &str, reply: &str) -> String {
    format!(
        "{first_line}
class Mage:
    def __init__(self):
        self.name, self.element, self.spells = 'M', 'Fire', ['Fireball']
        self.health = self.attack = self.defense = self.speed = 25
    def make_move(self, enemies, allies):
        return {reply}
"
    )
}

#[test]
fn every_format_for_rivals_crowns_the_strongest_bot_and_leaves_a_bundle_that_verifies() {
    let desk = Desk::new();
    for format in ["round-robin", "swiss", "single-elimination", "double-elimination", "ring"] {
        let mut result = desk.json(&format!("league mages {FIELD} --format {format} --seed 1 --out all.zip"));
        assert_eq!(names(&result)[0], "@champion", "{format}");
        assert_eq!(result.as_object_mut().unwrap().remove("left_out"), Some(json!([])));
        assert_eq!(desk.json("verify all.zip"), result);
    }
}

#[test]
fn the_table_and_the_bundle_do_not_depend_on_the_number_of_workers() {
    let desk = Desk::new();
    let table = "mages@1, round-robin, seed 7, 12 matches
rank  bot        points  won  tied  lost
1     @champion  8       8    0     0
2     @random    4       4    0     4
3     @idle      0       0    0     8
";
    for workers in [1, 5] {
        let call = format!("league mages {FIELD} --seed 7 --seeds 2 --workers {workers} --out {workers}.zip");
        assert_eq!(desk.output(&call, 0), (table.to_owned(), String::new()));
    }
    assert_eq!(fs::read(desk.path("1.zip")).unwrap(), fs::read(desk.path("5.zip")).unwrap());
}

#[test]
fn a_game_of_many_seats_plays_swiss_at_tables_that_need_not_be_full() {
    let desk = Desk::new();
    let result = desk.json("league conquer @idle @idle @idle @idle @idle --seats 3 --rounds 2 --seed 1 --out all.zip");
    assert_eq!((&result["format"], &result["matches"]), (&json!("swiss"), &json!(10)));
    assert!(names(&result).contains(&"@idle (5)"));
    desk.output("verify all.zip", 0);
}

#[test]
fn verify_names_what_was_altered() {
    let desk = Desk::new();
    desk.json(&format!("league mages {FIELD} --seed 7 --out all.zip"));
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("all.zip")).unwrap()).unwrap();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        files.push((format!("final/{}", file.name().unwrap()), content));
    }
    let save = |files: &[(String, Vec<u8>)]| {
        desk.write("again.zip", zipped(&files.iter().map(|(name, file)| (&name[..], &file[..])).collect::<Vec<_>>()));
    };
    save(&files);
    assert!(desk.output("verify again.zip", 0).0.starts_with("ok: "), "zipping it again, in a folder, alters nothing");

    let mut manifest: Value = serde_json::from_slice(&files[0].1).unwrap();
    manifest["standings"][2]["rank"] = json!(1);
    files[0].1 = manifest.to_string().into();
    save(&files);
    let told = "the standings give '@idle' rank 1, but the matches give 3
error: again.zip does not hold up: 1 finding above\n";
    assert_eq!(desk.output("verify again.zip", 1), (String::new(), told.to_owned()));

    save(&files[1..]);
    desk.assert_error(
        "verify again.zip",
        1,
        "again.zip: this zip is not a tournament bundle: it has no tournament.json",
    );
}

#[test]
fn each_team_of_a_teams_file_is_an_entrant_and_one_that_cannot_load_is_left_out() {
    let desk = Desk::with_python();
    desk.write("class/teams/__init__.py", "");
    desk.write("class/teams/common.py", "SPELL = 'Fireball'");
    desk.write("class/teams/unlisted/draft.py", "not Python (");
    desk.write("class/teams/red/ada.py", mage("from teams.common import SPELL", "SPELL, enemies"));
    desk.write("class/teams/blue/basil.py", mage("", "1 // 0"));
    desk.write("class/teams/green/cleo.py", "class Mage(:");
    let listing = r#"{"Blåbær": ["teams.blue.basil", "teams.blue.gone"], "Green": ["teams.green.cleo"],
        "Red": ["teams.red.ada", "teams.red.ada"], "Absent": ["teams.nobody.here"], "Empty": []}"#;
    desk.write("class/data/teams.json", format!("\u{feff}{listing}").replace('\n', "\r\n"));

    let (result, told) = desk.output("league mages class/data/teams.json --seed 1 --json", 0);
    let result: Value = serde_json::from_str(&result).unwrap();
    assert_eq!(names(&result), ["Red", "Blåbær"]);
    assert_eq!(result["standings"][0]["wins"], 2);
    let left_out: Vec<_> = result["left_out"].as_array().unwrap().iter().map(|team| &team["name"]).collect();
    assert_eq!(left_out, ["Green", "Absent", "Empty"]);
    let expected = [
        "left out: 'Green' does not ",
        "teams/green/cleo.py",
        "teams/nobody/here.py",
        "'Blåbær' plays without 'teams.blue.gone', whose file is missing",
        "ZeroDivisionError",
    ];
    assert!(expected.iter().all(|words| told.contains(words)), "{told}");
}

#[test]
fn a_missing_comma_in_a_teams_file_is_pointed_at() {
    let desk = Desk::with_python();
    desk.write("class.json", "{\n\"Red\": [\"red.ada\"]\n\"Blue\": [\"blue.basil\"]\n}");
    let (_, told) = desk.output("league mages class.json", 1);
    assert!(told.starts_with("error: class.json, line 2: a comma is missing here, before the next item"), "{told}");
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let desk = Desk::new();
    desk.write("ada/bot.wasm", house_bot("@idle"));
    desk.write("basil/bot.wasm", house_bot("@idle"));
    desk.write("notes.txt", "not a bot");
    let result = desk.json("league miners ada/bot.wasm notes.txt basil/bot.wasm --set length.min=2 --set length.max=2");
    assert_eq!(names(&result), ["ada/bot.wasm", "basil/bot.wasm"]);
    assert_eq!(result["left_out"][0]["name"], "notes");
}

#[test]
fn a_wrong_call_is_refused_before_anything_is_played() {
    let desk = Desk::new();
    desk.write("bot.zip", zipped(&[("bot.py", b"")]));
    let cases = [
        ("mages @idle", "a tournament takes 2 to 10,000 players, not 1"),
        ("mages @idle @idle --seats 3", "Mages takes 2 bots, not 3"),
        ("mages @idle @idle --seeds 0", "a tournament takes 1 to 1,000 seeds a meeting, not 0"),
        ("mages @idle @idle --out bot.zip", "bot.zip is not a bundle, and --out would overwrite it"),
        ("miners teams.json", "Miners has no teams to read from teams.json; name each bot"),
        (
            "conquer @idle @idle --seats 4 --format ring",
            "the ring format sets two players against each other, not 4; play with 2 seats, or choose swiss",
        ),
    ];
    for (arguments, sentence) in cases {
        desk.assert_error(&format!("league {arguments}"), 2, sentence);
    }
}
