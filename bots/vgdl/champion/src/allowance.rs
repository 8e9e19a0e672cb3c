//! How long to think in one turn.

use fuelpit_sdk::{FuelBudget, fuel_left};

/// More would play a little better, but the arena's own matches should take only seconds.
const MOST_FUEL: u64 = 30_000_000;
/// This ends the search in a native build, where fuel never falls.
const MOST_TICKS: u32 = 3_000;

pub(crate) struct Allowance {
    /// The search stops when the fuel falls to this.
    floor: u64,
    last_reading: u64,
    /// The most that has gone between two readings.
    dearest: u64,
    ticks: u32,
}

impl Allowance {
    pub(crate) fn new(budget: &FuelBudget) -> Self {
        let left = fuel_left();
        // Less than a turn's income, as reading the view has taken some of it. A small share of the bank is on top.
        let share = (budget.turn + budget.grace) / 4 * 3 + left / 200;
        Self { floor: left - share.min(MOST_FUEL).min(left / 2), last_reading: left, dearest: 0, ticks: 0 }
    }

    /// Whether one more tick may be simulated, which it then counts.
    pub(crate) fn spend(&mut self) -> bool {
        let left = fuel_left();
        self.dearest = self.dearest.max(self.last_reading - left);
        self.last_reading = left;
        self.ticks += 1;
        self.ticks <= MOST_TICKS && left.saturating_sub(self.dearest) > self.floor
    }
}
