use std::str::FromStr;

use fuelpit_core::text::quoted;
use fuelpit_core::{Game, Seat, Seats};

/// What an episode's rewards add up to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reward {
    /// From -1 to 1, all of it paid at the end.
    Outcome,
    /// The gain in a seat's own score.
    Score,
    /// The gain in its score over the mean of the others'.
    Lead,
}

impl FromStr for Reward {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "outcome" => Ok(Self::Outcome),
            "score" => Ok(Self::Score),
            "lead" => Ok(Self::Lead),
            _ => Err(format!("the reward must be outcome, score or lead, not {}", quoted(name))),
        }
    }
}

impl Reward {
    /// What a position is worth to each seat. A step's reward is the change in this.
    pub(crate) fn worth<G: Game>(self, game: &G, seats: usize, is_cooperative: bool) -> Vec<f64> {
        let all = || Seats::all(seats).iter();
        let has_rivals = seats > 1 && !is_cooperative;
        let score = |seat| game.score(seat) as f64;
        // The mean of a difference between a seat and each of the others.
        let margin = |seat, over: &dyn Fn(Seat, Seat) -> f64| {
            all().map(|other| over(seat, other)).sum::<f64>() / (seats - 1) as f64
        };
        let outcome = game.outcome();
        let worth = |seat| match (self, &outcome) {
            (Self::Lead, _) if has_rivals => margin(seat, &|seat, other| score(seat) - score(other)),
            (Self::Lead | Self::Score, _) => score(seat),
            (Self::Outcome, None) => 0.0,
            (Self::Outcome, Some(outcome)) if has_rivals => {
                let ranks = &outcome.ranks;
                margin(seat, &|seat, other| (ranks[other.index()].cmp(&ranks[seat.index()]) as i8).into())
            }
            (Self::Outcome, Some(_)) => game.won(seat).map_or(0.0, |won| if won { 1.0 } else { -1.0 }),
        };
        all().map(worth).collect()
    }
}
