//! The team that a person is about to declare.

use std::cmp::Reverse;

use fuelpit_core::Game;
use fuelpit_mages::{Book, Mages, Name, Recruit, Spell};

use super::summary;
use crate::live::{Form, Seated, button};
use crate::painters::mages::words::tidy;

const NAMES: [&str; 10] = ["Alder", "Briar", "Cinder", "Dune", "Echo", "Fable", "Gale", "Hazel", "Indigo", "Juniper"];
const NO_SPELL: u32 = u32::MAX;

pub(super) struct Draft {
    pub(super) team: Vec<Recruit>,
    budget: u32,
    /// The mage that the form shows.
    slot: usize,
}

impl Draft {
    /// One mage of each element, with its best spells. The book may be the organiser's own.
    pub(super) fn new(at: &Seated<Mages>) -> Self {
        let briefing = at.game.briefing(at.seat, &Mages::FUEL);
        let (book, budget) = (&briefing.book, briefing.budget);
        let [attack, defense, speed] = [30, 15, 20].map(|percent| u64::from(budget) * percent / 100);
        let health = u64::from(budget) - attack - defense - speed;
        let recruit = |(name, element): (&str, Name)| Recruit {
            name: name.into(),
            element,
            health,
            attack,
            defense,
            speed,
            spells: best_spells(book, element),
        };
        // The two sides start at opposite ends of the names.
        let names = (0..NAMES.len()).map(|slot| NAMES[(slot + at.seat.index() * NAMES.len() / 2) % NAMES.len()]);
        let elements = book.mage_elements().map(|element| element.name).cycle();
        Self { team: names.zip(elements).take(briefing.team_size.into()).map(recruit).collect(), budget, slot: 0 }
    }

    /// Returns whether the person has declared the team.
    pub(super) fn fill(&mut self, form: &mut Form, book: &Book) -> bool {
        form.group("Your team");
        let is_declared = form.button(button("Fight with this team").main(true).barred(self.flaw()));
        let members = self.team.iter().map(|mage| format!("{} ({})", mage.name, tidy(&mage.element)));
        form.note(Vec::from_iter(members).join(", "));

        form.group("Change a mage");
        let names = (0..).zip(self.team.iter().map(|mage| mage.name.to_string())).collect();
        if let Some(slot) = form.list("Mage", self.slot as u32, names) {
            self.slot = slot as usize;
        }
        let mage = &mut self.team[self.slot];
        let elements: Vec<Name> = book.mage_elements().map(|element| element.name).collect();
        let current = elements.iter().position(|&element| element == mage.element).unwrap_or(0);
        let options = (0..).zip(elements.iter().map(|element| tidy(element))).collect();
        if let Some(chosen) = form.list("Element", current as u32, options) {
            mage.element = elements[chosen as usize];
            mage.spells = best_spells(book, mage.element);
        }
        let Recruit { health, attack, defense, speed, .. } = mage;
        for (label, stat) in [("Health", health), ("Attack", attack), ("Defense", defense), ("Speed", speed)] {
            if let Some(points) = form.number(label, *stat as u32, 0..=self.budget) {
                *stat = points.into();
            }
        }
        form.note(format!("{} of {} points are spent.", points(mage), self.budget));
        choose_spells(form, book, mage);
        is_declared
    }

    /// The rules would scale down or field such a mage without asking.
    fn flaw(&self) -> Option<String> {
        self.team.iter().find_map(|mage| match points(mage).saturating_sub(self.budget.into()) {
            0 => (mage.health == 0).then(|| format!("{} has no health.", mage.name)),
            excess => Some(format!("{} is {excess} over the budget of {} points.", mage.name, self.budget)),
        })
    }
}

fn points(mage: &Recruit) -> u64 {
    mage.health + mage.attack + mage.defense + mage.speed
}

fn choose_spells(form: &mut Form, book: &Book, mage: &mut Recruit) {
    let castable: Vec<&Spell> = book.spells_for(mage.element).collect();
    for index in 0..mage.spells.len() {
        let current = castable.iter().position(|spell| spell.name == mage.spells[index]);
        let options = (0..).zip(castable.iter().map(|spell| format!("{}: {}", tidy(&spell.name), summary(spell))));
        let label = format!("Spell {}", index + 1);
        if let Some(chosen) = form.list(&label, current.map_or(NO_SPELL, |at| at as u32), options.collect()) {
            mage.spells[index] = castable[chosen as usize].name;
        }
    }
}

/// The strongest of each kind first: a plain attack, a group attack, one of another element, and a help.
fn best_spells(book: &Book, element: Name) -> Vec<Name> {
    let mut rest: Vec<&Spell> = book.spells_for(element).collect();
    let worth = |spell: &Spell| -> u32 {
        spell.attacks().map(|attack| attack.power * 100 / (100 + 2 * attack.rebound.unwrap_or(0))).sum()
    };
    let kinds: [&dyn Fn(&Spell) -> bool; Recruit::SPELLS] =
        [&|spell| !spell.group, &|spell| spell.group, &|spell| spell.element != element, &Spell::is_helpful];
    let take_best = |is_of_kind: &dyn Fn(&Spell) -> bool| {
        let best = (0..rest.len()).min_by_key(|&index| Reverse((is_of_kind(rest[index]), worth(rest[index]))))?;
        Some(rest.remove(best).name)
    };
    kinds.into_iter().filter_map(take_best).collect()
}
