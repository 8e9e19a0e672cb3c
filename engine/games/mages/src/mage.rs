use std::fmt;
use std::ops::{Index, IndexMut};

use fuelpit_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

/// A mage's place in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MageId {
    pub seat: Seat,
    /// Its index in its team.
    pub slot: u8,
}

/// A mage in battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mage {
    pub id: MageId,
    pub name: Name,
    /// Always one of the book's.
    pub element: Name,
    /// As declared, so they may not all be in the book, or castable.
    pub spells: Vec<Name>,
    /// Full health, and the other stats at stage 0.
    pub base: Stats,
    /// What is left. At 0 the mage has fainted, for good.
    pub health: u32,
    pub stages: Stages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stats {
    pub health: u32,
    pub attack: u32,
    pub defense: u32,
    pub speed: u32,
}

/// A stat that spells can raise and lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Attack,
    Defense,
    Speed,
}

/// How far spells have raised or lowered each stat, from -6 to 6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stages {
    pub attack: i8,
    pub defense: i8,
    pub speed: i8,
}

impl Mage {
    /// Whether it has any health left.
    pub fn is_conscious(&self) -> bool {
        self.health > 0
    }

    /// The share of its full health that is left, from 0 to 1. These add up to its team's final score.
    pub fn health_share(&self) -> f64 {
        f64::from(self.health) / f64::from(self.base.health.max(1))
    }

    /// The effective stat: the base, at its present stage.
    pub fn stat(&self, stat: Stat) -> u32 {
        let base = match stat {
            Stat::Attack => self.base.attack,
            Stat::Defense => self.base.defense,
            Stat::Speed => self.base.speed,
        };
        staged(base, self.stages[stat].into())
    }

    /// Returns the health lost.
    pub(crate) fn hurt(&mut self, damage: u32) -> u32 {
        let lost = damage.min(self.health);
        self.health -= lost;
        lost
    }

    /// Returns the health regained.
    pub(crate) fn heal(&mut self, amount: u32) -> u32 {
        let regained = if self.is_conscious() { amount.min(self.base.health - self.health) } else { 0 };
        self.health += regained;
        regained
    }

    /// Returns how far the stage moved.
    pub(crate) fn shift(&mut self, stat: Stat, change: i8) -> i8 {
        let before = self.stages[stat];
        self.stages[stat] = (before + change).clamp(-Stages::LIMIT, Stages::LIMIT);
        self.stages[stat] - before
    }
}

pub(crate) fn staged(base: u32, stage: i32) -> u32 {
    base * (2 + stage).max(2).unsigned_abs() / (2 - stage).max(2).unsigned_abs()
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Attack, Self::Defense, Self::Speed];
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attack => "attack",
            Self::Defense => "defense",
            Self::Speed => "speed",
        })
    }
}

impl Stages {
    /// No stage goes further from 0 than this.
    pub const LIMIT: i8 = 6;
}

impl Index<Stat> for Stages {
    type Output = i8;

    fn index(&self, stat: Stat) -> &i8 {
        match stat {
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
            Stat::Speed => &self.speed,
        }
    }
}

impl IndexMut<Stat> for Stages {
    fn index_mut(&mut self, stat: Stat) -> &mut i8 {
        match stat {
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
            Stat::Speed => &mut self.speed,
        }
    }
}
