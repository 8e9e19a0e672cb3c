//! What a browser is sent of a game that is being played: one seat's messages, and the events that it may know of.
//!
//! A frame never holds the state or the seed, so a person learns nothing that a bot in their seat would not. The
//! layout is not frozen, since one binary has both the writer and the reader.

use serde::{Deserialize, Serialize};

use crate::pack::pack;
use crate::{Events, FuelBudget, Game, Seat};

/// How time passes when people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The clock waits for nobody.
    RealTime { ticks_per_second: u32 },
    /// A turn waits for its people, and a bot's actions are at least `bot_pause_ms` apart.
    Turns { bot_pause_ms: u32 },
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Frame<G: Game> {
    /// Holds for every turn until the next one.
    Briefing(G::Briefing),
    Turn(Turn<G>),
}

/// A position, and the step that led to it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Turn<G: Game> {
    /// How many turns have been played.
    pub number: u32,
    /// Empty once the game is over.
    pub to_move: Vec<Seat>,
    pub view: G::View,
    pub events: Vec<G::Event>,
    /// Why the rules skipped what this seat asked for.
    pub refusals: Vec<String>,
}

/// Whose messages a spectator gets. That is fair only while the game has no [secrets](Game::has_secrets).
const SPECTATED: Seat = Seat(0);

/// The bytes of a [`Frame::Briefing`] for a seat, or with none for a spectator.
pub fn briefing<G: Game>(game: &G, seat: Option<Seat>, fuel: &FuelBudget) -> Vec<u8> {
    Frame::<G>::Briefing(game.briefing(seat.unwrap_or(SPECTATED), fuel)).to_bytes()
}

/// The bytes of a [`Frame::Turn`] for a seat, or with none for a spectator. `events` are those of the last step.
pub fn turn<G: Game>(game: &G, seat: Option<Seat>, turns_played: u32, events: &Events<G::Event>) -> Vec<u8> {
    let observer = seat.unwrap_or(SPECTATED);
    let refusals = events.refusals().iter().filter(|refusal| Some(refusal.seat) == seat);
    let turn = Turn::<G> {
        number: turns_played,
        to_move: if game.outcome().is_none() { game.to_move().iter().collect() } else { Vec::new() },
        view: game.view(observer),
        events: events.happened().iter().filter(|event| game.reveals(event, observer)).cloned().collect(),
        refusals: refusals.map(|refusal| refusal.reason.clone()).collect(),
    };
    Frame::Turn(turn).to_bytes()
}

impl<G: Game> Frame<G> {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        pack(self, &mut bytes);
        bytes
    }
}
