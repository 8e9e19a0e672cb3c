//! A function for each fuzz target. Whatever a parser accepts is then played, since that is what happens to it.

pub mod container;
pub mod golden;
mod mutate;
mod play;

use fuelpit_catalog::Entry;
use fuelpit_core::replay::{Replay, withhold_journals};
use fuelpit_core::settings::Changes;
use fuelpit_core::{Encoding, Seed};
use serde_json::json;

pub use self::mutate::mutate;
use self::play::{Moves, Play};

/// Stands between the pieces of an input that has several.
pub const SEPARATOR: &[u8] = b"\n=====\n";

/// The pieces are a replay's parts, unpacked, so that no checksum stands in the fuzzer's way.
pub fn replay(input: &[u8]) {
    _ = (Replay::from_bytes(input), withhold_journals(input, |_| false));
    let Ok(replay) = Replay::from_bytes(&container::pack(&pieces(input))) else { return };
    replay.result();
    if fuelpit_catalog::verify(&replay).is_ok() {
        fuelpit_catalog::lopsided_gifts(&replay).expect("a replay that verifies can be played");
    }
}

/// A description, and then a level.
pub fn vgdl(input: &[u8]) {
    let [game, level, ..] = pieces(input)[..] else { return };
    let dialect = ["gvgai", "schaul", "rubenvereecken"][level.len() % 3];
    let settings = json!({ "game": text(game), "level": text(level), "dialect": dialect, "conceal": game.len() % 2 });
    for seats in 1..=2 {
        play_with(find("vgdl"), &settings, seats);
    }
}

pub fn conquer_map(input: &[u8]) {
    play_with(find("conquer"), &json!({ "map": text(input), "initial_countries": 3 }), 2 + input.len() % 19);
}

pub fn archers_level(input: &[u8]) {
    let mode = ["versus", "quest", "sandbox"][input.len() % 3];
    play_with(find("archers"), &json!({ "level": text(input), "mode": mode }), 2 + input.len() / 3 % 3);
}

pub fn spell_book(input: &[u8]) {
    play_with(find("mages"), &json!({ "spells": text(input) }), 2);
}

/// A byte for the game, one for the seats, and the settings in JSON. Miners' maps and Conquer's generated ones come
/// from these.
pub fn settings(input: &[u8]) {
    if let [game, seats, json @ ..] = input
        && let Ok(settings) = serde_json::from_slice(json)
    {
        let game = numbered(*game);
        play_with(game, &settings, game.seats.start() + usize::from(*seats) % game.seats.clone().count());
    }
}

/// What a client sends to the gateway.
pub fn gateway(input: &[u8]) {
    let framed = pieces(input).into_iter().flat_map(|body| [&(body.len() as u16).to_be_bytes(), body].concat());
    fuelpit_gateway::fuzzing::read_frames(input);
    if let Some(game) = fuelpit_gateway::fuzzing::read_frames(&framed.collect::<Vec<_>>()) {
        play::play::<fuelpit_archers::Archers>(game, &Moves::golden(find("archers")));
    }
}

/// A byte for the game, an even one for JSON or an odd one for postcard, and the replies in the order played.
pub fn replies(input: &[u8]) {
    let [game, encoding, replies @ ..] = input else { return };
    let golden = golden::of(numbered(*game));
    let encoding = if encoding.is_multiple_of(2) { Encoding::Json } else { Encoding::Packed };
    let header = &golden.replay.header;
    let moves = Moves { encoding, replies: pieces(replies) };
    golden.game.visit(Play { settings: &header.settings, seats: header.seats.len(), seed: header.seed, moves });
}

fn play_with(game: &Entry, settings: &serde_json::Value, seats: usize) {
    let none = Changes::new();
    let settings = settings.as_object().unwrap_or(&none);
    game.visit(Play { settings, seats, seed: Seed(seats as u128), moves: Moves::golden(game) });
}

fn pieces(mut input: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(end) = input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        pieces.push(&input[..end]);
        input = &input[end + SEPARATOR.len()..];
    }
    pieces.push(input);
    pieces
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn find(name: &str) -> &'static Entry {
    fuelpit_catalog::find(name).expect("the game is in the catalog")
}

fn numbered(number: u8) -> &'static Entry {
    let games: Vec<_> = fuelpit_catalog::games().collect();
    games[usize::from(number) % games.len()]
}
