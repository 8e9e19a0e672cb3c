use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{Dice, Losses};

/// One way in which an attack can end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    /// The defender's may exceed its troops.
    pub losses: Losses,
    /// From 0 to 1.
    pub probability: f64,
    /// Dice that give these losses, for [`View::play`](super::View::play).
    pub dice: Dice,
}

/// The ways in which one attack can end, best first, given the troops in the two countries.
///
/// The first call for each number of dice counts every throw, for a few million fuel. Later calls are a look-up.
pub fn odds(attackers: u32, defenders: u32) -> &'static [Chance] {
    static BY_DICE: [[OnceLock<Vec<Chance>>; 3]; 4] = [const { [const { OnceLock::new() }; 3] }; 4];
    BY_DICE[attackers.min(3) as usize][defenders.min(2) as usize].get_or_init(|| count(attackers, defenders))
}

fn count(attackers: u32, defenders: u32) -> Vec<Chance> {
    let mut ways = BTreeMap::new();
    for dice in Dice::all() {
        ways.entry(dice.losses(attackers, defenders)).or_insert((dice, 0_u32)).1 += 1;
    }
    let throws = Dice::all().len() as f64;
    let chance = |(losses, (dice, ways))| Chance { losses, probability: f64::from(ways) / throws, dice };
    ways.into_iter().map(chance).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(attackers: u32, defenders: u32) -> Vec<(u32, u32, f64)> {
        let row = |chance: &Chance| {
            assert_eq!(chance.dice.losses(attackers, defenders), chance.losses);
            (chance.losses.attacker, chance.losses.defender, chance.probability)
        };
        odds(attackers, defenders).iter().map(row).collect()
    }

    #[test]
    fn the_odds_are_those_of_the_original_game() {
        assert_eq!(table(40, 9), [(0, 3, 2890.0 / 7776.0), (1, 2, 2611.0 / 7776.0), (2, 1, 2275.0 / 7776.0)]);
        assert_eq!(table(2, 1), [(0, 2, 125.0 / 216.0), (1, 1, 91.0 / 216.0)]);
        assert_eq!(table(5, 0), [(0, 0, 1.0)]);
    }
}
