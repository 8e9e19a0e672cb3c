//! The server's end of a game that has people in it.

use fuelpit_core::Seat;
use fuelpit_live::{Move, Position};
use serde::Serialize;

use super::{Cells, Conversation, Failure, Shelf};
use crate::order::Cue;
use crate::wire::Job;
use crate::{Order, Past, Played};

/// Dropping it kills its cell.
pub struct LiveGame(Conversation);

impl Cells {
    /// Also returns the first position, unless the bots have more of the `past` to go through.
    pub fn open_live(
        &self,
        order: &Order,
        past: Option<Past>,
        shelf: Shelf,
    ) -> Result<(LiveGame, Option<Position>), Failure> {
        let job = Job::Live { order: order.clone(), past_turns: past.as_ref().map(|past| past.turn) };
        let opening = past.map(|past| past.replay).unwrap_or_default();
        let (conversation, answer) = self.converse(job, opening, order, shelf)?;
        Ok((LiveGame(conversation), position(&answer)?))
    }
}

impl LiveGame {
    /// Plays a turn with these moves of people's. Until there has been a position, it goes on through the past instead.
    pub fn step(&mut self, moves: Vec<(Seat, Move)>) -> Result<Option<Position>, Failure> {
        position(&self.0.say(note(&Cue::Step(moves)))?)
    }

    /// Only once there has been a position. `names` are by seat, since people may have sat down after the order.
    pub fn finish(self, names: Vec<String>) -> Result<Played, Failure> {
        self.0.finish(note(&Cue::Finish { names }))
    }
}

fn note(content: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(content).expect("notes are plain data of known length")
}

fn position(note: &[u8]) -> Result<Option<Position>, Failure> {
    let cause =
        |error| Failure::Trouble { cause: format!("a cell sent what is not a position: {error}"), suspect: None };
    postcard::from_bytes(note).map_err(cause)
}
