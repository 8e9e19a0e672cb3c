//! The picture of the level. Whatever is drawn past one edge comes in at the other, as in the game.

use std::f64::consts::TAU;

use fuelpit_archers::{HEIGHT, UNIT, Vec2, WIDTH};

use crate::canvas::pixels::{Bitmap, Blend};
use crate::canvas::{Color, Point, point};

pub(super) const SIZE: [i32; 2] = [WIDTH, HEIGHT];
pub(super) const CENTRE: Point = point(WIDTH as f64 / 2.0, HEIGHT as f64 / 2.0);

pub(super) struct Film(Bitmap);

/// Where a pixel of the game lies on the film.
pub(super) fn place(at: Vec2) -> Point {
    point(at.x.into(), (HEIGHT - at.y).into())
}

/// A direction or an offset of the game, on the film.
pub(super) fn heading(way: Vec2) -> Point {
    point(way.x.into(), (-way.y).into())
}

/// A speed of the game, in pixels a tick on the film.
pub(super) fn velocity(speed: Vec2) -> Point {
    heading(speed) * f64::from(UNIT).recip()
}

/// The offset from one point to another, the short way round.
pub(super) fn short_way(from: Point, to: Point) -> Point {
    let fold = |offset: f64, half: f64| (offset + half).rem_euclid(2.0 * half) - half;
    point(fold(to.x - from.x, CENTRE.x), fold(to.y - from.y, CENTRE.y))
}

pub(super) fn pixel(at: Point) -> [i32; 2] {
    [at.x, at.y].map(|side| side.floor() as i32)
}

/// Rounds a share to one of a few steps, with a chequer of both where two steps meet.
pub(super) fn banded(share: f64, steps: f64, at: [i32; 2]) -> f64 {
    band(share, steps, at) as f64 / steps
}

/// The number of that step.
pub(super) fn band(share: f64, steps: f64, [x, y]: [i32; 2]) -> usize {
    let nudge = if (x + y) & 1 == 0 { 0.35 } else { 0.65 };
    (share.clamp(0.0, 1.0) * steps + nudge) as usize
}

impl Film {
    pub(super) fn new(ground: Bitmap) -> Self {
        Self(ground)
    }

    pub(super) fn bitmap(&self) -> &Bitmap {
        &self.0
    }

    pub(super) fn into_bitmap(self) -> Bitmap {
        self.0
    }

    pub(super) fn plot(&mut self, [x, y]: [i32; 2], color: Color, blend: Blend) {
        self.0.plot([x.rem_euclid(WIDTH), y.rem_euclid(HEIGHT)], color, blend);
    }

    /// With the top left corner at `[left, top]`.
    pub(super) fn blit(&mut self, bitmap: &Bitmap, [left, top]: [i32; 2], blend: Blend) {
        let [left, top] = [left.rem_euclid(WIDTH), top.rem_euclid(HEIGHT)];
        for corner in [[left, top], [left - WIDTH, top], [left, top - HEIGHT], [left - WIDTH, top - HEIGHT]] {
            self.0.blit(bitmap, corner, blend);
        }
    }

    pub(super) fn stamp(&mut self, bitmap: &Bitmap, centre: Point) {
        let ([x, y], [width, height]) = (pixel(centre), bitmap.size());
        self.blit(bitmap, [x - width / 2, y - height / 2], Blend::Over);
    }

    /// Stands an outlined bitmap on a point, with the bottom of the outline in the ground.
    pub(super) fn stand(&mut self, bitmap: &Bitmap, feet: Point) {
        let ([x, y], [width, height]) = (pixel(feet), bitmap.size());
        self.blit(bitmap, [x - width / 2, y + 1 - height], Blend::Over);
    }

    pub(super) fn dot(&mut self, at: Point, color: Color) {
        self.plot(pixel(at), color, Blend::Over);
    }

    /// Leaves out its last pixel, so that lines join without a knot.
    pub(super) fn line(&mut self, from: Point, offset: Point, color: Color) {
        let steps = offset.x.abs().max(offset.y.abs()).ceil();
        (0..steps as i32).for_each(|step| self.dot(from + offset * (f64::from(step) / steps), color));
    }

    /// Asks for the colour of each pixel within `radius`, given its offset from the centre and its position.
    pub(super) fn shade(&mut self, centre: Point, radius: f64, blend: Blend, shade: impl Fn(Point, [i32; 2]) -> Color) {
        let ([x, y], reach) = (pixel(centre), radius.ceil() as i32);
        for (across, down) in (-reach..reach).flat_map(|down| (-reach..reach).map(move |across| (across, down))) {
            let (offset, at) = (point(f64::from(across) + 0.5, f64::from(down) + 0.5), [x + across, y + down]);
            if offset.x * offset.x + offset.y * offset.y <= radius * radius {
                self.plot(at, shade(offset, at), blend);
            }
        }
    }

    /// At least one pixel.
    pub(super) fn disc(&mut self, centre: Point, radius: f64, color: Color) {
        if radius < 1.0 { self.dot(centre, color) } else { self.shade(centre, radius, Blend::Over, |_, _| color) }
    }

    pub(super) fn ring(&mut self, centre: Point, radius: f64, width: f64, color: Color) {
        let hole = (radius - width).max(0.0).powi(2);
        self.shade(
            centre,
            radius,
            Blend::Over,
            |Point { x, y }, _| if x * x + y * y < hole { Color::CLEAR } else { color },
        );
    }

    /// Light that fades outwards in bands. The colour's alpha is its strength.
    pub(super) fn glow(&mut self, centre: Point, radius: f64, color: Color) {
        self.shade(centre, radius, Blend::Light, |Point { x, y }, at| {
            color.faded(banded(1.0 - (x * x + y * y).sqrt() / radius, 5.0, at).powi(2))
        });
    }

    /// Strokes that point away from a centre.
    pub(super) fn rays(&mut self, centre: Point, count: u32, [inner, outer]: [f64; 2], color: Color) {
        for angle in (0..count).map(|ray| TAU * f64::from(ray) / f64::from(count)) {
            self.line(centre + Point::polar(angle, inner), Point::polar(angle, outer - inner), color);
        }
    }

    /// Lays a colour over every pixel.
    pub(super) fn wash(&mut self, color: impl FnMut([i32; 2]) -> Color) {
        self.0.blit(&Bitmap::shaded(SIZE, color), [0, 0], Blend::Over);
    }

    pub(super) fn shift(&mut self, by: [i32; 2]) {
        self.blit(&self.0.clone(), by, Blend::Over);
    }
}
