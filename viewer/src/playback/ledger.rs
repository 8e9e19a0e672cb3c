//! A bot's fuel against its budget. The journal has what it used, and the referee's own clock gives what it was allowed.

use fuelpit_core::replay::Journal;
use fuelpit_core::{Clock, FuelBudget};

/// The turns whose message the bot was sent, in order.
#[derive(Default)]
pub(crate) struct Ledger(Vec<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) turn: u32,
    /// Without any briefing, which has a budget of its own.
    pub(crate) used: u64,
    pub(crate) allowed: u64,
}

impl Ledger {
    pub(crate) fn new(journal: &Journal, budget: FuelBudget) -> Self {
        let mut clock = Clock::new(budget);
        // The first is billed to turn 0.
        let mut briefings = journal.briefings.iter().skip(1).peekable();
        let entries = journal.fuel.iter().filter(|&&(turn, _)| turn > 0).filter_map(|&(turn, fuel)| {
            let used = match briefings.next_if(|briefed| briefed.turn == turn) {
                Some(briefed) if briefed.faulted => return None,
                Some(briefed) => fuel.saturating_sub(briefed.fuel),
                None => fuel,
            };
            let allowed = clock.open_turn();
            clock.close_turn(used);
            Some(Entry { turn, used, allowed })
        });
        Self(entries.collect())
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub(crate) fn entry(&self, turn: u32) -> Option<&Entry> {
        self.latest(turn).filter(|entry| entry.turn == turn)
    }

    /// That of `turn`, or of the bot's last move before it.
    pub(crate) fn latest(&self, turn: u32) -> Option<&Entry> {
        self.0[..self.0.partition_point(|entry| entry.turn <= turn)].last()
    }
}

#[cfg(test)]
mod tests {
    use fuelpit_core::replay::Briefed;

    use super::*;

    #[test]
    fn briefings_do_not_draw_on_the_bank_and_a_failed_one_earns_no_income() {
        let briefings = [(2, 900, false), (4, 500, true), (6, 700, false)];
        let journal = Journal {
            fuel: vec![(0, 900), (2, 60), (4, 500), (6, 700 + 25), (8, 1)],
            briefings: briefings.map(|(turn, fuel, faulted)| Briefed { turn, fuel, faulted }).into(),
            ..Journal::default()
        };
        let ledger = Ledger::new(&journal, FuelBudget { start: 1000, bank: 100, turn: 10, max_turn: 500, grace: 5 });
        // The bank stands at 110, 65 and 55 as these turns open.
        let expected = [(2, 60, 115), (6, 25, 70), (8, 1, 60)];
        assert_eq!(ledger.entries(), expected.map(|(turn, used, allowed)| Entry { turn, used, allowed }));
        assert_eq!((ledger.entry(4), ledger.latest(4).map(|entry| entry.turn)), (None, Some(2)));
    }
}
