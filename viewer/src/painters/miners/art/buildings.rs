//! A base is a wheel, a turret a square fort, and a site an open scaffold.

use std::f64::consts::{FRAC_PI_4, FRAC_PI_6, FRAC_PI_8};

use super::{HULL, Livery, STEEL, mirrored, plate, regular, spokes};
use crate::canvas::{Color, Ink, Pen, Point, point};

/// The radius of the ring that fills as a site is supplied.
pub(crate) const SITE_RING: f64 = 0.25;

pub(super) fn base(pen: &Pen, livery: Livery) {
    // Any larger, and it would lie under the ships on the next tiles.
    pen.placed(Point::ZERO, 0.0, 0.87, || wheel(pen, livery));
}

fn wheel(pen: &Pen, livery @ Livery { color, .. }: Livery) {
    pen.lines(regular(6, 0.9, 0.0).map(|end| [Point::ZERO, end])).stroke(Color::NIGHT, 0.22).stroke(STEEL, 0.11);
    pen.circle(Point::ZERO, 0.9).stroke(Color::NIGHT, 0.26).stroke(STEEL.darker(0.35), 0.17).stroke(STEEL, 0.05);
    for angle in spokes(6) {
        pen.placed(Point::ZERO, angle, 1.0, || {
            plate(pen, mirrored(&[(1.14, 0.13), (1.02, 0.27), (0.8, 0.23), (0.74, 0.12)]), color, 0.3);
            pen.line(point(0.97, -0.1), point(0.97, 0.1)).stroke(Color::WHITE, 0.07);
        });
    }
    livery.plate(pen, regular(6, 0.68, FRAC_PI_6), 0.7);
    let core = [(0.0, color.darker(0.5)), (1.0, HULL.darker(0.4))];
    pen.circle(Point::ZERO, 0.47).fill(Ink::Radial(Point::ZERO, 0.47, &core)).stroke(color.lighter(0.6), 0.04);
}

pub(super) fn turret(pen: &Pen, livery: Livery) {
    plate(pen, regular(8, 0.56, FRAC_PI_8), STEEL.darker(0.5), 0.6);
    for angle in spokes(4) {
        pen.placed(Point::ZERO, angle + FRAC_PI_4, 1.0, || {
            livery.plate(pen, mirrored(&[(0.76, 0.0), (0.5, 0.26), (0.34, 0.16)]), 0.3);
        });
    }
    pen.circle(Point::ZERO, 0.38).fill(HULL);
}

/// The part of a turret that turns.
pub(crate) fn gun(pen: &Pen, color: Color) {
    let barrels = [-0.1, 0.1].map(|y| [point(0.0, y), point(0.74, y)]);
    pen.lines(barrels).stroke(Color::NIGHT, 0.2).stroke(STEEL.lighter(0.6), 0.11);
    plate(pen, mirrored(&[(0.28, 0.17), (0.08, 0.29), (-0.2, 0.26), (-0.31, 0.12)]), color, 0.3);
    pen.circle(point(-0.02, 0.0), 0.1).fill(Color::WHITE);
}

pub(super) fn site(pen: &Pen, Livery { color, is_striped }: Livery) {
    pen.polygon(regular(4, 0.6, FRAC_PI_4)).fill(HULL.mix(color, 0.12).alpha(0.75));
    if is_striped {
        pen.lines([-0.27, 0.0, 0.27].map(|x| [point(x, -0.36), point(x, 0.36)])).stroke(color.alpha(0.7), 0.07);
    }
    for angle in spokes(4) {
        pen.placed(Point::ZERO, angle, 1.0, || {
            let bracket = [point(0.2, 0.42), point(0.42, 0.42), point(0.42, 0.2)];
            pen.lines([bracket]).stroke(Color::NIGHT, 0.17).stroke(color, 0.1);
        });
    }
    pen.circle(Point::ZERO, SITE_RING).stroke(color.alpha(0.3), 0.12);
}
