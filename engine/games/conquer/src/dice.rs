use std::cmp::Reverse;

use fuelpit_core::Rng;
use serde::{Deserialize, Serialize};

/// The faces, from 1 to 6, that an attack gets. A side that throws fewer dice uses the first of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub attacker: [u8; 3],
    pub defender: [u8; 2],
}

/// The troops that an attack costs each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Losses {
    pub attacker: u32,
    pub defender: u32,
}

/// The dice that were really thrown, each side's from high to low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub attacker: [Option<u8>; 3],
    pub defender: [Option<u8>; 2],
}

impl Dice {
    const WAYS: u32 = 6_u32.pow(5);

    /// Five fair dice.
    pub fn roll(rng: &mut Rng) -> Self {
        Self::numbered(rng.below(Self::WAYS))
    }

    /// Each of the 7,776 ways for five dice to fall.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::WAYS).map(Self::numbered)
    }

    fn numbered(number: u32) -> Self {
        let face = |place: u32| (number / place % 6) as u8 + 1;
        Self { attacker: [1, 6, 36].map(face), defender: [216, 1296].map(face) }
    }

    /// What these dice cost two countries with this many troops. The defender's loss may exceed its troops.
    pub fn losses(self, attackers: u32, defenders: u32) -> Losses {
        self.throw(attackers, defenders).losses()
    }

    /// A die for each troop, as far as the dice go. None are thrown at an empty country.
    pub(crate) fn throw(self, attackers: u32, defenders: u32) -> Throw {
        let attackers = if defenders == 0 { 0 } else { attackers };
        Throw { attacker: high_to_low(self.attacker, attackers), defender: high_to_low(self.defender, defenders) }
    }
}

impl Throw {
    /// Each of the attacker's dice costs somebody a troop: the defender, unless its own die matches or beats it.
    pub fn losses(self) -> Losses {
        let thrown = self.attacker.iter().flatten().count() as u32;
        let pairs = self.attacker.iter().flatten().zip(self.defender.iter().flatten());
        let held = pairs.filter(|(attacker, defender)| defender >= attacker).count() as u32;
        Losses { attacker: held, defender: thrown - held }
    }
}

fn high_to_low<const N: usize>(faces: [u8; N], troops: u32) -> [Option<u8>; N] {
    let mut thrown = std::array::from_fn(|die| (die < troops as usize).then_some(faces[die]));
    thrown.sort_unstable_by_key(|&face| Reverse(face));
    thrown
}
