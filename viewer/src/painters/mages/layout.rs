//! Where everything stands.

use fuelpit_mages::{MageId, Mages};

use crate::canvas::{Point, Rect, point};

pub(super) const WORLD: Rect = Rect { origin: point(-80.0, 0.0), size: point(160.0, 104.0) };
pub(super) const CAPTION: Rect = Rect { origin: point(-79.0, 89.0), size: point(158.0, 14.0) };
/// The size of a name plate and the height of a mage, at a scale of 1.
pub(super) const PLATE: Point = point(33.0, 13.0);
pub(super) const STATURE: f64 = 22.0;

/// Five rows fit at a scale of 1.
const FULL_SIZE_ROWS: f64 = 5.0;
const PLATE_PITCH: f64 = 14.2;
const FEET_PITCH: f64 = 11.8;

/// A mage's spot on the floor, and its name plate at the edge of the picture.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) feet: Point,
    /// The plate's centre.
    pub(super) plate: Point,
    pub(super) scale: f64,
    /// 1 for a mage who looks to the right, and -1 for one who looks to the left.
    pub(super) facing: f64,
}

impl Place {
    pub(super) fn of(game: &Mages, mage: MageId) -> Self {
        let rows = game.teams()[mage.seat.index()].len() as f64;
        let scale = (FULL_SIZE_ROWS / rows).min(1.0);
        let row = (f64::from(mage.slot) - (rows - 1.0) / 2.0) * scale;
        let facing = if mage.seat.0 == 0 { 1.0 } else { -1.0 };
        // Every other mage stands forward, so that nobody hides the one behind.
        let from_middle = if mage.slot.is_multiple_of(2) { 36.0 } else { 21.0 } + row * 1.2;
        Self {
            feet: point(-facing * from_middle, 60.5 + row * FEET_PITCH),
            plate: point(-facing * (79.0 - PLATE.x / 2.0 * scale), 52.0 + row * PLATE_PITCH),
            scale,
            facing,
        }
    }

    /// A point given as a mage sees it: forwards from its feet, and upwards.
    pub(super) fn at(self, forwards: f64, up: f64) -> Point {
        self.feet + point(forwards * self.facing, -up) * self.scale
    }

    pub(super) fn chest(self) -> Point {
        self.at(0.0, 9.0)
    }

    pub(super) fn covers(self, at: Point) -> bool {
        let areas = [(self.at(0.0, STATURE / 2.0), point(12.0, STATURE)), (self.plate, PLATE)];
        areas.into_iter().any(|(centre, size)| {
            let offset = (at - centre) * (2.0 / self.scale);
            offset.x.abs() <= size.x && offset.y.abs() <= size.y
        })
    }
}
