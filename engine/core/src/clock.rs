use crate::FuelBudget;

/// One bot's chess clock. The referee runs it, and the debugger runs it again from a journal.
pub struct Clock {
    pub budget: FuelBudget,
    bank: u64,
}

impl Clock {
    pub fn new(budget: FuelBudget) -> Self {
        Self { budget, bank: budget.bank }
    }

    /// Pays in the turn's income, and returns what the turn may use.
    pub fn open_turn(&mut self) -> u64 {
        self.bank = self.bank.saturating_add(self.budget.turn);
        self.budget.grace + self.bank.min(self.budget.max_turn)
    }

    pub fn close_turn(&mut self, used: u64) {
        self.bank = self.bank.saturating_sub(used.saturating_sub(self.budget.grace));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grace_is_never_banked_and_a_turn_takes_at_most_max_turn() {
        let mut clock = Clock::new(FuelBudget { start: 0, bank: 100, turn: 10, max_turn: 115, grace: 5 });
        let mut turn = |used| (clock.open_turn(), clock.close_turn(used)).0;
        // The bank stands at 110, 120, 15 and 22 as these turns open.
        assert_eq!([turn(0), turn(120), turn(8), turn(0)], [115, 120, 20, 27]);
    }
}
