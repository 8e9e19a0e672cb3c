//! What each mage's spells would do to each other mage, worked out once so that playouts are cheap.

use std::cmp::Reverse;
use std::ops::Range;

use fuelpit_sdk::mages::{Book, Effect, Mage, Spell, Stages, Stat};

/// Mages are known by their index in `mages`, where the allies come first.
pub(crate) struct Model<'a> {
    book: &'a Book,
    pub(crate) mages: Vec<Mage>,
    pub(crate) allies: usize,
    /// By mage.
    pub(crate) skills: Vec<Vec<Skill<'a>>>,
    /// By mage: the share of an enemy's full health that it takes in a move, on average.
    pub(crate) threats: Vec<f32>,
    /// The order of moves in later rounds.
    pub(crate) order: Vec<usize>,
}

/// One mage's use of one spell.
pub(crate) struct Skill<'a> {
    pub(crate) spell: &'a Spell,
    pub(crate) helpful: bool,
    /// The side that it is meant for.
    pub(crate) targets: Range<usize>,
    pub(crate) heal: f32,
    pub(crate) rebound: f32,
    /// The share of the damage that comes back as health.
    pub(crate) leech: f32,
    /// By mage. Empty if the spell does no damage.
    pub(crate) blows: Vec<Blow>,
}

/// All of a spell's attacks on one target, taken as one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blow {
    pub(crate) hit_chance: f32,
    pub(crate) critical_chance: f32,
    pub(crate) damage: f32,
    pub(crate) critical_damage: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) caster: usize,
    pub(crate) skill: usize,
    /// None for a group spell.
    pub(crate) target: Option<usize>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(book: &'a Book, mages: Vec<Mage>) -> Self {
        let allies = mages.iter().take_while(|mage| mage.id.seat == mages[0].id.seat).count();
        let skills_of = |(index, caster): (usize, &Mage)| {
            let side = |is_ours| if is_ours { 0..allies } else { allies..mages.len() };
            let skill = |spell: &'a Spell| {
                Skill::new(book, spell, caster, &mages, side(spell.is_helpful() == (index < allies)))
            };
            book.spells_of(caster).into_iter().filter(|_| caster.is_conscious()).map(skill).collect()
        };
        let skills: Vec<Vec<Skill>> = mages.iter().enumerate().map(skills_of).collect();
        let threat = |skills: &Vec<Skill>| skills.iter().map(|skill| skill.threat(&mages)).fold(0.01, f32::max);
        let threats = skills.iter().map(threat).collect();
        let mut order = Vec::from_iter(0..mages.len());
        order.sort_by_key(|&index| {
            (Reverse(mages[index].stat(Stat::Speed)), mages[index].id.slot, mages[index].id.seat)
        });
        Self { book, mages, allies, skills, threats, order }
    }

    pub(crate) fn skill(&self, cast: Move) -> &Skill<'a> {
        &self.skills[cast.caster][cast.skill]
    }

    pub(crate) fn targets(&self, cast: Move) -> Range<usize> {
        cast.target.map_or_else(|| self.skill(cast).targets.clone(), |target| target..target + 1)
    }

    /// Each spell, on each conscious mage of the side that it is meant for.
    pub(crate) fn moves(&self, caster: usize) -> impl Iterator<Item = Move> {
        self.skills[caster].iter().enumerate().flat_map(move |(index, skill)| {
            let group = skill.spell.group;
            let singles = skill.targets.clone().filter(move |&target| !group && self.mages[target].is_conscious());
            singles.map(Some).chain(group.then_some(None)).map(move |target| Move { caster, skill: index, target })
        })
    }

    /// The model once a move has changed its stages, if it changes any.
    pub(crate) fn after_stages(&self, cast: Move) -> Option<Self> {
        let mut shifted = None;
        for effect in &self.skill(cast).spell.effects {
            if let Effect::Stage { stat, change } = *effect {
                for mage in &mut shifted.get_or_insert_with(|| self.mages.clone())[self.targets(cast)] {
                    mage.stages[stat] = (mage.stages[stat] + change).clamp(-Stages::LIMIT, Stages::LIMIT);
                }
            }
        }
        shifted.map(|mages| Self::new(self.book, mages))
    }
}

impl<'a> Skill<'a> {
    fn new(book: &Book, spell: &'a Spell, caster: &Mage, mages: &[Mage], targets: Range<usize>) -> Self {
        let mut skill = Self {
            spell,
            helpful: spell.is_helpful(),
            targets,
            heal: 0.0,
            rebound: 0.0,
            leech: 0.0,
            blows: Vec::new(),
        };
        let against = |mage: &Mage| book.effectiveness(spell.element, mage.element);
        for effect in &spell.effects {
            match effect {
                Effect::Attack(attack) => {
                    skill.rebound += attack.rebound_damage(caster, against(caster)) as f32;
                    skill.leech += attack.leech.unwrap_or(0) as f32 / 100.0;
                    skill.blows.resize(mages.len(), Blow::default());
                    for index in skill.targets.clone() {
                        let (blow, target) = (&mut skill.blows[index], &mages[index]);
                        let effectiveness = against(target);
                        blow.hit_chance = attack.hit_chance(caster, target) as f32;
                        blow.critical_chance = attack.critical_chance() as f32;
                        blow.damage += attack.damage(caster, target, effectiveness) as f32;
                        blow.critical_damage += attack.critical_damage(caster, target, effectiveness) as f32;
                    }
                }
                Effect::Heal(amount) => skill.heal += *amount as f32,
                Effect::Stage { .. } => {}
            }
        }
        skill
    }

    fn threat(&self, mages: &[Mage]) -> f32 {
        let conscious = self.targets.clone().filter(|&target| mages[target].is_conscious());
        let share = |target: usize| {
            let full = mages[target].base.health as f32;
            self.blows.get(target).map_or(0.0, |blow| blow.hit_chance * blow.damage.min(full) / full)
        };
        let total: f32 = conscious.clone().map(share).sum();
        if self.spell.group { total } else { total / conscious.count().max(1) as f32 }
    }
}
