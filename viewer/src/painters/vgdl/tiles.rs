//! Edges for walls and liquids, worked out from their neighbours, so that one texture makes every corner and end.

use super::art::SIDE;
use crate::canvas::pixels::Bitmap;

/// The rows of a wall that are its front, where nothing stands before it.
const FRONT: i32 = 5;
/// The side of the square that an outer corner lets the floor show through.
const ROUNDING: i32 = 1;

/// Which of the nine cells around and under a tile hold the same stuff.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Joins([[bool; 3]; 3]);

impl Joins {
    pub(super) fn by(is_joined: impl Fn([i32; 2]) -> bool) -> Self {
        Self([-1, 0, 1].map(|down| [-1, 0, 1].map(|across| is_joined([across, down]))))
    }

    /// Whether a pixel, which may lie in a neighbouring cell, is part of the mass.
    fn covers(self, [x, y]: [i32; 2]) -> bool {
        let joined = |x: i32, y: i32| {
            let [column, row] = [x, y].map(|at| (at.div_euclid(SIDE) + 1) as usize);
            [column, row] == [1, 1] || self.0[row][column]
        };
        let is_bare_across = !joined(x - ROUNDING, y) || !joined(x + ROUNDING, y);
        let is_bare_down = !joined(x, y - ROUNDING) || !joined(x, y + ROUNDING);
        joined(x, y) && !(is_bare_across && is_bare_down)
    }

    fn ends_within(self, [x, y]: [i32; 2], reach: i32) -> bool {
        [[-reach, 0], [reach, 0], [0, -reach], [0, reach]]
            .iter()
            .any(|[across, down]| !self.covers([x + across, y + down]))
    }
}

pub(super) fn raised(texture: &Bitmap, joins: Joins) -> Bitmap {
    Bitmap::shaded([SIDE; 2], |at @ [x, y]| {
        let color = texture.get(at);
        if !joins.covers(at) {
            color.darker(0.78).alpha(0.5)
        } else if joins.ends_within(at, 1) {
            color.darker(0.78)
        } else if !joins.covers([x, y + FRONT]) {
            color.darker(0.42)
        } else if !joins.covers([x, y + FRONT + 1]) || joins.ends_within(at, 2) {
            color.lighter(0.22)
        } else {
            color
        }
    })
}

pub(super) fn with_banks(texture: &Bitmap, joins: Joins) -> Bitmap {
    Bitmap::shaded([SIDE; 2], |at @ [x, y]| {
        let color = texture.get(at);
        if !joins.covers([x, y - 2]) {
            color.darker(0.45)
        } else if joins.ends_within(at, 1) || !joins.covers([x, y - 3]) {
            color.lighter(0.4)
        } else {
            color
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::Color;

    #[test]
    fn a_wall_is_changed_only_along_the_sides_that_have_no_neighbour() {
        let texture = Bitmap::filled([SIDE; 2], Color::hex(0x808080));
        assert_eq!(raised(&texture, Joins::by(|_| true)), texture);
        let west_end = raised(&texture, Joins::by(|[across, _]| across >= 0));
        let changed: Vec<_> = (0..SIDE).filter(|&x| west_end.get([x, 8]) != texture.get([x, 8])).collect();
        assert_eq!(changed, [0, 1]);
    }
}
