//! Integer vectors and boxes on a world that wraps.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In px.
pub const WIDTH: i32 = 320;
/// In px.
pub const HEIGHT: i32 = 240;
/// The units (u) in a pixel.
pub const UNIT: i32 = 256;

/// What a diagonal keeps of each axis, in 256ths.
const DIAGONAL: i32 = 181;

/// A point, a size, a speed or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Vec2 {
    pub x: i32,
    pub y: i32,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// From this pixel to another, the short way round.
    pub const fn to(self, other: Self) -> Self {
        Self::new(short_way(other.x - self.x, WIDTH), short_way(other.y - self.y, HEIGHT))
    }

    /// The same pixel, inside the world.
    pub const fn wrapped(self) -> Self {
        Self::new(self.x.rem_euclid(WIDTH), self.y.rem_euclid(HEIGHT))
    }

    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    pub const fn dot(self, other: Self) -> i64 {
        self.x as i64 * other.x as i64 + self.y as i64 * other.y as i64
    }

    pub const fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub const fn is_within(self, distance: i32) -> bool {
        self.length_squared() <= distance as i64 * distance as i64
    }

    /// A quarter turn anticlockwise.
    pub const fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        if self.x == 0 || self.y == 0 {
            return self.signum() * length;
        }
        if self.x.abs() == self.y.abs() {
            return self.signum() * (length * DIAGONAL / UNIT);
        }
        // Scaled up first, so that the root of a short vector keeps its precision.
        let norm = (self.length_squared() << 16).isqrt();
        let scale = |axis: i32| (i64::from(axis) * i64::from(length) * 256 / norm) as i32;
        Self::new(scale(self.x), scale(self.y))
    }
}

pub(crate) const fn short_way(offset: i32, span: i32) -> i32 {
    (offset + span / 2).rem_euclid(span) - span / 2
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<i32> for Vec2 {
    type Output = Self;

    fn div(self, divisor: i32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

/// A box on whole pixels. It may stick out of the world, and then wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub bottom: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn around(center: Vec2, size: Vec2) -> Self {
        Self { left: center.x - (size.x + 1) / 2, bottom: center.y - (size.y + 1) / 2, width: size.x, height: size.y }
    }

    pub const fn right(self) -> i32 {
        self.left + self.width
    }

    pub const fn top(self) -> i32 {
        self.bottom + self.height
    }

    pub const fn center(self) -> Vec2 {
        Vec2::new(self.left + (self.width + 1) / 2, self.bottom + (self.height + 1) / 2)
    }

    pub const fn shifted(self, by: Vec2) -> Self {
        Self { left: self.left + by.x, bottom: self.bottom + by.y, ..self }
    }

    /// Larger by `margin` on every side.
    pub const fn grown(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            bottom: self.bottom - margin,
            width: self.width + 2 * margin,
            height: self.height + 2 * margin,
        }
    }

    /// Touching edges do not overlap, and a box with no area overlaps nothing.
    pub const fn overlaps(self, other: Self) -> bool {
        const fn meet(offset: i32, first: i32, second: i32, span: i32) -> bool {
            first > 0 && second > 0 && (offset + second - 1).rem_euclid(span) < first + second - 1
        }
        meet(other.left - self.left, self.width, other.width, WIDTH)
            && meet(other.bottom - self.bottom, self.height, other.height, HEIGHT)
    }

    /// From a point to the nearest point of the box, the short way round.
    pub fn offset_from(self, point: Vec2) -> Vec2 {
        let offset = point.to(self.center());
        let gap = |offset: i32, size: i32| offset.signum() * (offset.abs() - size / 2).max(0);
        Vec2::new(gap(offset.x, self.width), gap(offset.y, self.height))
    }
}

/// The angles in a full turn.
pub(crate) const TURN: i32 = 1024;

/// The sine of each angle of a quarter turn, in 65,536ths. It is summed from the Taylor series in integers, so it is
/// the same everywhere.
const SINES: [i32; 257] = {
    const ONE: i64 = 1 << 30;
    const HALF_PI: i64 = 1_686_629_713;
    let mut sines = [0; 257];
    let mut angle = 0;
    while angle < sines.len() {
        let x = HALF_PI * angle as i64 / 256;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -term * x / ONE * x / ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[angle] = ((sum + (1 << 13)) >> 14) as i32;
        angle += 1;
    }
    sines
};

/// The vector of this length, anticlockwise from the right.
pub(crate) fn at_angle(angle: i32, length: i32) -> Vec2 {
    let angle = angle.rem_euclid(TURN) as usize;
    let scale = |sine: i32| (i64::from(sine) * i64::from(length) / 65_536) as i32;
    let in_first_quarter = Vec2::new(scale(SINES[256 - angle % 256]), scale(SINES[angle % 256]));
    (0..angle / 256).fold(in_first_quarter, |vector, _| vector.left())
}

/// The angle of a direction, to within one.
pub(crate) fn angle_of(direction: Vec2) -> i32 {
    let side = |angle| at_angle(angle, 1 << 16).left().dot(direction).signum() as i32;
    let start = if direction.x < 0 { TURN / 2 } else { 0 };
    [128, 64, 32, 16, 8, 4, 2, 1, 1].into_iter().fold(start, |angle, step| angle + side(angle) * step).rem_euclid(TURN)
}
