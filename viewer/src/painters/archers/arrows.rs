//! Arrows in flight, at rest and in quivers.

use fuelpit_archers::{Arrow, ArrowState, ArrowType, ItemType, Quiver, Vec2};

use super::art::{self, GOLD, INK};
use super::film::{heading, place, short_way};
use super::frame::Frame;
use crate::canvas::pixels::{Bitmap, Blend, Palette};
use crate::canvas::{Color, Point, point};

/// In ticks.
const TRAIL: usize = 10;

/// The colour that stands for a type in trails, sparks and tallies.
pub(super) const fn color(arrow_type: ArrowType) -> Color {
    Color::hex(match arrow_type {
        ArrowType::Normal => 0xfff6dc,
        ArrowType::Bomb => 0xff9238,
        ArrowType::SuperBomb => 0xf04a55,
        ArrowType::Laser => 0x7aff5f,
        ArrowType::Bramble => 0x3fae5a,
        ArrowType::Drill => 0xffd23e,
        ArrowType::Bolt => 0x5ab8ff,
        ArrowType::Feather => 0xff8fc7,
        ArrowType::Trigger => 0x9aa3bd,
        ArrowType::Prism => 0x5ff0d8,
        ArrowType::Toy => 0xc48bff,
    })
}

/// Gold, unless it holds arrows.
pub(super) fn item_color(item: ItemType) -> Color {
    item.arrow_type().map_or(GOLD, color)
}

pub(super) fn pointing(arrow_type: ArrowType, angle: f64, palette: &Palette) -> Bitmap {
    art::sprite(&format!("arrow.{arrow_type}"), 0, palette).rotated(angle).outlined(INK.alpha(0.7))
}

/// A row of small arrows, the next shot on the left.
pub(super) fn tally(quiver: Quiver) -> Bitmap {
    let mut row = Bitmap::filled([4 * quiver.len() as i32 - 1, 5], Color::CLEAR);
    for (color, slot) in quiver.iter().map(color).zip(0..) {
        let palette = Palette::default().with(b'X', color).with(b'x', color.darker(0.15)).with(b'z', color.darker(0.3));
        row.blit(&art::sprite("tally", 0, &palette), [4 * slot, 0], Blend::Over);
    }
    row.outlined(INK.alpha(0.8))
}

impl Frame<'_> {
    /// Those that are stuck go behind the tiles, which hide their heads.
    pub(super) fn resting_arrows(&mut self) {
        for arrow in self.view.arrows.iter().filter(|arrow| arrow.state == ArrowState::Stuck) {
            self.arrow(arrow);
        }
    }

    pub(super) fn flying_arrows(&mut self) {
        for arrow in self.view.arrows.iter().filter(|arrow| arrow.state != ArrowState::Stuck) {
            self.trail(arrow);
            self.arrow(arrow);
        }
    }

    fn arrow(&mut self, arrow: &Arrow) {
        let centre = self.spot(&arrow.body);
        let angle = match arrow.state {
            ArrowState::Falling => self.time * 0.4 + f64::from(arrow.id),
            ArrowState::LayingOnGround => heading(Vec2::new(arrow.heading.x, 0)).angle(),
            _ if arrow.is_flying() && arrow.body.speed != Vec2::ZERO => heading(arrow.body.speed).angle(),
            _ => heading(arrow.heading).angle(),
        };
        let is_armed = arrow.arrow_type == ArrowType::Trigger && arrow.state == ArrowState::Stuck;
        if arrow.fuse > 0 && self.blinks(3) || is_armed && self.blinks(16) {
            self.film.glow(centre, 14.0, Color::hex(0xff5030));
        } else if arrow.is_dangerous() {
            self.film.glow(centre, 9.0, color(arrow.arrow_type).alpha(0.5));
        }
        let sprite = pointing(arrow.arrow_type, angle, &self.dress(arrow.player));
        // The box is the arrow's head.
        let behind = if arrow.is_flying() { 3.0 } else { 2.0 };
        self.film.stamp(&sprite, centre - Point::polar(angle, behind) + point(0.5, 0.5));
    }

    fn trail(&mut self, arrow: &Arrow) {
        let hue = match arrow.arrow_type {
            ArrowType::Normal => self.dress(arrow.player).color(b'X'),
            special => color(special),
        };
        let mut from = self.spot(&arrow.body);
        for (ago, view) in self.past(TRAIL).enumerate() {
            let Some(then) = view.arrows.iter().find(|then| then.id == arrow.id && then.is_flying()) else { break };
            let to = place(then.body.center());
            self.film.line(from, short_way(from, to), hue.alpha(0.85 * (1.0 - ago as f64 / TRAIL as f64)));
            from = to;
        }
    }
}
