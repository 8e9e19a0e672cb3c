use fuelpit_core::{Seat, Shape};

use crate::canvas::{Color, Ink, Pen, Rect};
use crate::painters::Board;

const LINE_PIXELS: f64 = 1.5;
const TEXT_PIXELS: f64 = 12.0;

/// What one bot drew in one turn.
pub(super) struct Drawings<'a> {
    pub(super) seat: Seat,
    pub(super) shapes: &'a [Shape],
}

impl Drawings<'_> {
    /// `pixel` is the size of a CSS pixel in the world: lines and text do not grow with the zoom.
    pub(super) fn paint(&self, pen: &Pen, board: &dyn Board, pixel: f64) {
        let width = LINE_PIXELS * pixel;
        for shape in self.shapes {
            match *shape {
                Shape::Line { from, to, ref color } => {
                    pen.line(board.locate(from), board.locate(to)).stroke(self.ink(color), width);
                }
                Shape::Circle { at: [x, y], radius, ref color } => {
                    let centre = board.locate([x, y]);
                    let radius = (board.locate([x + radius, y]) - centre).length();
                    pen.circle(centre, radius).stroke(self.ink(color), width);
                }
                Shape::Rectangle { at: [x, y], size, ref color } => {
                    let origin = board.locate([x, y]);
                    let size = board.locate([x + size[0], y + size[1]]) - origin;
                    pen.rect(Rect { origin, size }).stroke(self.ink(color), width);
                }
                Shape::Text { at, ref text, ref color } => {
                    pen.text(text, board.locate(at), TEXT_PIXELS * pixel, self.ink(color));
                }
                _ => {}
            }
        }
    }

    fn ink<'c>(&self, color: &'c Option<String>) -> Ink<'c> {
        Ink::Css(color.as_deref().unwrap_or_default(), Color::of(self.seat))
    }
}
