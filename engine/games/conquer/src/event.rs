use fuelpit_core::Seat;
use serde::{Deserialize, Serialize};

use crate::{Country, Throw};

/// `seat` is the player who acts, dies or is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Deployed { seat: Seat, to: Country, troops: u32 },
    Attacked { seat: Seat, from: Country, to: Country, defender: Option<Seat>, throw: Throw },
    Conquered { seat: Seat, from: Country, to: Country, defender: Option<Seat> },
    Moved { seat: Seat, from: Country, to: Country, troops: u32 },
    Assisted { seat: Seat, from: Country, to: Country, troops: u32 },
    Donated { seat: Seat, to: Seat, stonks: u32 },
    Eliminated { seat: Seat, last_stand: Country },
    Paid { seat: Seat, stonks: u32 },
}
