//! The dice of recent attacks: the attacker's in a row above the defender's, so that each pair is a column.

use fuelpit_conquer::{Country, Event, Throw};

use super::effects::{MEDIUM, strength};
use super::{Frame, art, color_of};
use crate::canvas::{Color, Rect, point};

/// From one die to the next, in sides of a die.
const PITCH: f64 = 1.16;

impl Frame<'_> {
    /// Where two throws would cover each other, only the later one shows.
    pub(super) fn throws(&self) {
        let mut taken: Vec<Rect> = Vec::new();
        let events: Vec<_> = self.scene.aged_events().filter(|&(age, _)| age < MEDIUM).collect();
        for (age, event) in events.into_iter().rev() {
            let Event::Attacked { seat, from, to, defender, throw } = *event else { continue };
            let tray = self.tray(from, to, throw);
            if throw.defender[0].is_some() && !taken.iter().any(|&other| other.grown(tray.size.y).overlaps(tray)) {
                taken.push(tray);
                let colors = [Color::of(seat), color_of(defender).lighter(if defender.is_some() { 0.0 } else { 0.5 })];
                self.pen.faded(strength(age, MEDIUM) * 2.0, || self.dice(tray, throw, colors));
            }
        }
    }

    fn die_side(&self) -> f64 {
        self.sizes.em * 1.15
    }

    /// Beside the target, away from the arrow, and within the picture.
    fn tray(&self, from: Country, to: Country, throw: Throw) -> Rect {
        let size = point(throw.attacker.iter().flatten().count() as f64, 2.0) * (PITCH * self.die_side());
        let target = self.atlas[to].capital;
        let side = if target.y > self.atlas[from].capital.y { 1.0 } else { -1.0 };
        let wanted = target + point(0.0, side * (size.y / 2.0 + self.sizes.em * 1.2));
        let [least, most] = Rect::around(self.atlas.bounds.centre(), self.atlas.bounds.size - size * 1.3).corners();
        Rect::around(point(wanted.x.max(least.x).min(most.x), wanted.y.max(least.y).min(most.y)), size)
    }

    fn dice(&self, tray: Rect, throw: Throw, [attacker, defender]: [Color; 2]) {
        let side = self.die_side();
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| tray.grown(-side * 0.1).at(x, y));
        self.pen
            .polygon(corners)
            .stroke(Color::WHITE.alpha(0.5), side * 0.62)
            .stroke(Color::NIGHT, side * 0.5)
            .fill(Color::NIGHT);
        let place = |column: usize, row: f64| tray.origin + point(column as f64 + 0.5, row + 0.5) * (PITCH * side);
        let shade = |color: Color, wins: bool| if wins { color.lighter(0.35) } else { color.darker(0.55) };
        for (column, &attack) in throw.attacker.iter().flatten().enumerate() {
            let defence = throw.defender.get(column).copied().flatten();
            let holds = defence.is_some_and(|defence| defence >= attack);
            art::die(self.pen, place(column, 0.0), side, attack, shade(attacker, !holds));
            if let Some(defence) = defence {
                art::die(self.pen, place(column, 1.0), side, defence, shade(defender, holds));
            }
        }
    }
}
