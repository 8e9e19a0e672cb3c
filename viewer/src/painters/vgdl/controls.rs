use fuelpit_vgdl::{Action, Vgdl};

use super::{Scene, centre};
use crate::canvas::{Color, Pen};
use crate::live::{Controls, Form, Seated};

/// How long a person is shown which sprite is theirs.
const REMINDER_TICKS: u32 = 12;

#[derive(Default)]
pub(crate) struct VgdlControls;

impl Controls<Vgdl> for VgdlControls {
    const HINT: &str = "Tap a key for one step, or hold it to keep going. The game does not wait for you.";

    fn form(&mut self, form: &mut Form, at: &Seated<Vgdl>) {
        let actions = at.game.state().actions(at.seat.index()).iter().filter(|&&action| action != Action::Nil);
        let names: Vec<_> = actions.map(Action::to_string).collect();
        if !names.is_empty() {
            form.prompt = format!("Your moves: {}.", names.join(", "));
        }
    }

    fn mark(&self, pen: &Pen, _scene: &Scene, at: &Seated<Vgdl>, pixel: f64) {
        let state = at.game.state();
        if let Some(avatar) = state.avatar(at.seat.index()).filter(|_| state.tick() < REMINDER_TICKS) {
            let ring = pen.circle(centre(state.world(), avatar.position), 0.75);
            ring.stroke(Color::NIGHT, 5.0 * pixel).stroke(Color::of(at.seat), 3.0 * pixel);
        }
    }
}
