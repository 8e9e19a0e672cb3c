//! Casts whichever attack should do the most damage to one enemy. Copy it to start a bot of your own.
//!
//! It leaves you plenty to improve: its mages all have the same stats, and it shuns group spells, and it never
//! heals, changes a stage or worries about a rebound.

use std::cmp::Reverse;

use fuelpit_sdk::mages::{Action, Briefing, Mages, Name, Recruit, Situation, Spell, Target, View};
use fuelpit_sdk::{Bot, export_bot, log};

const NAMES: [&str; 10] = ["Ada", "Basil", "Cleo", "Dara", "Emil", "Faye", "Gus", "Hana", "Ivo", "Juno"];

pub struct Starter {
    briefing: Briefing,
}

impl Bot for Starter {
    type Game = Mages;

    /// This runs twice: before you declare your team, and again when both teams are known.
    fn new(briefing: Briefing) -> Self {
        Self { briefing }
    }

    fn turn(&mut self, view: View) -> Action {
        match self.briefing.situation(&view) {
            None => Action::Team(self.team()),
            Some(situation) => self.best_attack(&situation),
        }
    }
}

impl Starter {
    /// One mage of each element in turn, so that somebody is strong against whoever comes.
    fn team(&self) -> Vec<Recruit> {
        let elements = self.briefing.book.mage_elements().cycle().take(self.briefing.team_size.into());
        elements.zip(NAMES).map(|(element, name)| self.recruit(name.into(), element.name)).collect()
    }

    fn recruit(&self, name: Name, element: Name) -> Recruit {
        let percent = |share: u64| u64::from(self.briefing.budget) * share / 100;
        Recruit {
            name,
            element,
            health: percent(35).max(1),
            attack: percent(25),
            defense: percent(20),
            speed: percent(20),
            spells: self.strongest_spells(element),
        }
    }

    /// The spells come from the briefing, because an organiser may have changed them.
    fn strongest_spells(&self, element: Name) -> Vec<Name> {
        let mut spells: Vec<&Spell> = self.briefing.book.spells_for(element).collect();
        spells.sort_by_key(|spell| (spell.group, Reverse(spell.attacks().map(|attack| attack.power).sum::<u32>())));
        spells.iter().take(Recruit::SPELLS).map(|spell| spell.name).collect()
    }

    /// Tries each spell on each enemy.
    fn best_attack(&self, Situation { caster, enemies, .. }: &Situation) -> Action {
        let book = &self.briefing.book;
        let mut best = Action::Pass;
        let mut best_share = 0.0;
        for enemy in enemies.iter().filter(|enemy| enemy.is_conscious()) {
            for spell in book.spells_of(caster) {
                // A wounded enemy hits as hard as a healthy one, so go for whoever is closest to fainting.
                let share = book.expected_damage(spell, caster, enemy) / f64::from(enemy.health);
                if share > best_share {
                    let target = if spell.group { Target::Enemies } else { Target::Enemy(enemy.id.slot) };
                    best = Action::Cast { spell: spell.name, target };
                    best_share = share;
                }
            }
        }
        log!("{} expects to take {:.0}% of an enemy's health", caster.name, 100.0 * best_share);
        best
    }
}

export_bot!(Starter);
