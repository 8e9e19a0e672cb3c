use std::collections::BTreeMap;

use super::{Id, Pos};

/// Which ships plan to be on which tile at which time.
#[derive(Clone, Debug, Default)]
pub struct Reservations(BTreeMap<(u32, Pos), Vec<Id>>);

impl Reservations {
    /// The ships that have reserved a tile.
    pub fn at(&self, time: u32, pos: Pos) -> &[Id] {
        self.0.get(&(time, pos)).map_or(&[], Vec::as_slice)
    }

    /// Reserves a tile, whether or not it has room.
    pub fn reserve(&mut self, time: u32, pos: Pos, ship: Id) {
        self.0.entry((time, pos)).or_default().push(ship);
    }

    /// Drops all of a ship's reservations. Call it before planning that ship's path again.
    pub fn cancel(&mut self, ship: Id) {
        self.0.retain(|_, ships| {
            ships.retain(|&other| other != ship);
            !ships.is_empty()
        });
    }

    /// Drops the reservations for times before this one.
    pub fn forget_before(&mut self, time: u32) {
        self.0.retain(|&(reserved, _), _| reserved >= time);
    }
}
