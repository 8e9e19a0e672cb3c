use fuelpit_archers::Archers;

use super::Scene;
use super::film::place;
use crate::canvas::{Color, Pen, point};
use crate::live::{Controls, Seated};

/// How long into a round a person is shown which archer is theirs.
const REMINDER_TICKS: u32 = 90;

#[derive(Default)]
pub(crate) struct ArchersControls;

impl Controls<Archers> for ArchersControls {
    const HINT: &str =
        "Hold Shoot to aim with the direction keys, and let go to fire. Dodge into an arrow to catch it.";

    fn mark(&self, pen: &Pen, _scene: &Scene, at: &Seated<Archers>, _pixel: f64) {
        let view = at.game.world().view();
        if let Some(archer) = view.archer(at.seat.0).filter(|_| view.clock < REMINDER_TICKS) {
            pen.text("YOU", place(archer.body.center()) - point(0.0, 32.0), 9.0, Color::of(at.seat).lighter(0.4));
        }
    }
}
