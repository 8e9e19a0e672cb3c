//! All that decides one match.

use std::fmt;

use fuelpit_archers::{Archers, Id, Mode, Settings};
use fuelpit_core::{Seat, Seats, Seed, SettingsError};

/// Entity ids start again here, since the mod's clients hold them in 32 signed bits.
const ID_LIMIT: Id = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Remote,
    /// It takes no connection. Unless a browser plays it, it presses nothing.
    Human,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Remote => "agent",
            Self::Human => "human",
        })
    }
}

#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) settings: Settings,
    /// By seat.
    pub(crate) slots: Vec<Slot>,
    pub(crate) seed: Seed,
}

impl Setup {
    pub(crate) fn start(&self) -> Result<Archers, SettingsError> {
        fuelpit_core::start(&self.settings, self.slots.len(), self.seed)
    }

    pub(crate) fn is_sandbox(&self) -> bool {
        self.settings.mode.0 == Some(Mode::Sandbox)
    }

    pub(crate) fn seats_of(&self, kind: Slot) -> impl Iterator<Item = Seat> {
        Seats::all(self.slots.len()).iter().filter(move |seat| self.slots[seat.index()] == kind)
    }

    /// Each seat's, such as `agent 0`.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.slots.iter().enumerate().map(|(index, slot)| format!("{slot} {index}"))
    }

    pub(crate) fn next_seed(&self) -> Seed {
        Seed(self.seed.0.wrapping_add(1))
    }

    /// The same match with the next seed. Its entities' ids run on from `next_id`.
    pub(crate) fn rematch(&self, next_id: Id) -> Self {
        let mut next = Self { seed: self.next_seed(), ..self.clone() };
        next.settings.first_id = next_id % ID_LIMIT;
        next
    }
}
