//! What VGDL's house bots promise on the shipped levels, played in the sandbox.

use super::house_bots::play_house;
use super::*;

const FOR_ONE: [&str; 6] = ["butterflies", "crypt", "crates", "starfall", "burrow", "crossing"];
const FOR_TWO: [&str; 2] = ["gemrush", "tanks"];

/// Whether the first bot wins, and any other does not.
fn wins(bots: &[&str], settings: &Value) -> bool {
    let seats = play_house("vgdl", bots, 1, settings.as_object().unwrap()).result().seats;
    seats.iter().enumerate().all(|(seat, result)| result.won == Some(seat == 0))
}

/// On little fuel, to keep the test short.
fn levels_won(bots: &[&str], games: &[&str]) -> usize {
    let levels = games.iter().flat_map(|game| (0..5).map(move |level| (game, level)));
    let settings =
        |(game, level)| json!({"game": game, "level": level, "fuel": {"turn": 12_000_000, "bank": 0, "grace": 0}});
    let won = levels.filter(|&level| wins(bots, &settings(level))).count();
    println!("{bots:?} won {won} of {} levels", 5 * games.len());
    won
}

#[test]
fn the_champion_wins_half_of_the_levels_for_one_and_more_than_greedy() {
    let won = levels_won(&["@champion"], &FOR_ONE);
    assert!(won >= 15 && won > levels_won(&["@greedy"], &FOR_ONE));
}

#[test]
fn the_champion_beats_greedy_on_most_levels_for_two() {
    assert!(levels_won(&["@champion", "@greedy"], &FOR_TWO) > 5);
}

#[test]
fn the_starter_wins_the_default_level() {
    assert!(wins(&["@starter"], &json!({})));
}
