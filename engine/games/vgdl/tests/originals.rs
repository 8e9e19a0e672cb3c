//! Plays the games of GVGAI and py-vgdl, and compares with recordings of GVGAI itself. Their licences keep these
//! files out of the repository, so without them the tests are skipped.

use fuelpit_core::conformance::original_file;
use fuelpit_core::{Rng, Seed, StateHash};
use fuelpit_vgdl::{Action, Dialect, Dice, Kind, Rules, State, World};
use serde::Deserialize;
use serde_json::{Value, json};

const WITHOUT_CHANCE: &str = "assemblyline bomber brainman catapults clusters cookmepasta escape factorymanager flower \
    glow grow islands labyrinth labyrinthdual lasers mirrors modality racebet realportals rivers roadfighter slide \
    sokoban tercio thecitadel vortex watergame zenpuzzle";
const WITH_CHANCE: &str = "aliens avoidgeorge blacksmoke boulderchase boulderdash butterflies cakybaky chase cops \
    decepticoins deflection digdug donkeykong enemycitadel explore fireman freeway frogs gymkhana ikaruga jaws \
    killBillVol1 link missilecommand overload plants pokemon portals roguelike run seaquest sistersavior surround \
    survivezombies waferthinmints waves whackamole witnessprotection zelda";
const FOR_TWO: &str = "captureflag competesokoban copsNrobbers rockpaperscissors sokoban steeplechase tron";
/// GVGAI breaks ties between paths by accident, and cannot load `invest`.
const UNRECORDED: &str = "ghostbuster pacman pacoban invest";

#[derive(Deserialize)]
struct Recording {
    types: Vec<String>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    level: u8,
    block: i32,
    actions: Vec<String>,
    rows: Vec<Vec<Value>>,
}

fn world(game: &str, level: u8, dialect: Dialect) -> Option<World> {
    let rules = Rules::check(&original_file(&format!("vgdl/{game}.txt"))?, dialect).result;
    let rules = rules.unwrap_or_else(|mistake| panic!("{game}: {mistake}"));
    let world = World::new(rules, &original_file(&format!("vgdl/{game}_lvl{level}.txt"))?);
    Some(world.unwrap_or_else(|mistake| panic!("{game}, level {level}: {mistake}")))
}

/// Each player's score, result and place, a checksum of all places, and the number of sprites of each type.
fn row(state: &State) -> Vec<Value> {
    let mut row = Vec::new();
    for (index, player) in state.players().iter().enumerate() {
        let place = state.avatar(index).map(|avatar| avatar.position).unwrap_or_default();
        row.extend([player.score, player.won.map_or(-1, i64::from), place.x.into(), place.y.into()].map(Value::from));
    }
    let weigh = |kind: Kind, x: i32, y: i32| (i64::from(kind.0) + 1) * (31 * i64::from(x) + 1009 * i64::from(y) + 1);
    let sum: i64 = state.sprites().map(|sprite| weigh(sprite.kind, sprite.position.x, sprite.position.y)).sum();
    let counts: Vec<usize> = state.rules().kinds().map(|kind| state.sprites_of(kind).count()).collect();
    row.extend([json!(sum.rem_euclid(65521)), json!(counts)]);
    row
}

/// The first row that differs, if any does.
fn difference(world: &World, run: &Run) -> Option<String> {
    let (mut state, mut counts) = (world.start(Dice::java(1)), Value::Null);
    for (tick, recorded) in run.rows.iter().enumerate() {
        let mut expected = recorded.clone();
        counts = expected.pop_if(|last| last.is_array()).unwrap_or(counts);
        expected.push(counts.clone());
        if row(&state) != expected {
            return Some(format!("row {tick} is\n{}, not\n{}", json!(row(&state)), json!(expected)));
        }
        let action = |letters: &String| letters.get(tick..=tick).map_or(Action::Nil, |letter| letter.parse().unwrap());
        state.advance(&run.actions.iter().map(action).collect::<Vec<_>>());
    }
    None
}

fn compare(recordings: &str, games: &str, names: &str) {
    let mut differences = Vec::new();
    for name in names.split(' ') {
        let Some(text) = original_file(&format!("vgdl/traces/{recordings}/{name}.json")) else { return };
        let recording: Recording = serde_json::from_str(&text).unwrap();
        assert!(!recording.runs.is_empty());
        let differs = |run: &Run| {
            let world = world(&format!("{games}/{name}"), run.level, Dialect::Gvgai).unwrap();
            assert!(world.rules().types().iter().map(|definition| &definition.name).eq(&recording.types), "{name}");
            assert_eq!(world.block(), run.block, "{name}, level {}", run.level);
            difference(&world, run).map(|row| format!("{name}, level {}: {row}", run.level))
        };
        differences.extend(recording.runs.iter().find_map(differs));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn games_without_chance_match_their_recordings() {
    compare("single", "single", WITHOUT_CHANCE);
}

#[test]
fn games_of_chance_match_their_recordings_under_javas_generator() {
    compare("seeded", "single", WITH_CHANCE);
}

#[test]
fn games_for_two_match_their_recordings() {
    compare("two-player", "two-player", FOR_TWO);
}

#[test]
fn every_level_of_every_game_plays_to_its_end_within_the_limits() {
    let alone = [WITHOUT_CHANCE, WITH_CHANCE, UNRECORDED].into_iter().flat_map(|names| names.split(' '));
    let paired = FOR_TWO.split(' ').chain(["gotcha"]);
    let gvgai = alone.map(|name| format!("single/{name}")).chain(paired.map(|name| format!("two-player/{name}")));
    let python = [
        (Dialect::Schaul, "schaul", [("boulderdash", 1), ("butterflies", 1), ("dodge", 1)]),
        (Dialect::Rubenvereecken, "rubenvereecken", [("aliens", 2), ("sokoban", 1), ("zelda", 2)]),
    ];
    let python = python.into_iter().flat_map(|(dialect, folder, games)| {
        games.map(|(name, levels)| (format!("py-vgdl/{folder}/{name}"), levels, dialect))
    });
    let mut rng = Rng::new(Seed(1), "actions");
    for (game, levels, dialect) in gvgai.map(|game| (game, 5, Dialect::Gvgai)).chain(python) {
        for level in 0..levels {
            let Some(world) = world(&game, level, dialect) else { return };
            let mut state = world.start(Dice::java(2));
            let first = StateHash::of(&state);
            while !state.is_over() {
                state.advance(&[0, 1].map(|player| *rng.pick(state.actions(player)).unwrap()));
            }
            assert_eq!(state.runaway(), None, "{game}, level {level}, tick {}", state.tick());
            assert!(state.tick() <= 2001 && StateHash::of(&state) != first, "{game}, level {level}");
        }
    }
}
