//! Chooses a live ladder's next bouts.

use fuelpit_core::{Rng, Seed};

use crate::{Player, Seating};

/// The size of a bout whose players are alone. Each match then counts against three others.
const PLAYERS_ALONE: usize = 4;
/// An opponent that is this many Elo away is half as likely to be drawn as an equal.
const NEARNESS: f64 = 200.0;
/// How much likelier an opponent is if it still needs bouts itself.
const NEED: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub seating: Seating,
    /// A version with this many bouts is drawn only as the opponent of one with fewer.
    pub bouts_each: u32,
}

/// A bot version that the ladder may seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contender {
    pub player: Player,
    /// Contenders that share this never meet.
    pub entrant: u64,
    pub elo: f64,
    /// Those played and those waiting to be.
    pub bouts: u32,
}

impl Ladder {
    /// 50 matches in a game for two.
    pub const BOUTS_EACH: u32 = 25;

    /// Up to `most` bouts, each as its players. None means that the ladder has nothing left to play.
    ///
    /// Each bout is for a version with the fewest so far. Pass another `draw` each time.
    pub fn pair(self, contenders: &[Contender], most: usize, draw: Seed) -> Vec<Vec<Player>> {
        let mut rng = Rng::new(draw, "ladder");
        let mut field = contenders.to_vec();
        std::iter::from_fn(|| self.next_bout(&mut field, &mut rng)).take(most).collect()
    }

    fn next_bout(self, field: &mut [Contender], rng: &mut Rng) -> Option<Vec<Player>> {
        let fewest = field.iter().map(|contender| contender.bouts).min().filter(|&bouts| bouts < self.bouts_each)?;
        let newest = choose(field.iter().map(|contender| f64::from(contender.bouts == fewest)), rng)?;
        let size = match self.seating {
            Seating::Rivals(seats) => seats,
            Seating::Alone(_) => PLAYERS_ALONE,
        };

        let mut seated = vec![newest];
        while seated.len() < size {
            let is_free = |other: &Contender| seated.iter().all(|&index| field[index].entrant != other.entrant);
            let weight = |other| if is_free(other) { self.appeal(&field[newest], other) } else { 0.0 };
            let Some(opponent) = choose(field.iter().map(weight), rng) else { break };
            seated.push(opponent);
        }
        if seated.len() < 2 {
            return None;
        }
        for &index in &seated {
            field[index].bouts = field[index].bouts.saturating_add(1);
        }
        Some(seated.iter().map(|&index| field[index].player).collect())
    }

    /// Near-equals teach the most. The long tail ties the far ends of the ladder together.
    fn appeal(self, contender: &Contender, opponent: &Contender) -> f64 {
        let need = if opponent.bouts < self.bouts_each { NEED } else { 1.0 };
        need / (1.0 + ((contender.elo - opponent.elo) / NEARNESS).powi(4))
    }
}

/// An index, with a chance in proportion to its weight.
fn choose(weights: impl Iterator<Item = f64> + Clone, rng: &mut Rng) -> Option<usize> {
    let mut left = weights.clone().sum::<f64>() * f64::from(rng.next_u32()) / 2_f64.powi(32);
    weights.into_iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}
