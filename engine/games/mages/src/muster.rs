//! Turns what a bot declares into a team that keeps to the rules.

use fuelpit_core::text::{quoted, suggestion};
use fuelpit_core::{Events, Seat};

use crate::{Action, Book, Event, Mage, MageId, Name, Recruit, Stages, Stats};

pub(crate) struct Muster<'a> {
    pub(crate) book: &'a Book,
    pub(crate) team_size: u8,
    pub(crate) budget: u32,
    pub(crate) events: &'a mut Events<Event>,
}

impl Muster<'_> {
    pub(crate) fn team(&mut self, seat: Seat, action: &Action) -> Vec<Mage> {
        let recruits = match action {
            Action::Team(recruits) => recruits.as_slice(),
            Action::Pass | Action::Cast { .. } => &[],
        };
        if recruits.is_empty() {
            self.events.refuse(seat, "the battle, for want of mages: the reply to the first turn must be a team");
        } else if recruits.len() > self.team_size.into() {
            self.events.refuse(seat, format_args!("the mages after the first {}", self.team_size));
        }
        (0..self.team_size).zip(recruits).map(|(slot, recruit)| self.mage(MageId { seat, slot }, recruit)).collect()
    }

    fn mage(&mut self, id: MageId, recruit: &Recruit) -> Mage {
        let base = self.stats(id.seat, recruit);
        let element = self.element(id.seat, recruit);
        if recruit.spells.len() > Recruit::SPELLS {
            let name = quoted(&recruit.name);
            self.events.refuse(id.seat, format_args!("the spells of {name} after the first {}", Recruit::SPELLS));
        }
        let spells = recruit.spells.iter().copied().take(Recruit::SPELLS).collect();
        Mage { id, name: recruit.name, element, spells, base, health: base.health, stages: Stages::default() }
    }

    fn stats(&mut self, seat: Seat, recruit: &Recruit) -> Stats {
        let declared = [recruit.health, recruit.attack, recruit.defense, recruit.speed].map(u128::from);
        let (total, budget) = (declared.iter().sum::<u128>(), u128::from(self.budget));
        let [health, attack, defense, speed] = declared.map(|stat| (budget * stat / total.max(budget)) as u32);
        if total > budget {
            let (name, scaled) = (quoted(&recruit.name), format!("{health}/{attack}/{defense}/{speed}"));
            self.events.refuse(seat, format_args!("the points of {name} beyond {budget}; its stats are now {scaled}"));
        }
        Stats { health, attack, defense, speed }
    }

    fn element(&mut self, seat: Seat, recruit: &Recruit) -> Name {
        if self.book.mage_elements().any(|element| element.name == recruit.element) {
            return recruit.element;
        }
        let fallback = self.book.fallback_element();
        let (element, name) = (quoted(&recruit.element), quoted(&recruit.name));
        let hint = suggestion(&recruit.element, self.book.mage_elements().map(|element| &*element.name));
        self.events.refuse(seat, format_args!("the element {element} of {name}, who is now {fallback}{hint}"));
        fallback
    }
}
