//! The arena: a moonlit colonnade, a stone floor with a magic circle, and braziers in each side's colour.

use std::f64::consts::{PI, TAU};

use fuelpit_core::Seat;

use super::school::flame;
use super::shapes::{ellipse, glow, points, scatter};
use crate::canvas::{Color, Ink, Pen, Point, Rect, Surface, point};

const STONE: Color = Color::hex(0x39345e);
const RUNES: Color = Color::hex(0xa68cff);
const HORIZON: f64 = 30.0;
const CIRCLE: Point = point(0.0, 60.0);
const BAY: f64 = 20.0;
const BRAZIERS: [(Seat, Point); 2] = [(Seat(0), point(-50.0, 12.5)), (Seat(1), point(50.0, 12.5))];

/// All that never moves, as the last viewport saw it.
#[derive(Default)]
pub(super) struct Backdrop(Option<Surface>);

impl Backdrop {
    pub(super) fn paint(&mut self, pen: &Pen, time: f64) {
        let viewport = pen.viewport();
        self.0 = self
            .0
            .take()
            .filter(|picture| picture.viewport() == viewport)
            .or_else(|| Surface::painted(viewport, arena));
        match &self.0 {
            Some(picture) => pen.copy(picture),
            None => arena(pen),
        }
        for (seat, at) in BRAZIERS {
            let flicker = 1.0 + 0.08 * (time * 19.0 + at.x).sin() + 0.05 * (time * 31.0).sin();
            glow(pen, at, 12.0 * flicker, Color::of(seat), 0.55);
            pen.polygon(flame(at + point(0.0, 2.0 - 3.0 * flicker), 3.0 * flicker)).fill(Color::of(seat));
            pen.polygon(flame(at + point(0.0, 0.4), 1.6 / flicker)).fill(Color::of(seat).lighter(0.75));
            pen.badge(seat, point(at.x.signum() * 76.0, 12.5), 4.2);
        }
    }
}

fn arena(pen: &Pen) {
    // A screen of another shape sees past the world.
    let area = pen.viewport().area;
    sky(pen, area);
    colonnade(pen);
    floor(pen, area);
    magic_circle(pen);
    for (seat, at) in BRAZIERS {
        glow(pen, point(at.x * 0.7, CIRCLE.y), 46.0, Color::of(seat), 0.17);
        let bowl = points([(-3.2, 1.8), (3.2, 1.8), (1.8, 4.0), (0.6, 4.4), (0.0, 7.0), (-0.6, 4.4), (-1.8, 4.0)]);
        pen.polygon(bowl.map(|corner| at + corner)).fill(Color::hex(0x6b5a45)).stroke(Color::NIGHT, 0.3);
    }
    let shade = [(0.45, Color::NIGHT.alpha(0.0)), (1.0, Color::NIGHT.alpha(0.92))];
    pen.rect(area).fill(Ink::Radial(point(0.0, 48.0), 135.0, &shade));
}

fn sky(pen: &Pen, area: Rect) {
    let dusk = [(0.0, Color::hex(0x0b0f2c)), (0.55, Color::hex(0x2e2466)), (1.0, Color::hex(0x9a4a86))];
    pen.rect(area).fill(Ink::Linear(Point::ZERO, point(0.0, HORIZON), &dusk));
    for index in 0..420 {
        let at = point(320.0 * scatter(index, 1) - 160.0, 54.0 * scatter(index, 2) - 30.0);
        pen.circle(at, 0.08 + 0.2 * scatter(index, 3).powi(3)).fill(Color::WHITE.alpha(0.8));
    }
    let moon = point(2.0, 19.5);
    glow(pen, moon, 20.0, Color::hex(0xd9c8ff), 0.5);
    pen.circle(moon, 3.8).fill(Color::hex(0xf6efff));
    let ridge = (0..=64).map(|step| point(f64::from(step) * 5.0 - 160.0, 27.0 - 4.5 * scatter(step, 4)));
    pen.polygon(ridge.chain(points([(160.0, HORIZON), (-160.0, HORIZON)]))).fill(Color::hex(0x241c4a));
}

fn colonnade(pen: &Pen) {
    let (top, spring, radius) = (8.0, 18.5, 7.6);
    let lit = [(0.0, STONE.darker(0.55)), (1.0, STONE.darker(0.1))];
    for bay in -8..=8 {
        let middle = f64::from(bay) * BAY;
        let arch = (0..=16).map(|step| point(middle, spring) + Point::polar(-PI * f64::from(step) / 16.0, radius));
        let edge = BAY / 2.0 + 0.1;
        let wall = points([
            (-radius, HORIZON),
            (-edge, HORIZON),
            (-edge, top),
            (edge, top),
            (edge, HORIZON),
            (radius, HORIZON),
        ]);
        pen.polygon(arch.clone().chain(wall.map(|corner| corner + point(middle, 0.0)))).fill(Ink::Linear(
            point(0.0, top),
            point(0.0, HORIZON),
            &lit,
        ));
        pen.lines([arch]).stroke(STONE.lighter(0.15), 0.5);
    }
    for bay in -8..=8 {
        let pier = (f64::from(bay) + 0.5) * BAY;
        for y in [spring, HORIZON - 0.8] {
            pen.rect(Rect::around(point(pier, y), point(6.2, 1.3))).fill(STONE.lighter(0.08));
        }
    }
    pen.rect(Rect::around(point(0.0, top), point(340.0, 1.2))).fill(STONE.darker(0.2));
}

fn floor(pen: &Pen, area: Rect) {
    let ground = Rect { origin: point(area.origin.x, HORIZON), size: point(area.size.x, 400.0) };
    let stone = [(0.0, STONE.darker(0.5)), (0.35, STONE.darker(0.12)), (1.0, STONE.darker(0.55))];
    pen.rect(ground).fill(Ink::Linear(point(0.0, HORIZON), point(0.0, 110.0), &stone));

    // Flagstones in perspective: each course is deeper and wider than the one behind it.
    let corner = |course: u32, across: f64| {
        let nearness = 1.085_f64.powf(course.into());
        point(across * 11.0 * nearness, HORIZON + 48.0 * (nearness - 1.0))
    };
    for course in 0..15 {
        for stone in 0..28 {
            let left = f64::from(stone) - 14.0 + f64::from(course % 2) * 0.5;
            let outline =
                [(0, 0.0), (0, 1.0), (1, 1.0), (1, 0.0)].map(|(down, right)| corner(course + down, left + right));
            let tint = Color::WHITE.alpha(0.045 * scatter(stone, course));
            pen.polygon(outline).fill(tint).stroke(Color::NIGHT.alpha(0.28), 0.25);
        }
    }
}

fn magic_circle(pen: &Pen) {
    const SQUASH: f64 = 0.5;
    let at = |turn: f64, reach: f64| {
        let Point { x, y } = Point::polar(TAU * (turn - 0.25), reach);
        CIRCLE + point(x, y * SQUASH)
    };
    pen.polygon(ellipse(CIRCLE, 53.0, 53.0 * SQUASH)).fill(Color::NIGHT.alpha(0.2));
    pen.shining(|| {
        for (reach, width) in [(53.0, 0.6), (47.5, 0.3), (14.0, 0.4), (11.5, 0.2)] {
            pen.polygon(ellipse(CIRCLE, reach, reach * SQUASH)).stroke(RUNES.alpha(0.3), width);
        }
        pen.polygon((0..5).map(|tip| at(f64::from(tip) / 5.0, 47.5))).stroke(RUNES.alpha(0.13), 0.3);
        let spokes = (0..5).map(|tip| [47.5, 14.0].map(|reach| at(f64::from(tip) / 5.0, reach)));
        pen.lines(spokes).stroke(RUNES.alpha(0.13), 0.3);
        let rune = |rune: u32| {
            let stroke = move |part| {
                at((f64::from(rune) + 0.6 * scatter(rune, part)) / 60.0, 48.7 + 3.2 * scatter(rune, part + 9))
            };
            (0..4).map(stroke)
        };
        pen.lines((0..60).map(rune)).stroke(RUNES.alpha(0.35), 0.25);
    });
}
