//! Plays a battle out with both sides following a rule of thumb.

use fuelpit_sdk::Rng;

use crate::model::{Model, Move, Skill};

/// A lead along the way counts for a little too, so it wins briskly and loses slowly.
const WORTH_OF_A_LEAD: f32 = 0.15;
const WORTH_OF_A_WIN: f32 = 1.0;

/// The dice of one playout. A blow's roll depends only on its round, caster and target, and not on earlier moves.
#[derive(Clone, Copy)]
pub(crate) struct Luck(u32);

impl Luck {
    pub(crate) fn draw(rng: &mut Rng) -> Self {
        Self(rng.next_u32())
    }

    fn of(self, part: usize) -> Self {
        let mixed = (self.0 ^ part as u32).wrapping_mul(0x9e37_79b1);
        Self(mixed ^ mixed >> 15)
    }

    /// From 0 to 1.
    fn roll(self) -> f32 {
        self.0 as f32 / u32::MAX as f32
    }
}

/// The rest of the battle after one move.
pub(crate) struct Future<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) first: Move,
    /// Who moves after it in this round.
    pub(crate) waiting: &'a [usize],
    /// How many rounds follow this one.
    pub(crate) rounds: usize,
}

impl Future<'_> {
    /// How well it goes for the allies.
    pub(crate) fn play(&self, luck: Luck) -> f32 {
        let model = self.model;
        let mut playout = Playout { model, health: model.mages.iter().map(|mage| mage.health as f32).collect() };
        playout.cast(self.first, luck.of(0));
        let mut leads = 0.0;
        for round in 0..=self.rounds {
            for &caster in if round == 0 { self.waiting } else { &model.order } {
                if let Some(cast) = playout.habit(caster) {
                    playout.cast(cast, luck.of(round));
                }
            }
            leads += playout.lead();
        }
        let lead = playout.lead();
        lead + WORTH_OF_A_WIN * lead.signum() + WORTH_OF_A_LEAD * leads
    }
}

struct Playout<'a> {
    model: &'a Model<'a>,
    /// By mage.
    health: Vec<f32>,
}

impl Playout<'_> {
    fn full(&self, mage: usize) -> f32 {
        self.model.mages[mage].base.health as f32
    }

    /// The allies' score less the enemies'.
    fn lead(&self) -> f32 {
        let share = |mage: usize| self.health[mage] / self.full(mage).max(1.0);
        (0..self.health.len()).map(|mage| if mage < self.model.allies { share(mage) } else { -share(mage) }).sum()
    }

    /// The move that does most to remove the enemies' threat, or to keep the allies'.
    fn habit(&self, caster: usize) -> Option<Move> {
        let (ours, theirs) = self.health.split_at(self.model.allies);
        if self.health[caster] <= 0.0 || [ours, theirs].iter().any(|side| side.iter().all(|&health| health <= 0.0)) {
            return None;
        }
        let (mut best, mut best_gain) = (None, 0.0);
        for (index, skill) in self.model.skills[caster].iter().enumerate() {
            let cost = self.model.threats[caster] * (skill.rebound / self.health[caster]).min(1.0);
            let mut consider = |target, gain: f32| {
                if gain - cost > best_gain {
                    (best, best_gain) = (Some(Move { caster, skill: index, target }), gain - cost);
                }
            };
            let conscious = skill.targets.clone().filter(|&target| self.health[target] > 0.0);
            if skill.spell.group {
                consider(None, conscious.map(|target| self.gain(skill, target)).sum());
            } else {
                conscious.for_each(|target| consider(Some(target), self.gain(skill, target)));
            }
        }
        best
    }

    fn gain(&self, skill: &Skill, target: usize) -> f32 {
        let health = self.health[target];
        let share = match skill.blows.get(target) {
            Some(blow) => blow.hit_chance * (blow.damage / health).min(1.0),
            None if skill.helpful => skill.heal.min(self.full(target) - health) / self.full(target),
            None => 0.0,
        };
        share * self.model.threats[target]
    }

    fn cast(&mut self, cast: Move, luck: Luck) {
        let skill = self.model.skill(cast);
        for target in self.model.targets(cast) {
            self.change(target, skill.heal);
            let Some(blow) = skill.blows.get(target) else { continue };
            let roll = luck.of(cast.caster).of(target).roll();
            if self.health[target] > 0.0 && roll <= blow.hit_chance {
                let is_critical = roll < blow.hit_chance * blow.critical_chance;
                let lost = self.health[target].min(if is_critical { blow.critical_damage } else { blow.damage });
                self.change(target, -lost);
                self.change(cast.caster, (lost * skill.leech).floor() - skill.rebound);
            }
        }
    }

    fn change(&mut self, mage: usize, by: f32) {
        if self.health[mage] > 0.0 {
            self.health[mage] = (self.health[mage] + by).clamp(0.0, self.full(mage));
        }
    }
}
