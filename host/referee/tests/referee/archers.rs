//! What the house bots of Archers promise.

use fuelpit_core::Events;
use fuelpit_sdk::archers::{Archers, Phase, RoundEnd, View};

use super::house_bots::{assert_wins, duels, play_house};
use super::*;

fn play_archers(names: &[&str], seed: u128, settings: &Value) -> Replay {
    play_house("archers", names, seed, settings.as_object().unwrap())
}

/// The view after each tick.
fn views(replay: &Replay) -> Vec<View> {
    let mut playback = Playback::<Archers>::new(replay).unwrap();
    let next = || {
        playback.advance(replay, &mut Events::refusals_only()).unwrap()?;
        Some(playback.game().world().view().clone())
    };
    std::iter::from_fn(next).collect()
}

/// How the first round ended, and at which of its ticks.
fn ending(replay: &Replay) -> (RoundEnd, u32) {
    let end = |view: &View| if let Phase::Ended(end) = view.phase { Some((end, view.clock)) } else { None };
    views(replay).iter().find_map(end).unwrap()
}

#[test]
fn the_starter_beats_random() {
    assert_wins(&duels("archers", "@starter", "@random", 100), 90);
}

#[test]
fn the_champion_beats_the_starter() {
    assert_wins(&duels("archers", "@champion", "@starter", 100), 90);
}

#[test]
fn on_every_level_the_champion_hunts_an_idle_archer_down_before_the_miasma_comes() {
    for level in 1..=12 {
        let replay =
            play_archers(&["@champion", "@idle", "@idle"], 0, &json!({"level": level.to_string(), "rounds": 1}));
        let (end, clock) = ending(&replay);
        assert!(end.scorer == Some(0) && clock < 1800, "level {level}: {end:?} at {clock}");
    }
}

#[test]
fn the_champion_clears_quest_level_1_alone_and_in_a_party() {
    for (seed, party) in [(0, 1), (1, 1), (2, 1), (3, 2), (4, 4)] {
        let replay = play_archers(&vec!["@champion"; party], seed, &json!({"mode": "quest", "level": "1"}));
        assert_eq!(ending(&replay).0.scorer, Some(0), "seed {seed}");
    }
}

#[test]
fn two_champions_beat_two_starters_as_a_team() {
    for seed in 0..3 {
        let names = ["@champion", "@starter", "@champion", "@starter"];
        let seats = play_archers(&names, seed, &json!({"teams": "blue,red,blue,red"})).result().seats;
        assert_eq!(seats.iter().map(|seat| seat.rank).collect::<Vec<_>>(), [1, 3, 1, 3], "seed {seed}");
    }
}

#[test]
fn the_champion_revives_a_teammate() {
    let is_revival = |[before, after]: &[View; 2]| {
        before.round == after.round && before.archer(1).is_none() && after.archer(1).is_some()
    };
    let revives = |seed| {
        let names = ["@champion", "@random", "@starter", "@starter"];
        views(&play_archers(&names, seed, &json!({"teams": "blue,blue,red,red"}))).array_windows().any(is_revival)
    };
    assert!((0..6).any(revives));
}

#[test]
fn the_champion_thinks_less_and_does_not_fault_when_fuel_is_short() {
    let settings = json!({"score_to_win": 2, "fuel": {"bank": 0, "turn": 100_000, "grace": 0}});
    let seats = play_archers(&["@champion", "@idle"], 0, &settings).result().seats;
    assert_eq!(seats[0].score, 2);
}

#[test]
fn house_bots_play_a_sandbox_with_no_floor_without_a_fault() {
    let entities = "archer 100 107, archer 200 107, slime 160 105, kingReaper 160 200, item 120 107 arrowToy";
    let settings = json!({"mode": "sandbox", "ticks": 300, "entities": entities, "solids": ".".repeat(32 * 24)});
    assert_eq!(play_archers(&["@champion", "@starter"], 0, &settings).result().turns, 300);
}
