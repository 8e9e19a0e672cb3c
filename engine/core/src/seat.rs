use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place at the table, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Seat(pub u8);

impl Seat {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of up to 32 seats, iterated in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u32);

impl Seats {
    pub const NONE: Self = Self(0);

    /// The first `count` seats.
    pub const fn all(count: usize) -> Self {
        Self(((1_u64 << count) - 1) as u32)
    }

    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Seat(left.trailing_zeros() as u8));
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::only(seat).0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_come_out_in_ascending_order() {
        let seats: Seats = [Seat(31), Seat(0), Seat(7)].into_iter().collect();
        assert_eq!(seats.iter().collect::<Vec<_>>(), [Seat(0), Seat(7), Seat(31)]);
        assert_eq!(Seats::all(32).iter().count(), 32);
    }
}
