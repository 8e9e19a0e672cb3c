//! What the binary embeds so that it runs from any folder, offline: the viewer, house bots, static files and docs.

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

#[derive(Debug)]
pub struct HouseBot {
    pub game: &'static str,
    /// Without the `@`.
    pub name: &'static str,
    pub description: &'static str,
    pub wasm: &'static [u8],
}

/// A game's house bots, weakest first.
pub fn house_bots(game: &str) -> Vec<&'static HouseBot> {
    let mut bots: Vec<_> = HOUSE_BOTS.iter().filter(|bot| bot.game == game).collect();
    bots.sort_by_key(|bot| (bot.name == "champion", bot.name != "idle", bot.name != "random", bot.name));
    bots
}

/// `static/NAME` is a file of `www/static` or of the viewer, and `docs/PATH` one of `docs`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, bytes)| bytes)
}
