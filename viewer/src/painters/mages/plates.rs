//! Each mage's name, element, health and stages, down the sides of the picture.

use fuelpit_mages::{Mage, Stat};

use super::Frame;
use super::act::{IMPACT, find};
use super::layout::{PLATE, Place};
use super::school::School;
use super::shapes::{BAD, GOLD, GOOD, MUTED, ease_out, fitted, points, rounded};
use super::words::{abbreviation, name};
use crate::canvas::{Color, Pen, Point, Rect, mix, point, ramp};

const PANEL: Color = Color::hex(0x11152b);

impl Frame<'_> {
    pub(super) fn plates(&self) {
        for mage in self.act.game.teams().iter().flatten() {
            let place = self.act.place(mage.id);
            self.pen.faded(self.entrance(), || {
                self.leader(mage, place);
                self.pen.placed(place.plate, 0.0, place.scale, || self.plate(mage));
            });
        }
    }

    /// A line on the floor from the plate to its mage.
    fn leader(&self, mage: &Mage, place: Place) {
        let edge = place.plate + point(PLATE.x / 2.0 * place.facing, 3.5) * place.scale;
        let bend = point(edge.x + 2.0 * place.facing, place.feet.y);
        let color = if self.act.mover() == Some(mage.id) { GOLD } else { Color::of(mage.id.seat).alpha(0.3) };
        self.pen.lines([[edge, bend, place.at(-6.4, 0.0)]]).stroke(color, 0.3);
    }

    fn plate(&self, after: &Mage) {
        let pen = self.pen;
        let before = find(self.scene.before(), after.id).unwrap_or(after);
        let mage = if self.act.age < IMPACT { before } else { after };
        let (rim, width) =
            if self.act.mover() == Some(mage.id) { (GOLD, 0.7) } else { (Color::of(mage.id.seat).alpha(0.6), 0.3) };
        pen.polygon(rounded(Rect::around(Point::ZERO, PLATE), 1.8)).fill(PANEL.alpha(0.9)).stroke(rim, width);

        pen.faded(if mage.is_conscious() { 1.0 } else { 0.45 }, || {
            // With no stages to show, the rest moves down to the middle.
            let stages =
                Vec::from_iter(Stat::ALL.into_iter().filter(|&stat| mage.is_conscious() && mage.stages[stat] != 0));
            let [title, height, bar] = if stages.is_empty() { [-2.8, 4.4, 2.9] } else { [-4.1, 3.9, 0.6] };
            pen.placed(point(-13.2, title), 0.0, 2.0, || School::of(mage.element).emblem(pen));
            pen.rect(Rect::around(Point::ZERO, PLATE))
                .clip(|| fitted(pen, &name(mage), point(2.2, title), [26.0, height], Color::WHITE));
            self.health_bar(before, after, Rect::around(point(0.0, bar), point(30.0, 3.7)));
            for (&stat, column) in stages.iter().zip(0..) {
                let across = (f64::from(column) - (stages.len() - 1) as f64 / 2.0) * 10.6;
                stage(pen, point(across, 4.5), stat, mage.stages[stat]);
            }
        });
    }

    fn health_bar(&self, before: &Mage, after: &Mage, bar: Rect) {
        let (pen, change) = (self.pen, ease_out(ramp(self.act.age, IMPACT, IMPACT + 0.3)));
        let share = mix(before.health_share(), after.health_share(), change);
        let part = |share: f64| pen.rect(Rect { size: point(bar.size.x * share, bar.size.y), ..bar });
        let color = BAD.mix(GOLD, ramp(share, 0.2, 0.4)).mix(GOOD, ramp(share, 0.45, 0.65));
        pen.polygon(rounded(bar, 1.1)).fill(Color::hex(0x2a3050)).clip(|| {
            // What this move took stays on show, pale.
            part(before.health_share()).fill(Color::WHITE.alpha(0.75));
            part(share).fill(color.darker(0.15));
        });
        let health = mix(before.health.into(), after.health.into(), change).round();
        let text = if health > 0.0 { format!("{health} / {}", after.base.health) } else { "fainted".to_owned() };
        pen.text(&text, bar.centre(), 3.3, Color::WHITE);
    }
}

fn stage(pen: &Pen, at: Point, stat: Stat, stage: i8) {
    fitted(pen, abbreviation(stat), at + point(-2.0, 0.0), [5.8, 2.8], MUTED);
    pen.placed(at + point(2.0, 0.0), 0.0, 1.35, || arrow(pen, stage));
    pen.text(&stage.abs().to_string(), at + point(4.1, 0.0), 3.0, stage_color(stage));
}

pub(super) fn stage_color(change: i8) -> Color {
    if change < 0 { BAD } else { GOOD }
}

/// Draws an arrow up or down, between -1 and 1 on both axes.
pub(super) fn arrow(pen: &Pen, change: i8) {
    let up = if change < 0 { -1.0 } else { 1.0 };
    let outline =
        points([(0.0, -0.95), (0.85, 0.1), (0.33, 0.1), (0.33, 0.9), (-0.33, 0.9), (-0.33, 0.1), (-0.85, 0.1)]);
    pen.polygon(outline.map(|corner| corner * up)).stroke(Color::NIGHT, 0.2).fill(stage_color(change));
}
