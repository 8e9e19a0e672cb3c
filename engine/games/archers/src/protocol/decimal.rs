//! The protocol's floats, which always have a point and at most three decimals.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::{UNIT, Vec2};

/// A whole number of thousandths.
#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline, with = "f64", description = "")]
pub(super) struct Decimal(i64);

impl Decimal {
    pub(super) fn whole(number: impl Into<i64>) -> Self {
        Self(number.into() * 1000)
    }

    /// Halves round away from zero.
    pub(super) fn of_units(units: i32) -> Self {
        let (units, unit) = (i64::from(units), i64::from(UNIT));
        Self((units * 1000 + units.signum() * unit / 2) / unit)
    }

    pub(super) fn length_of(pixels: Vec2) -> Self {
        // Twice the length, so that it can be rounded.
        Self(((pixels.length_squared() * 4_000_000).isqrt() + 1) / 2)
    }
}

impl Serialize for Decimal {
    /// The division is exactly rounded, so the shortest digits that stand for its result are these thousandths.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0 as f64 / 1000.0)
    }
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(super) struct Vector {
    x: Decimal,
    y: Decimal,
}

impl Vector {
    pub(super) fn of_units(units: Vec2) -> Self {
        Self { x: Decimal::of_units(units.x), y: Decimal::of_units(units.y) }
    }

    pub(super) fn of_pixels(pixels: Vec2) -> Self {
        Self { x: Decimal::whole(pixels.x), y: Decimal::whole(pixels.y) }
    }
}
