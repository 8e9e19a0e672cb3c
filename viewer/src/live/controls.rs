use fuelpit_core::{Game, Seat};

use super::Form;
use crate::canvas::{Pen, Point};
use crate::painters::Scene;

/// A person's place in the position on show.
pub(crate) struct Seated<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) seat: Seat,
    /// Whether the game awaits this person's action.
    pub(crate) is_due: bool,
    /// By seat.
    pub(crate) names: &'a [String],
}

/// Turns a person's clicks into a game's actions. An `Err` is a sentence that says why something cannot be done.
///
/// A real-time game needs only `mark`: its keys are in `live/layouts.js`, and go straight to the game.
pub(crate) trait Controls<G: Game>: Default {
    /// How to play, in a sentence or two.
    const HINT: &str = "";
    /// Whether effects fade while the game waits. If not, the last turn stays on show.
    const FADES: bool = false;

    /// Replaces the painter's pace.
    fn turns_per_second(&self) -> Option<f64> {
        None
    }

    /// Called once for each turn that is shown. Returns what this person should be told beyond the headlines.
    fn observe(&mut self, _at: &Seated<G>, _events: &[G::Event]) -> Vec<String> {
        Vec::new()
    }

    /// Whatever a click can do must be possible here too, for those who have only a keyboard.
    fn form(&mut self, _form: &mut Form, _at: &Seated<G>) {}

    fn click(&mut self, _at: &Seated<G>, _point: Point) -> Result<(), String> {
        Ok(())
    }

    /// The place to zoom in on.
    fn focus(&self, _at: &Seated<G>) -> Option<Point> {
        None
    }

    /// Draws over the board. `pixel` is the size of a CSS pixel in the world.
    fn mark(&self, pen: &Pen, scene: &Scene<G>, at: &Seated<G>, pixel: f64);

    /// Asked in every animation frame while the action is due.
    fn decide(&mut self, _at: &Seated<G>) -> Result<Option<G::Action>, String> {
        Ok(None)
    }
}

#[cfg(test)]
impl<'a, G> Seated<'a, G> {
    pub(crate) fn due(game: &'a G, seat: u8) -> Self {
        static NAMES: std::sync::LazyLock<[String; 2]> = std::sync::LazyLock::new(|| ["Ada", "Bo"].map(String::from));
        Self { game, seat: Seat(seat), is_due: true, names: &*NAMES }
    }
}
