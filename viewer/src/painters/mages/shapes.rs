//! Outlines, light and lettering that the rest of the painter shares.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::canvas::{Color, Ink, Pen, Point, Rect, point};

pub(super) const GOOD: Color = Color::hex(0x62e884);
pub(super) const BAD: Color = Color::hex(0xff5d6c);
pub(super) const GOLD: Color = Color::hex(0xffd75e);
pub(super) const MUTED: Color = Color::hex(0xaab3cc);

/// A number from 0 to 1 that looks random, but is the same whenever a frame is drawn.
pub(super) fn scatter(index: u32, salt: u32) -> f64 {
    ((f64::from(index) * 12.9898 + f64::from(salt) * 78.233 + 1.0).sin() * 43_758.545).rem_euclid(1.0)
}

pub(super) fn ease_out(share: f64) -> f64 {
    1.0 - (1.0 - share).powi(3)
}

pub(super) fn points<const N: usize>(pairs: [(f64, f64); N]) -> [Point; N] {
    pairs.map(|(x, y)| point(x, y))
}

pub(super) fn ellipse(centre: Point, across: f64, down: f64) -> impl Iterator<Item = Point> {
    let steps = if across > 20.0 { 96 } else { 28 };
    let on_circle = move |step| Point::polar(TAU * f64::from(step) / f64::from(steps), 1.0);
    (0..steps).map(on_circle).map(move |unit| centre + point(unit.x * across, unit.y * down))
}

pub(super) fn rounded(rect: Rect, radius: f64) -> impl Iterator<Item = Point> {
    let inner = rect.grown(-radius);
    [(1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)].into_iter().zip(0..).flat_map(move |((across, down), corner)| {
        let angle = move |step| FRAC_PI_2 * (f64::from(corner) + f64::from(step) / 4.0);
        (0..=4).map(move |step| inner.at(across, down) + Point::polar(angle(step), radius))
    })
}

/// A star whose first tip points up, before it is turned.
pub(super) fn star(centre: Point, tips: u32, [inner, outer]: [f64; 2], turn: f64) -> impl Iterator<Item = Point> {
    (0..2 * tips).map(move |corner| {
        let angle = turn - FRAC_PI_2 + TAU * f64::from(corner) / f64::from(2 * tips);
        centre + Point::polar(angle, if corner % 2 == 0 { outer } else { inner })
    })
}

/// Rounds off the corners of a polygon. A corner that is given twice stays sharp.
pub(super) fn softened(corners: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let cut = |corners: Vec<Point>| -> Vec<Point> {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.flat_map(|(from, &to)| [from.towards(to, 0.25), from.towards(to, 0.75)]).collect()
    };
    cut(cut(corners.into_iter().collect()))
}

pub(super) fn glow(pen: &Pen, at: Point, radius: f64, color: Color, strength: f64) {
    let stops = [(0.0, color.alpha(strength)), (0.4, color.alpha(strength * 0.35)), (1.0, color.alpha(0.0))];
    pen.shining(|| {
        pen.circle(at, radius).fill(Ink::Radial(at, radius, &stops));
    });
}

/// Text that shrinks as far as it must to fit a width.
pub(super) fn fitted(pen: &Pen, text: &str, at: Point, [width, height]: [f64; 2], color: Color) {
    pen.text(text, at, height.min(width / breadth(text)), color);
}

/// A generous guess at the width of text of height 1, since a pen cannot measure it.
pub(super) fn breadth(text: &str) -> f64 {
    let of = |character| match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '\'' => 0.35,
        'f' | 'r' | 't' | '!' | '-' | '(' | ')' => 0.48,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.05,
        'A'..='Z' => 0.77,
        ..'\u{1000}' => 0.69,
        _ => 1.15,
    };
    text.chars().map(of).sum()
}
