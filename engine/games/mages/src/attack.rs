//! The arithmetic of an attack, which the rules and the bots share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::mage::staged;
use crate::{Effectiveness, Mage, Stat};

/// A roll is from 0 to 100, both included.
pub(crate) const SIDES: u32 = 101;

/// The effect of a spell that deals damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Attack {
    pub power: u32,
    /// The highest roll that hits a target as fast as the caster.
    pub accuracy: u32,
    /// How many of the 101 rolls make a hit critical.
    pub critical: u32,
    /// The caster loses this percentage of the damage that the attack would do to the caster.
    pub rebound: Option<u32>,
    /// The caster regains this percentage of the health that the target lost.
    pub leech: Option<u32>,
}

impl Attack {
    /// The chance of a hit, from 0 to 1. A faster target is harder to hit.
    pub fn hit_chance(&self, caster: &Mage, target: &Mage) -> f64 {
        f64::from(self.highest_hit(caster, target) + 1) / f64::from(SIDES)
    }

    /// The chance that a hit is critical, from 0 to 1.
    pub fn critical_chance(&self) -> f64 {
        f64::from(self.critical.min(SIDES)) / f64::from(SIDES)
    }

    /// The damage of an ordinary hit, which may be more than the target has left.
    pub fn damage(&self, caster: &Mage, target: &Mage, effectiveness: Effectiveness) -> u32 {
        self.formula(caster.stat(Stat::Attack), target.stat(Stat::Defense), effectiveness)
    }

    /// The damage of a critical hit: doubled, and with no regard for stages that work against the caster.
    pub fn critical_damage(&self, caster: &Mage, target: &Mage, effectiveness: Effectiveness) -> u32 {
        let attack = caster.stat(Stat::Attack).max(caster.base.attack);
        let defense = target.stat(Stat::Defense).min(target.base.defense);
        2 * self.formula(attack, defense, effectiveness)
    }

    /// What a hit costs the caster, given the spell's effectiveness against the caster's own element.
    pub fn rebound_damage(&self, caster: &Mage, effectiveness: Effectiveness) -> u32 {
        self.rebound.map_or(0, |percent| percentage(self.damage(caster, caster, effectiveness), percent))
    }

    /// What the caster regains from a hit that took `lost` health.
    pub fn leeched_health(&self, lost: u32) -> u32 {
        self.leech.filter(|_| lost > 0).map_or(0, |percent| percentage(lost, percent))
    }

    pub(crate) fn highest_hit(&self, caster: &Mage, target: &Mage) -> u32 {
        let [caster, target] = [caster, target].map(|mage| mage.stat(Stat::Speed).cast_signed());
        let lead = 6 * (caster - target) / (caster + target).max(1);
        staged(self.accuracy, lead).min(SIDES - 1)
    }

    fn formula(&self, attack: u32, defense: u32, effectiveness: Effectiveness) -> u32 {
        let damage = 2 * attack * self.power / defense.max(1) / 25 + 2;
        match effectiveness {
            Effectiveness::Half => damage / 2,
            Effectiveness::Normal => damage,
            Effectiveness::Double => damage * 2,
        }
    }
}

/// Rounded down, but at least 1.
fn percentage(amount: u32, percent: u32) -> u32 {
    (u64::from(amount) * u64::from(percent) / 100).max(1) as u32
}
