//! The look of each element.

use std::f64::consts::TAU;

use fuelpit_mages::Name;

use super::shapes::{points, softened, star};
use crate::canvas::{Color, Pen, Point, point};

/// For an organiser's own elements. None is close to the colour of a classic one.
const OTHER_COLORS: [u32; 6] = [0xb36bff, 0xff6fc0, 0x25d6b4, 0xc08a5a, 0x9aa4bd, 0xd43d78];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum School {
    Fire,
    Ice,
    Water,
    Thunder,
    Earth,
    /// Normal, and any element that only an edited book has.
    Arcane(Color),
}

impl School {
    pub(super) fn of(element: Name) -> Self {
        match &*element {
            "Fire" => Self::Fire,
            "Ice" => Self::Ice,
            "Water" => Self::Water,
            "Thunder" => Self::Thunder,
            "Earth" => Self::Earth,
            "Normal" => Self::Arcane(Color::hex(0xdcc8ff)),
            other => {
                let sum: usize = other.bytes().map(usize::from).sum();
                Self::Arcane(Color::hex(OTHER_COLORS[sum % OTHER_COLORS.len()]))
            }
        }
    }

    pub(super) fn color(self) -> Color {
        match self {
            Self::Fire => Color::hex(0xff5630),
            Self::Ice => Color::hex(0xa5ecff),
            Self::Water => Color::hex(0x3584ff),
            Self::Thunder => Color::hex(0xffd32e),
            Self::Earth => Color::hex(0x74b84a),
            Self::Arcane(color) => color,
        }
    }

    /// Draws its symbol between -1 and 1 on both axes.
    pub(super) fn emblem(self, pen: &Pen) {
        let (color, light) = (self.color(), self.color().lighter(0.65));
        match self {
            Self::Fire => {
                pen.polygon(flame(Point::ZERO, 1.0)).fill(color);
                pen.polygon(flame(point(0.0, 0.38), 0.52)).fill(Color::hex(0xffd96a));
            }
            Self::Ice => {
                let arms = (0..6).flat_map(|arm| {
                    let at = move |turn: f64, reach| Point::polar(TAU * (f64::from(arm) + 0.5 + turn) / 6.0, reach);
                    [vec![Point::ZERO, at(0.0, 0.92)], vec![at(-0.3, 0.78), at(0.0, 0.5), at(0.3, 0.78)]]
                });
                pen.lines(arms).stroke(color, 0.17);
            }
            Self::Water => {
                let drop = points([(0.0, -1.0), (0.0, -1.0), (0.85, 0.25), (0.5, 0.95), (-0.5, 0.95), (-0.85, 0.25)]);
                pen.polygon(softened(drop)).fill(color);
                pen.arc(point(0.0, 0.3), 0.4, 1.7, 1.3).stroke(light, 0.14);
            }
            Self::Thunder => {
                pen.polygon(points([
                    (0.35, -1.0),
                    (-0.65, 0.18),
                    (-0.08, 0.18),
                    (-0.35, 1.0),
                    (0.65, -0.25),
                    (0.08, -0.25),
                ]))
                .fill(color);
            }
            Self::Earth => {
                pen.polygon(points([(-1.0, 0.75), (-0.2, -0.85), (0.25, 0.0), (0.5, -0.3), (1.0, 0.75)])).fill(color);
                pen.polygon(points([(-0.2, -0.85), (-0.55, -0.15), (-0.22, -0.28), (0.15, -0.18)])).fill(light);
            }
            Self::Arcane(_) => {
                pen.polygon(star(Point::ZERO, 4, [0.36, 1.0], 0.0)).fill(color);
                pen.circle(Point::ZERO, 0.2).fill(light);
            }
        }
    }
}

pub(super) fn flame(centre: Point, size: f64) -> Vec<Point> {
    let (tip, lick) = ((0.1, -1.05), (-0.55, -0.5));
    let outline = points([
        tip,
        tip,
        (0.3, -0.4),
        (0.9, 0.2),
        (0.5, 0.95),
        (-0.5, 0.95),
        (-0.88, 0.25),
        lick,
        lick,
        (-0.2, -0.05),
    ]);
    softened(outline.map(|corner| centre + corner * size))
}
