//! The silhouettes that backdrops are made of. Each is asked about a point measured from its tip, with y downwards.

use crate::canvas::{Point, point};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Mountain,
    Hill,
    Pyramid,
    Spike,
    Crystal,
    Cloud,
    Pine,
    Trunk,
    Kelp,
    Cross,
    Tower,
    Pagoda,
    Chimney,
    /// They join up when they stand [`Shape::BAY`] apart.
    Arch,
    Gear,
}

pub(super) enum Tone {
    Dark,
    Lit,
    Window,
}

impl Shape {
    pub(super) const BAY: i32 = 64;

    /// How far from its axis it is worth asking, at this depth.
    pub(super) fn reach(self, depth: f64, spacing: f64) -> f64 {
        match self {
            Self::Mountain | Self::Pyramid => 1.2 * depth + 8.0,
            Self::Hill | Self::Cloud => 1.5 * spacing,
            Self::Arch => f64::from(Self::BAY / 2),
            _ => 48.0,
        }
    }

    /// `whim`, from 0 to 1, makes one differ from the next.
    pub(super) fn tone(self, at: Point, whim: f64) -> Option<Tone> {
        let Point { x, y } = at;
        let (out, phase) = (x.abs(), 40.0 * whim);
        let solid = |is_inside: bool, is_lit: bool| is_inside.then_some(if is_lit { Tone::Lit } else { Tone::Dark });
        let column = |half: f64| solid(out < half, x < -0.45 * half);
        let crag = || 3.0 * (y * 0.21 + phase).sin() + 1.5 * (y * 0.53 + phase).sin();
        match self {
            Self::Mountain => solid(out < 1.1 * y + crag() * (y / 20.0).min(1.0), x < 1.5 * crag() - 0.2 * y),
            Self::Hill => solid(y > out * out / 170.0, y < out * out / 170.0 + 3.0 - x / 9.0),
            Self::Pyramid => solid(out < (y / 3.0).ceil() * 3.0, x < 0.3 * y && y % 3.0 > 0.0),
            Self::Spike => column(y * (0.12 + 0.12 * whim) + crag() * 0.2),
            Self::Crystal => {
                let (x, half) = (x + (whim - 0.5) * 0.5 * y, (0.6 * y).min(5.0 + 7.0 * whim));
                solid(x.abs() < half, x < -0.2 * half)
            }
            Self::Cloud => {
                let radius = 16.0 + 14.0 * whim;
                let within = |at: Point| (at - point(0.0, radius)).length() < radius || at.y > radius;
                solid(within(at), y < radius && !within(at - point(2.0, 4.0)))
            }
            Self::Pine => column((0.16 * y + 0.55 * (y % 9.0)).min(18.0)),
            Self::Trunk => {
                let (x, half) = (x + 2.0 * (y * 0.03 + phase).sin(), 4.0 + 6.0 * whim + (y / 130.0).powi(3));
                solid(x.abs() < half, x < -0.5 * half + 0.4 * crag())
            }
            Self::Kelp => {
                solid((x + 4.0 * (y * 0.09 + phase).sin()).abs() < 1.0 + 2.0 * (y * 0.3).sin().abs(), x < 0.0)
            }
            Self::Cross => column(if (5.0..9.0).contains(&y) {
                7.0
            } else if y > 22.0 {
                6.0
            } else {
                2.0
            }),
            Self::Tower => {
                let half = (7.0 + 6.0 * whim).round();
                match y - 2.2 * (half + 3.0) {
                    ..0.0 => column(y / 2.2),
                    ..5.0 => column(half + 2.0),
                    down if out < 1.0 && (9.0..14.0).contains(&(down % 24.0)) => Some(Tone::Window),
                    _ => column(half),
                }
            }
            Self::Pagoda => {
                let (half, down) = (7.0 + 3.0 * ((y - 12.0) / 20.0).floor(), (y - 12.0) % 20.0);
                match down {
                    ..0.0 => column(1.0),
                    ..9.0 => solid(out < half - 3.0 + 0.2 * down * down, down < 7.0 && x < 0.0),
                    12.0..17.0 if out < half - 2.0 && out % 5.0 > 3.0 => Some(Tone::Window),
                    _ => column(half),
                }
            }
            Self::Chimney if out < 3.0 && y % 40.0 > 32.0 && y % 2.0 == 0.0 => Some(Tone::Window),
            Self::Chimney => column(6.0 + 4.0 * whim + if y % 40.0 < 4.0 { 2.0 } else { 0.0 }),
            Self::Arch => {
                let from_opening = point(x, (y - 38.0).min(0.0)).length() - 25.0;
                solid(from_opening > 0.0, from_opening < 3.0 || y < 2.0)
            }
            Self::Gear => {
                let radius = 22.0 + 22.0 * whim;
                let offset = at - point(0.0, radius);
                let (length, angle) = (offset.length(), offset.angle() + phase);
                let rim = radius - if (angle * (radius / 2.5).round()).sin() > 0.0 { 0.0 } else { 5.0 };
                let is_gap = (8.0..radius - 12.0).contains(&length) && (angle * 3.0).sin().abs() * length > 7.0;
                solid(
                    (3.0..rim).contains(&length) && !is_gap,
                    (radius - 12.0..radius - 9.0).contains(&length) || length < 6.0,
                )
            }
        }
    }
}
