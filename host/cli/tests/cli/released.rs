//! The bots and replays that each release has left in `tests/released`. Its README says how to add a release.

use fuelpit_core::replay::Replay;

use super::*;

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

/// Their folders.
pub(crate) fn releases() -> Vec<PathBuf> {
    let releases: Vec<_> = entries(&folder()).into_iter().filter(|path| path.is_dir()).collect();
    assert!(releases.contains(&folder().join("0.1.0")));
    releases
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn read(path: &Path) -> Replay {
    Replay::from_bytes(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_replay_of_each_game_from_each_release_still_verifies() {
    for release in releases() {
        let mut games = std::collections::BTreeSet::new();
        for path in entries(&release.join("replays")) {
            Command::new(FUELPIT).arg("verify").arg(&path).assert().success();
            games.insert(read(&path).header.rules);
        }
        assert!(games.len() >= 5, "{games:?}");
    }
}

/// Each replay is named after the bot that took all its seats.
#[test]
fn a_bot_of_each_style_and_toolchain_still_plays_the_same_match_for_the_same_fuel() {
    let desk = Desk::with_python();
    for release in releases() {
        for bot in entries(&release.join("bots")) {
            let recorded = read(&release.join("replays").join(bot.with_extension("fpr").file_name().unwrap()));
            let header = &recorded.header;
            let mut run = desk.command(&format!("run {} --seed {} --out again.fpr", header.rules, header.seed));
            run.args(header.seats.iter().map(|_| &bot)).args(settings_of(&bot)).assert().success();

            let again = read(&desk.path("again.fpr"));
            assert_eq!(again.header.hash, header.hash, "{}", bot.display());
            assert!(again.header.seats.iter().all(|seat| seat.result.faults.is_empty() && seat.result.fuel > 0));
            let fuel = |replay: &Replay| Vec::from_iter(replay.journals.iter().flatten().map(|own| own.fuel.clone()));
            assert!(
                again.header.engine != header.engine || fuel(&again) == fuel(&recorded),
                "{} uses other fuel than it did, so the engine needs a new id",
                bot.display()
            );
        }
    }
}

/// What keeps its match short.
fn settings_of(bot: &Path) -> Vec<String> {
    let listed = fs::read_to_string(bot.parent().unwrap().with_file_name("settings.json")).unwrap();
    let listed: Value = serde_json::from_str(&listed).unwrap();
    let changes = listed[bot.file_name().unwrap().to_str().unwrap()].as_array().unwrap();
    changes.iter().map(|change| format!("--set={}", change.as_str().unwrap())).collect()
}
