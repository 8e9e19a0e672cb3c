use fuelpit_core::Seat;
use serde::{Deserialize, Serialize};

use crate::{Building, Id, Kind, Pos, Resource, Ship, Stock};

/// A ship or building, and where it was when the event took place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub seat: Seat,
    pub id: Id,
    pub kind: Kind,
    pub pos: Pos,
}

impl Piece {
    pub(crate) fn ship(seat: Seat, ship: &Ship) -> Self {
        Self { seat, id: ship.id, kind: ship.kind, pos: ship.pos }
    }

    pub(crate) fn building(seat: Seat, building: &Building) -> Self {
        Self { seat, id: building.id, kind: building.kind, pos: building.pos }
    }
}

/// Listed in the order of the phases. Those before movement have the turn's old positions, the rest the new ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Mined {
        miner: Piece,
        from: Pos,
        resource: Resource,
    },
    /// More miners claimed the deposit than it had units, so nobody got any.
    Contested {
        deposit: Pos,
    },
    Exhausted {
        deposit: Pos,
        resource: Resource,
    },
    /// A miner in a base changed what it holds.
    Exchanged {
        miner: Piece,
        before: Stock,
        after: Stock,
    },
    /// A new ship, site or finished building.
    Built {
        piece: Piece,
    },
    Shot {
        shooter: Piece,
        target: Piece,
        damage: u32,
    },
    Destroyed {
        piece: Piece,
        cause: Loss,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// It ended its move on the same open tile as another ship.
    Collision,
    /// It flew into an enemy building.
    Rammed,
    /// It flew into a full building of its own.
    NoRoom,
    Shot,
    /// The building that it was docked in was destroyed.
    WithBuilding,
}
