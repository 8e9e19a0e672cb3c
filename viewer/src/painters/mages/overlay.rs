//! What is written over the arena: the round and its order, the caption, and the numbers that float up.

use std::f64::consts::TAU;

use fuelpit_core::{Game, Seat};
use fuelpit_mages::{Effectiveness, Event, Mages};

use super::act::{Act, IMPACT, find};
use super::layout::CAPTION;
use super::plates::stage_color;
use super::school::School;
use super::shapes::{BAD, GOLD, GOOD, MUTED, breadth, ease_out, fitted, glow, rounded};
use super::{Frame, words};
use crate::canvas::{Color, Path, Pen, Point, Rect, point, ramp};

/// Round for one team and square for the other, so that the order can be read without colour.
fn token<'a>(pen: &Pen<'a>, seat: Seat, radius: f64) -> Path<'a> {
    if seat == Seat(0) { pen.circle(Point::ZERO, radius) } else { pen.rect(Rect::square(Point::ZERO, radius * 0.92)) }
}

impl Frame<'_> {
    /// The round, and a token for each mage who has yet to move in it.
    pub(super) fn round(&self) {
        let (pen, game) = (self.pen, if self.act.mover().is_some() { self.scene.before() } else { self.act.game });
        if game.round() == 0 {
            return self.title();
        }
        pen.text(&format!("Round {} of {}", game.round(), game.rounds()), point(-59.0, 4.2), 4.4, Color::WHITE);
        pen.text("Order", point(8.0, 4.3), 3.8, MUTED);
        let pitch = (62.0 / game.queue().len().max(1) as f64).min(6.2);
        for (mage, index) in game.queue().iter().filter_map(|&mage| find(game, mage)).zip(0..) {
            let at = point(19.5 + f64::from(index) * pitch, 4.4);
            let is_moving = self.act.mover() == Some(mage.id);
            pen.placed(at, 0.0, pitch * if is_moving { 0.48 } else { 0.42 }, || {
                if is_moving {
                    token(pen, mage.id.seat, 1.15).fill(GOLD);
                }
                token(pen, mage.id.seat, 0.92).fill(Color::NIGHT).stroke(Color::of(mage.id.seat), 0.18);
                pen.placed(Point::ZERO, 0.0, 0.62, || School::of(mage.element).emblem(pen));
            });
        }
    }

    /// Before the teams come, the book's elements stand round the title.
    fn title(&self) {
        let (pen, centre) = (self.pen, point(0.0, 56.0));
        let schools = Vec::from_iter(self.act.game.book().mage_elements().map(|element| School::of(element.name)));
        let size = (45.0 / schools.len() as f64).min(6.0);
        for (school, index) in schools.iter().zip(0..) {
            let Point { x, y } = Point::polar(TAU * (f64::from(index) / schools.len() as f64 - 0.25), 47.5);
            let at = centre + point(x, y / 2.0);
            glow(pen, at, 2.6 * size, school.color(), 0.6);
            pen.placed(at, 0.0, size, || school.emblem(pen));
        }
        pen.text(Mages::TITLE, centre, 17.0, GOLD);
    }

    pub(super) fn caption(&self) {
        let (pen, story) = (self.pen, words::story(self.act.game, self.act.events));
        let rim = self.act.mover().map_or(MUTED, |mage| Color::of(mage.seat));
        let tint = self.act.spell().map_or(Color::WHITE, |spell| School::of(spell.element).color().lighter(0.45));
        let width = CAPTION.size.x - 5.0;
        pen.polygon(rounded(CAPTION, 2.0)).fill(Color::NIGHT.alpha(0.88)).stroke(rim, 0.4).clip(|| {
            fitted(pen, &story.deed, CAPTION.at(0.5, 0.29), [width, 5.0], tint);
            pen.faded(ramp(self.act.age, IMPACT, IMPACT + 0.08), || {
                fitted(pen, &story.result, CAPTION.at(0.5, 0.73), [width, 4.2], Color::WHITE);
            });
        });
    }
}

/// Something that floats up from a mage.
struct Label {
    text: String,
    /// Smaller, and above the text.
    note: &'static str,
    color: Color,
    height: f64,
}

/// One label a mage, so that a spell of many effects stays readable.
pub(super) fn numbers(pen: &Pen, act: &Act) {
    let pop = ease_out(ramp(act.age, IMPACT, IMPACT + 0.12));
    for mage in act.game.teams().iter().flatten() {
        let Some(Label { text, note, color, height }) = label(act.events_of(mage.id)) else { continue };
        let place = act.place(mage.id);
        let at = place.at(0.0, 14.0 + 6.0 * ease_out(act.aftermath()));
        pen.faded(act.afterglow(), || {
            pen.placed(at, 0.0, place.scale * (1.6 - 0.6 * pop), || {
                pen.text(&text, Point::ZERO, height, color);
                if !note.is_empty() {
                    let tag = Rect::around(point(0.0, -height / 2.0 - 1.7), point(3.0 * breadth(note) + 1.5, 3.8));
                    pen.polygon(rounded(tag, 1.2)).fill(Color::NIGHT.alpha(0.85));
                    pen.text(note, tag.centre(), 3.0, color);
                }
            });
        });
    }
}

fn label<'a>(events: impl Iterator<Item = &'a Event>) -> Option<Label> {
    let word = |text: &str, color| Some(Label { text: text.to_owned(), note: "", color, height: 4.8 });
    let (mut health, mut style, mut other) = (0, None, None);
    for event in events {
        match *event {
            Event::Hit { lost, effectiveness, critical, .. } => {
                health -= i64::from(lost);
                style = Some(match effectiveness {
                    _ if critical => ("CRITICAL!", GOLD, 9.0),
                    Effectiveness::Double => ("double", Color::hex(0xffa35c), 7.5),
                    Effectiveness::Normal => ("", Color::WHITE, 6.5),
                    Effectiveness::Half => ("half", MUTED.lighter(0.4), 5.5),
                });
            }
            Event::Rebounded { lost, .. } => (health, style) = (health - i64::from(lost), Some(("rebound", BAD, 5.5))),
            Event::Healed { regained, .. } | Event::Leeched { regained, .. } => {
                (health, style) = (health + i64::from(regained), Some(("", GOOD, 7.0)));
            }
            Event::Shifted { moved: 0, .. } => other = word("no change", MUTED),
            Event::Shifted { stat, moved, .. } => other = word(&format!("{stat} {moved:+}"), stage_color(moved)),
            Event::Dodged { .. } => other = word("miss", Color::WHITE),
            Event::Passed { .. } => other = word("z z z", MUTED),
            Event::Fumbled { .. } => other = word("fizzle", MUTED),
            Event::Mustered | Event::Cast { .. } | Event::Wasted { .. } | Event::Fainted { .. } => {}
        }
    }
    let text = format!("{health:+}").replace('-', "\u{2212}");
    style.map(|(note, color, height)| Label { text, note, color, height }).or(other)
}
