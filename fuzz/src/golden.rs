//! Each game's golden replay, as a source of sensible moves.

use std::path::PathBuf;
use std::sync::LazyLock;

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::replay::{Playback, Replay};
use fuelpit_core::{Events, Game};

use crate::play::TURNS;

pub struct Golden {
    pub game: &'static Entry,
    pub replay: Replay,
    /// Its first actions, in postcard.
    pub packed: Vec<Vec<u8>>,
    /// The same, in JSON.
    pub json: Vec<Vec<u8>>,
}

pub fn of(game: &Entry) -> &'static Golden {
    static ALL: LazyLock<Vec<Golden>> =
        LazyLock::new(|| fuelpit_catalog::games().map(|game| game.visit(Read(game))).collect());
    ALL.iter().find(|golden| golden.game.rules == game.rules).expect("each game has a golden replay")
}

pub fn game_folder(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../engine/games", name].iter().collect()
}

struct Read(&'static Entry);

impl Visitor for Read {
    type Output = Golden;

    fn visit<G: Game>(self) -> Golden {
        let file = std::fs::read(game_folder(self.0.name()).join("tests/golden.fpr")).unwrap();
        let replay = Replay::from_bytes(&file).unwrap();
        let mut playback = Playback::<G>::new(&replay).unwrap();
        let turns = std::iter::from_fn(|| playback.advance(&replay, &mut Events::refusals_only()).unwrap());
        let actions: Vec<G::Action> = turns.take(TURNS).flatten().collect();
        let packed = actions.iter().map(|action| postcard::to_allocvec(action).unwrap()).collect();
        let json = actions.iter().map(|action| G::action_to_json(action).to_string().into_bytes()).collect();
        Golden { game: self.0, replay, packed, json }
    }
}
