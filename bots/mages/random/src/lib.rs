//! Declares a random legal team and casts random legal spells. It knows only which side a spell is meant for.

use fuelpit_sdk::mages::{Action, Briefing, Mages, Name, Recruit, Target, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

const NAMES: [&str; 10] = ["Fizzle", "Hocus", "Pocus", "Bumble", "Wobble", "Dither", "Jinx", "Muddle", "Whim", "Fluke"];

pub struct Random {
    briefing: Briefing,
    rng: Rng,
}

impl Bot for Random {
    type Game = Mages;

    fn new(briefing: Briefing) -> Self {
        Self { briefing, rng: fuelpit_sdk::rng() }
    }

    fn turn(&mut self, view: View) -> Action {
        match view.slot {
            None => Action::Team(self.team()),
            Some(slot) => self.cast(&view, slot).unwrap_or_default(),
        }
    }
}

impl Random {
    fn team(&mut self) -> Vec<Recruit> {
        let elements: Vec<Name> = self.briefing.book.mage_elements().map(|element| element.name).collect();
        let names = NAMES.into_iter().cycle().skip(self.briefing.seat.index() * NAMES.len() / 2);
        let size = usize::from(self.briefing.team_size);
        let recruit = |name: &str| {
            let element = *self.rng.pick(&elements)?;
            Some(self.recruit(name.into(), element))
        };
        names.take(size).filter_map(recruit).collect()
    }

    fn recruit(&mut self, name: Name, element: Name) -> Recruit {
        let mut spells: Vec<Name> = self.briefing.book.spells_for(element).map(|spell| spell.name).collect();
        while spells.len() > Recruit::SPELLS {
            spells.swap_remove(self.rng.below(spells.len() as u32) as usize);
        }
        // Three cuts divide the budget in four. None is at 0, so the mage has some health.
        let budget = self.briefing.budget;
        let mut cuts = [(); 3].map(|()| u64::from(1 + self.rng.below(budget)));
        cuts.sort_unstable();
        let [a, b, c] = cuts;
        Recruit { name, element, health: a, attack: b - a, defense: c - b, speed: u64::from(budget) - c, spells }
    }

    fn cast(&mut self, view: &View, slot: u8) -> Option<Action> {
        let seat = view.seat.index();
        let name = *self.rng.pick(&self.briefing.teams[seat][usize::from(slot)].spells)?;
        let spell = self.briefing.book.spell(name)?;
        let (side, team, one): (_, _, fn(u8) -> Target) = if spell.is_helpful() {
            (seat, Target::Allies, Target::Ally)
        } else {
            (1 - seat, Target::Enemies, Target::Enemy)
        };
        if spell.group {
            return Some(Action::Cast { spell: name, target: team });
        }
        let mut conscious = (0..).zip(&view.teams[side]).filter(|(_, mage)| mage.health > 0);
        let (slot, _) = conscious.nth(self.rng.below(conscious.clone().count() as u32) as usize)?;
        Some(Action::Cast { spell: name, target: one(slot) })
    }
}

export_bot!(Random);
