//! The games that the arena ships: each level can be won, and none is won by standing still.

use std::collections::BTreeSet;

use fuelpit_core::{Events, Game, Seed, settings};
use fuelpit_vgdl::{Action, Vgdl};
use serde_json::json;

const FOR_ONE: [&str; 6] = ["burrow", "butterflies", "crates", "crossing", "crypt", "starfall"];
const FOR_TWO: [&str; 2] = ["gemrush", "tanks"];

fn levels(games: &[&'static str]) -> impl Iterator<Item = (&'static str, u32)> {
    games.iter().flat_map(|&game| (0..5).map(move |level| (game, level)))
}

/// Who has won once the first seat has played `actions`, and then everybody has waited for the end.
fn winners(game: &str, level: u32, seed: u128, actions: &str) -> Vec<bool> {
    let changes = json!({"game": game, "level": level});
    let settings = settings::resolve::<Vgdl>(changes.as_object().unwrap()).unwrap().game;
    let seats = if FOR_TWO.contains(&game) { 2 } else { 1 };
    let mut game = fuelpit_core::start::<Vgdl>(&settings, seats, Seed(seed)).unwrap();
    let mut actions = actions.chars().map(|letter| letter.to_string().parse().unwrap());
    while game.outcome().is_none() {
        game.step(&[actions.next().unwrap_or_default(), Action::Nil][..seats], &mut Events::refusals_only());
    }
    game.state().players().iter().map(|player| player.won.unwrap()).collect()
}

#[test]
fn every_level_can_be_won() {
    let mut won = BTreeSet::new();
    for line in include_str!("wins.txt").lines().filter(|line| !line.starts_with('#')) {
        let [game, level, seed, actions] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let level = level.parse().unwrap();
        let winners = winners(game, level, seed.parse().unwrap(), actions);
        assert!(matches!(winners[..], [true] | [true, false]), "{game} {level}: {winners:?}");
        won.insert((game, level));
    }
    assert_eq!(won, levels(&FOR_ONE).chain(levels(&FOR_TWO)).collect());
}

#[test]
fn no_level_is_won_by_standing_still() {
    for (game, level) in levels(&FOR_ONE).chain(levels(&FOR_TWO)) {
        assert!(!winners(game, level, 1, "").contains(&true), "{game} {level}");
    }
}
