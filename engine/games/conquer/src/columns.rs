//! The owner and the troops of every country. They are most of a view, and a match sends thousands of views, so they
//! are kept as the very bytes that a packed message holds: writing or reading one is a single copy. In JSON they are
//! plain lists.

use std::fmt;
use std::marker::PhantomData;

use fuelpit_core::Seat;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Country;

pub(crate) type Owners = Column<Option<Seat>, 1>;
pub(crate) type Troops = Column<u32, 4>;

/// A value that packs into `WIDTH` bytes.
pub(crate) trait Cell<const WIDTH: usize>: Copy {
    fn pack(self) -> [u8; WIDTH];
    fn unpack(bytes: [u8; WIDTH]) -> Self;
}

impl Cell<1> for Option<Seat> {
    #[inline]
    fn pack(self) -> [u8; 1] {
        [self.map_or(0, |seat| seat.0.saturating_add(1))]
    }

    #[inline]
    fn unpack([byte]: [u8; 1]) -> Self {
        byte.checked_sub(1).map(Seat)
    }
}

impl Cell<4> for u32 {
    #[inline]
    fn pack(self) -> [u8; 4] {
        self.to_le_bytes()
    }

    #[inline]
    fn unpack(bytes: [u8; 4]) -> Self {
        Self::from_le_bytes(bytes)
    }
}

/// A value for each country.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Column<T, const WIDTH: usize>(Vec<[u8; WIDTH]>, PhantomData<T>);

impl<T: Cell<WIDTH>, const WIDTH: usize> Column<T, WIDTH> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(&self, country: Country) -> T {
        T::unpack(self.0[country.index()])
    }

    pub(crate) fn set(&mut self, country: Country, value: T) {
        self.0[country.index()] = value.pack();
    }

    /// The countries that have this value, in ascending order.
    pub(crate) fn find(&self, value: T) -> impl Iterator<Item = Country> + Clone {
        let wanted = value.pack();
        self.0.iter().enumerate().filter(move |(_, cell)| **cell == wanted).map(|(index, _)| Country(index as u16))
    }

    fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied().map(T::unpack)
    }
}

impl<T: Cell<WIDTH>, const WIDTH: usize> FromIterator<T> for Column<T, WIDTH> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().map(T::pack).collect(), PhantomData)
    }
}

impl<T: Cell<WIDTH> + fmt::Debug, const WIDTH: usize> fmt::Debug for Column<T, WIDTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}

impl<T: Cell<WIDTH> + Serialize, const WIDTH: usize> Serialize for Column<T, WIDTH> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_seq(self.values())
        } else {
            serializer.serialize_bytes(self.0.as_flattened())
        }
    }
}

impl<'de, T: Cell<WIDTH> + Deserialize<'de>, const WIDTH: usize> Deserialize<'de> for Column<T, WIDTH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(Self::from_iter);
        }
        match <&[u8]>::deserialize(deserializer)?.as_chunks() {
            (cells, []) => Ok(Self(cells.to_vec(), PhantomData)),
            _ => Err(D::Error::custom("a column ends in the middle of a value")),
        }
    }
}
