//! The most work that a match can be.

use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Extent, FuelBudget, Game, SettingsError};

use crate::{Entry, Visitor};

/// A bot that crashes is started again this many times.
pub const RESTARTS: u8 = 2;

/// For all seats together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// How often a bot is asked to move.
    pub turns: u64,
    /// What the bots use, if they use all that they may.
    pub fuel: u64,
}

impl Entry {
    /// For settings that [`Entry::check`] accepts.
    pub fn demand(&self, changes: &Changes, seats: usize) -> Result<Demand, SettingsError> {
        struct Ask<'a>(&'a Changes, usize);

        impl Visitor for Ask<'_> {
            type Output = Result<Demand, SettingsError>;

            fn visit<G: Game>(self) -> Self::Output {
                let (settings, seats) = (settings::resolve::<G>(self.0)?, self.1 as u64);
                let extent = G::extent(&settings.game, self.1);
                let fuel = fuel_of_one_seat(&settings.fuel, extent).saturating_mul(seats);
                Ok(Demand { turns: extent.turns.saturating_mul(seats), fuel })
            }
        }

        self.visit(Ask(changes, seats))
    }
}

fn fuel_of_one_seat(fuel: &FuelBudget, Extent { turns, scenes }: Extent) -> u64 {
    // The last message, which tells of the end, has a turn's fuel too.
    let each_turn = |fuel: u64| fuel.saturating_mul(turns + 1);
    let from_bank = each_turn(fuel.turn).saturating_add(fuel.bank).min(each_turn(fuel.max_turn));
    let starts = scenes + u64::from(RESTARTS);
    fuel.start.saturating_mul(starts).saturating_add(from_bank).saturating_add(each_turn(fuel.grace))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_seat_uses_its_starts_its_grace_and_as_much_of_its_bank_as_its_turns_can_take() {
        let demand = |max_turn: u64| {
            let fuel = json!({"start": 1000, "bank": 500, "turn": 20, "max_turn": max_turn, "grace": 3});
            crate::find("conquer").unwrap().demand(json!({"rounds": 9, "fuel": fuel}).as_object().unwrap(), 4).unwrap()
        };
        assert_eq!(demand(900), Demand { turns: 36, fuel: 4 * (3000 + 500 + 200 + 30) });
        assert_eq!(demand(10).fuel, 4 * (3000 + 100 + 30));
    }
}
