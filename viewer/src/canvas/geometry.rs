use std::ops::{Add, Mul, Sub};

/// A position or an offset. As on screen, y grows downwards, so angles run clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ZERO: Self = point(0.0, 0.0);

    pub(crate) fn polar(angle: f64, length: f64) -> Self {
        point(angle.cos(), angle.sin()) * length
    }

    pub(crate) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub(crate) fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    /// The top left corner.
    pub(crate) origin: Point,
    pub(crate) size: Point,
}

impl Rect {
    /// The smallest one around some points.
    pub(crate) fn enclosing(points: impl IntoIterator<Item = Point>) -> Self {
        let (mut least, mut most) = (point(f64::MAX, f64::MAX), point(f64::MIN, f64::MIN));
        for Point { x, y } in points {
            (least, most) = (point(least.x.min(x), least.y.min(y)), point(most.x.max(x), most.y.max(y)));
        }
        Self { origin: least, size: most - least }
    }

    /// The top left and the bottom right.
    pub(crate) fn corners(self) -> [Point; 2] {
        [self.origin, self.origin + self.size]
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre() - other.centre(), (self.size + other.size) * 0.5);
        apart.x.abs() <= reach.x && apart.y.abs() <= reach.y
    }

    pub(crate) fn around(centre: Point, size: Point) -> Self {
        Self { origin: centre - size * 0.5, size }
    }

    pub(crate) fn square(centre: Point, reach: f64) -> Self {
        Self::around(centre, point(reach, reach) * 2.0)
    }

    /// The point at these shares of the width and the height.
    pub(crate) fn at(self, across: f64, down: f64) -> Point {
        self.origin + point(self.size.x * across, self.size.y * down)
    }

    pub(crate) fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self::around(self.centre(), self.size + point(margin, margin) * 2.0)
    }
}

pub(crate) fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// How far `value` has come on the way from `start` to `end`, from 0 to 1. The way may lead downwards.
pub(crate) fn ramp(value: f64, start: f64, end: f64) -> f64 {
    ((value - start) / (end - start)).clamp(0.0, 1.0)
}
