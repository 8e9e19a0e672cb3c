//! What a cell is asked to do, and what comes of it.

use fuelpit_catalog::LopsidedGift;
use fuelpit_core::replay::MatchResult;
use fuelpit_core::settings::Changes;
use fuelpit_core::{Seat, Seed};
use fuelpit_live::Move;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub rules: String,
    pub seed: Seed,
    pub settings: Changes,
    pub seats: Vec<Seating>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seating {
    pub name: String,
    pub bot: BotSource,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BotSource {
    /// The one that has the seat's name.
    House,
    /// The hash of an uploaded file.
    File(String),
    /// A person.
    Hand,
}

impl Order {
    pub(crate) fn files(&self) -> Vec<String> {
        let hash = |seat: &Seating| if let BotSource::File(hash) = &seat.bot { Some(hash.clone()) } else { None };
        self.seats.iter().filter_map(hash).collect()
    }
}

/// The match that a live game takes over from.
pub struct Past {
    /// Its file.
    pub replay: Vec<u8>,
    /// How many of its turns stand.
    pub turn: u32,
}

/// What a live game is told to do next.
#[derive(Serialize, Deserialize)]
pub(crate) enum Cue {
    Step(Vec<(Seat, Move)>),
    Finish { names: Vec<String> },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Admitted {
    pub is_python: bool,
}

#[derive(Debug)]
pub struct Played {
    /// With nothing that is private to a seat.
    pub result: MatchResult,
    pub gifts: Vec<LopsidedGift>,
    /// The file, with every seat's journal.
    pub replay: Vec<u8>,
}

/// A [`Played`] without its replay, which travels as a frame's body.
#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) result: MatchResult,
    pub(crate) gifts: Vec<LopsidedGift>,
}
