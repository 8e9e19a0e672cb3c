use std::ops::Neg;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A sprite that flies on for ever stops this many pixels out, so that no sum of coordinates can overflow.
const HORIZON: i32 = 1 << 28;

/// A place in pixels, as `[x, y]`, with y downwards. A sprite's place is its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The Manhattan distance.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// Whether two squares of side `block` share any area.
    #[inline]
    pub fn overlaps(self, other: Self, block: i32) -> bool {
        self.x.abs_diff(other.x) < block as u32 && self.y.abs_diff(other.y) < block as u32
    }

    /// The place `pixels` further on. Each axis is rounded towards zero.
    #[inline]
    pub fn moved(self, direction: Direction, pixels: i32) -> Self {
        let along = |from: i32, by: i64| (i64::from(from) + by).clamp((-HORIZON).into(), HORIZON.into()) as i32;
        let [x, y] = if direction.x == 0 || direction.y == 0 {
            [direction.x, direction.y].map(|part| i64::from(part) * i64::from(pixels))
        } else {
            direction.unit().map(|part| (part * f64::from(pixels)) as i64)
        };
        Self { x: along(self.x, x), y: along(self.y, y) }
    }
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// A direction as `[x, y]` in lowest terms: `[0, -1]` is up, and `[0, 0]` is none. Few games have slanted ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Direction {
    pub x: i16,
    pub y: i16,
}

impl Direction {
    pub const NONE: Self = Self { x: 0, y: 0 };
    pub const UP: Self = Self { x: 0, y: -1 };
    pub const LEFT: Self = Self { x: -1, y: 0 };
    pub const DOWN: Self = Self { x: 0, y: 1 };
    pub const RIGHT: Self = Self { x: 1, y: 0 };
    /// In the order in which random draws count them.
    pub const ALL: [Self; 4] = [Self::UP, Self::LEFT, Self::DOWN, Self::RIGHT];

    pub(crate) fn between(from: Point, to: Point) -> Self {
        let (x, y) = (to.x - from.x, to.y - from.y);
        if x == 0 || y == 0 {
            return Self { x: x.signum() as i16, y: y.signum() as i16 };
        }
        let (mut divisor, mut rest) = (x.abs(), y.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let [x, y] = [x, y].map(|part| (part / divisor).clamp((-i16::MAX).into(), i16::MAX.into()) as i16);
        Self { x, y }
    }

    /// A quarter turn anticlockwise, as seen on the screen.
    pub(crate) fn turned_left(self) -> Self {
        Self { x: self.y, y: -self.x }
    }

    pub(crate) fn unit(self) -> [f64; 2] {
        let [x, y] = [self.x, self.y].map(f64::from);
        let length = (x * x + y * y).sqrt().max(1.0);
        [x / length, y / length]
    }
}

impl Neg for Direction {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl From<[i16; 2]> for Direction {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Direction> for [i16; 2] {
    fn from(direction: Direction) -> Self {
        [direction.x, direction.y]
    }
}
