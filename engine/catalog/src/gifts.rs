//! Finds the seats of a match that played for another's benefit.

use fuelpit_core::replay::{Playback, Replay, ReplayError};
use fuelpit_core::{Events, Game, Payment, Seat, Seats};

use crate::{Visitor, rules_of};

/// One seat gave another more than a quarter of its means, over and above what it got back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LopsidedGift {
    pub from: Seat,
    pub to: Seat,
    pub given: u64,
    pub returned: u64,
}

/// Plays the replay again, if its game has gifts at all.
pub fn lopsided_gifts(replay: &Replay) -> Result<Vec<LopsidedGift>, ReplayError> {
    struct Audit<'a>(&'a Replay);

    impl Visitor for Audit<'_> {
        type Output = Result<Vec<LopsidedGift>, ReplayError>;

        fn visit<G: Game>(self) -> Self::Output {
            let mut ledger = Ledger::new(self.0.header.seats.len());
            if G::HAS_GIFTS {
                let (mut playback, mut events) = (Playback::<G>::new(self.0)?, Events::recording());
                while playback.advance(self.0, &mut events)?.is_some() {
                    let payments = events.happened().iter().filter_map(|event| playback.game().payment(event));
                    payments.for_each(|payment| ledger.enter(payment));
                }
            }
            Ok(ledger.lopsided())
        }
    }

    rules_of(replay)?.visit(Audit(replay))
}

struct Ledger {
    /// By seat: all that it was paid, by the game and by others.
    means: Vec<u64>,
    /// By giver, then by receiver.
    gifts: Vec<Vec<u64>>,
}

impl Ledger {
    fn new(seats: usize) -> Self {
        Self { means: vec![0; seats], gifts: vec![vec![0; seats]; seats] }
    }

    fn enter(&mut self, Payment { from, to, worth }: Payment) {
        self.means[to.index()] += worth;
        if let Some(from) = from {
            self.gifts[from.index()][to.index()] += worth;
        }
    }

    fn lopsided(&self) -> Vec<LopsidedGift> {
        let seats = Seats::all(self.means.len());
        let between = |from: Seat, to: Seat| self.gifts[from.index()][to.index()];
        let pairs = seats.iter().flat_map(|from| seats.iter().map(move |to| (from, to)));
        pairs
            .map(|(from, to)| LopsidedGift { from, to, given: between(from, to), returned: between(to, from) })
            .filter(|gift| gift.given.saturating_sub(gift.returned) > self.means[gift.from.index()] / 4)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The flags of three seats that each earn 100 and then make these gifts.
    fn flagged(gifts: &[(u8, u8, u64)]) -> Vec<(u8, u8)> {
        let mut ledger = Ledger::new(3);
        (0..3).for_each(|seat| ledger.enter(Payment { from: None, to: Seat(seat), worth: 100 }));
        for &(from, to, worth) in gifts {
            ledger.enter(Payment { from: Some(Seat(from)), to: Seat(to), worth });
        }
        ledger.lopsided().iter().map(|gift| (gift.from.0, gift.to.0)).collect()
    }

    #[test]
    fn a_gift_is_lopsided_when_it_is_large_and_not_returned() {
        assert_eq!(flagged(&[(0, 1, 25)]), []);
        assert_eq!(flagged(&[(0, 1, 13), (0, 1, 13)]), [(0, 1)]);
        assert_eq!(flagged(&[(0, 1, 90), (1, 0, 80)]), []);
        assert_eq!(flagged(&[(0, 1, 90), (1, 2, 90)]), [(0, 1), (1, 2)]);
    }
}
