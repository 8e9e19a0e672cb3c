//! The clock in the corner: the round, and a ring that fills until the next income.

use std::f64::consts::{FRAC_PI_2, TAU};

use fuelpit_core::text::grouped;

use super::{Frame, art};
use crate::canvas::{Color, Point, point};

/// In captions.
const RADIUS: f64 = 2.7;

impl Frame<'_> {
    pub(super) fn dial_centre(&self) -> Point {
        self.pen.viewport().area.at(0.0, 1.0) + point(1.0, -1.0) * ((RADIUS + 1.2) * self.sizes.caption)
    }

    pub(super) fn dial(&self) {
        let (pen, game) = (self.pen, self.scene.after());
        let interval = f64::from(game.terms().turns_between_incomes(game.position().players.len()));
        let share = 1.0 - f64::from(game.position().income_in) / interval;
        pen.placed(self.dial_centre(), 0.0, self.sizes.caption, || {
            pen.circle(Point::ZERO, RADIUS).fill(Color::NIGHT.alpha(0.75)).stroke(art::GOLD.darker(0.75), 0.28);
            pen.arc(Point::ZERO, RADIUS, -FRAC_PI_2, TAU * share).stroke(art::GOLD, 0.28);
            art::coin(pen, Point::polar(TAU * share - FRAC_PI_2, RADIUS), 0.48);
            pen.text("ROUND", point(0.0, -0.95), 0.72, Color::hex(0x93a3c4));
            let round = grouped(self.scene.before().position().round.into());
            pen.text(&round, point(0.0, 0.4), (6.6 / round.len() as f64).min(1.35), Color::WHITE);
        });
    }
}
