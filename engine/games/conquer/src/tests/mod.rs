//! The expected values in these tests were measured by running the original game, or follow from its rules.

mod actions;
mod combat;
mod files;
mod maps;
mod time;

use fuelpit_core::settings::Source;
use fuelpit_core::{Game, Seat, Seed, SettingsError};

use crate::{Action, Conquer, Dice, Invalid, Map, Settings, View};

const RING: &str = "A B E\nB A C\nC B D\nD C E\nE D A\n";
/// For actions that throw none.
const ANY_DICE: Dice = Dice { attacker: [1; 3], defender: [1; 2] };

fn on_map(map: &str) -> Settings {
    Settings { map: Source(map.into()), ..Settings::default() }
}

fn start(settings: &Settings, seats: usize, seed: u128) -> Result<Conquer, SettingsError> {
    fuelpit_core::start(settings, seats, Seed(seed))
}

fn map(source: &str) -> Map {
    start(&on_map(source), 2, 0).unwrap().map().clone()
}

/// The action that a JSON bot means by these four integers.
fn action(numbers: [i64; 4]) -> Action {
    Conquer::action_from_json(format!("{numbers:?}").as_bytes()).unwrap()
}

/// A position of three players on the ring 0-1-2-3-4-0.
#[derive(Clone, Debug, PartialEq)]
struct Ring {
    map: Map,
    view: View,
}

impl Ring {
    fn new(troops: [u32; 5], owners: [Option<u8>; 5], purses: [u32; 3]) -> Self {
        let game = start(&on_map(RING), 3, 0).unwrap();
        let mut view = View::empty(game.map(), game.terms(), 3);
        view.troops = troops.into_iter().collect();
        for (country, owner) in game.map().countries().zip(owners) {
            owner.into_iter().for_each(|owner| view.grant(Seat(owner), country));
        }
        view.players.iter_mut().zip(purses).for_each(|(player, stonks)| player.stonks = stonks);
        Self { map: game.map().clone(), view }
    }

    /// Position P, from which the worked examples start.
    fn p() -> Self {
        Self::new([7, 1, 4, 0, 2], [Some(0), Some(0), Some(1), None, Some(2)], [5, 3, 0])
    }

    fn play(&mut self, seat: u8, numbers: [i64; 4], dice: Dice) -> Result<(), Invalid> {
        self.view.play(&self.map, Seat(seat), action(numbers), dice)
    }

    fn after(mut self, seat: u8, numbers: [i64; 4], dice: Dice) -> Self {
        self.play(seat, numbers, dice).unwrap();
        self
    }

    fn troops(&self) -> Vec<u32> {
        self.map.countries().map(|country| self.view.troops(country)).collect()
    }

    /// Each country's owner as a digit, or `-`.
    fn owners(&self) -> String {
        self.map
            .countries()
            .map(|country| self.view.owner(country).map_or('-', |seat| (b'0' + seat.0).into()))
            .collect()
    }

    fn purses(&self) -> Vec<u32> {
        self.view.players.iter().map(|player| player.stonks).collect()
    }
}
