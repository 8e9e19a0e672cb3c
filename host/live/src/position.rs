//! A game's state as each page may see it. Nothing else about a game reaches a room, so a room cannot leak its seed.

use fuelpit_core::{Events, FuelBudget, Game, Seat, live};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Position {
    /// How many turns have been played.
    pub(crate) turn: u32,
    /// Empty once the game is over.
    pub(crate) to_move: Vec<Seat>,
    /// One for each person's seat, and one for spectators unless the seats have secrets from each other.
    pub(crate) sights: Vec<Sight>,
}

/// Frames for one audience.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sight {
    pub(crate) seat: Option<Seat>,
    /// `None` if the last one still holds.
    pub(crate) briefing: Option<Vec<u8>>,
    pub(crate) turn: Vec<u8>,
}

impl Position {
    pub fn is_over(&self) -> bool {
        self.to_move.is_empty()
    }
}

/// Describes the positions of one match, in order.
pub struct Reporter {
    people: Vec<Seat>,
    fuel: FuelBudget,
    /// The scene of the last briefing.
    briefed: Option<u32>,
}

impl Reporter {
    pub fn new(people: Vec<Seat>, fuel: FuelBudget) -> Self {
        Self { people, fuel, briefed: None }
    }

    /// `events` are those of the turn that led here.
    pub fn report<G: Game>(&mut self, game: &G, turn: u32, events: &Events<G::Event>) -> Position {
        let is_new_scene = self.briefed.replace(game.scene()) != Some(game.scene());
        let audiences = self.people.iter().copied().map(Some).chain((!game.has_secrets()).then_some(None));
        let sight = |seat| Sight {
            seat,
            briefing: is_new_scene.then(|| live::briefing(game, seat, &self.fuel)),
            turn: live::turn(game, seat, turn, events),
        };
        let to_move = if game.outcome().is_some() { Vec::new() } else { game.to_move().iter().collect() };
        Position { turn, to_move, sights: audiences.map(sight).collect() }
    }
}
