//! What a session needs of a game, with the game's own types erased.

use fuelpit_core::{Refusal, Seat, Seed};
use pyo3::PyResult;

use crate::encoders::Layout;
use crate::input::Input;

/// Starts the episodes of one game.
pub(crate) trait Starter: Send + Sync {
    fn layout(&self) -> &Layout;
    /// `openings` holds, by seat, any JSON reply that is to replace the opening that the encoder draws.
    fn start(&self, seed: Seed, openings: &[Option<String>]) -> PyResult<Box<dyn Episode>>;
}

pub(crate) trait Episode: Send + Sync {
    fn copy(&self) -> Box<dyn Episode>;
    /// The learner that acts next, or `None` once the episode has ended.
    fn next_seat(&self) -> Option<Seat>;
    /// Acts for the next learners, as many as there are inputs. After an error, none counts.
    fn act(&mut self, inputs: &[Input]) -> PyResult<()>;
    /// All that `act` has been given, for `catch_up`.
    fn log(&self) -> &[u8];
    fn catch_up(&mut self, log: &[u8]) -> PyResult<()>;
    /// Both buffers come filled with zeros.
    fn observe(&self, seat: Seat, observation: &mut [f32], mask: &mut [i8]);
    /// What each seat's rewards add up to so far.
    fn returns(&self) -> Vec<f64>;
    fn is_game_over(&self) -> bool;
    fn scores(&self) -> Vec<i64>;
    fn refusals(&self) -> &[Refusal];
    fn fault(&self) -> Option<&str>;
    fn briefing(&self, seat: Seat) -> Vec<Vec<u8>>;
    fn message(&self, seat: Seat) -> Vec<Vec<u8>>;
    fn reply(&self, seat: Seat, input: &Input) -> PyResult<String>;
    fn replay(&mut self) -> PyResult<Vec<u8>>;
}
