//! A job that goes on a note at a time, as a live game does.

use std::sync::Arc;

use super::process::Cell;
use super::supervisor::{self, Ending};
use super::supply::Supply;
use super::{Failure, Options};
use crate::Played;
use crate::wire::ToCell;

/// It has a cell to itself, which may wait any time for the next note. Dropping it kills the cell.
pub(super) struct Conversation {
    pub(super) cell: Cell,
    pub(super) seats: usize,
    pub(super) options: Arc<Options>,
}

impl Conversation {
    /// Returns the job's next note.
    pub(super) fn say(&mut self, note: Vec<u8>) -> Result<Vec<u8>, Failure> {
        self.exchange(note)?.into_note()
    }

    /// For the note that has the job end.
    pub(super) fn finish(mut self, note: Vec<u8>) -> Result<Played, Failure> {
        self.exchange(note)?.into_played(self.seats)
    }

    fn exchange(&mut self, note: Vec<u8>) -> Result<Ending, Failure> {
        self.cell.send(ToCell::Note, note);
        supervisor::attend(&mut self.cell, Supply::without_files(&self.options), self.options.limits)
    }
}
