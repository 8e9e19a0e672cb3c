//! What the binary embeds so that it runs from any folder, offline: the viewer, house bots, static files and docs.

use fuelpit_core::text::quoted;

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

#[derive(Debug)]
pub struct HouseBot {
    pub game: &'static str,
    /// With its `@`.
    pub name: &'static str,
    pub description: &'static str,
    pub wasm: &'static [u8],
    /// The SHA-256 of `wasm`, in hex.
    pub hash: &'static str,
}

/// A game's house bots, weakest first.
pub fn house_bots(game: &str) -> Vec<&'static HouseBot> {
    let mut bots: Vec<_> = HOUSE_BOTS.iter().filter(|bot| bot.game == game).collect();
    bots.sort_by_key(|bot| (bot.name == "@champion", bot.name != "@idle", bot.name != "@random", bot.name));
    bots
}

#[derive(Debug, thiserror::Error)]
#[error("{game} has no house bot {}; it has {}", quoted(name), house_bots(game).iter().map(|bot| bot.name).collect::<Vec<_>>().join(", "))]
pub struct UnknownHouseBot {
    game: &'static str,
    name: String,
}

/// Finds a house bot by a name such as `@champion`.
pub fn house_bot(game: &'static str, name: &str) -> Result<&'static HouseBot, UnknownHouseBot> {
    let found = HOUSE_BOTS.iter().find(|bot| bot.game == game && bot.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| UnknownHouseBot { game, name: name.to_owned() })
}

/// `static/NAME` is a file of `www/static` or of the viewer or the editor, `docs/PATH` one of `docs`, and
/// `starters/GAME.EXTENSION` a game's starter in one language. `sdk/LANGUAGE` and `locks` go into new projects.
/// `notices` has the licences of other people's work, but for CPython's own.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, bytes)| bytes)
}

/// Each file whose path starts so, by the rest of its path.
pub fn files_under(prefix: impl AsRef<str>) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |&(name, bytes)| Some((name.strip_prefix(prefix.as_ref())?, bytes)))
}
