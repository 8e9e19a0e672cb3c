//! Whether a cast is legal. An illegal one loses the move and draws no roll.

use fuelpit_core::text::{quoted, suggestion};
use fuelpit_core::{Events, Seat};

use super::{Battle, opponent};
use crate::{Book, Event, Fumble, Mage, MageId, Name, Spell, Target};

/// A target that exists.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Team(Seat),
    Mage(MageId),
}

impl Battle {
    pub(super) fn check<'a>(
        &self,
        book: &'a Book,
        caster: MageId,
        spell: Name,
        target: Target,
    ) -> Result<(&'a Spell, Aim), Fumble> {
        let spell = book.spell(spell).ok_or(Fumble::NotInBook)?;
        if !self[caster].spells.contains(&spell.name) {
            return Err(Fumble::NotLearned);
        }
        let aim = self.aim(caster.seat, target).ok_or(Fumble::NoSuchTarget)?;
        if !book.can_cast(self[caster].element, spell) {
            return Err(Fumble::WrongElement);
        }
        if spell.group && matches!(aim, Aim::Mage(_)) {
            return Err(Fumble::GroupSpellAtOneMage);
        }
        Ok((spell, aim))
    }

    fn aim(&self, seat: Seat, target: Target) -> Option<Aim> {
        let mage =
            |seat: Seat, slot: u8| self.teams[seat.index()].get(usize::from(slot)).map(|mage| Aim::Mage(mage.id));
        match target {
            Target::Allies => Some(Aim::Team(seat)),
            Target::Enemies => Some(Aim::Team(opponent(seat))),
            Target::Ally(slot) => mage(seat, slot),
            Target::Enemy(slot) => mage(opponent(seat), slot),
        }
    }
}

pub(super) fn report(book: &Book, caster: &Mage, spell: Name, reason: Fumble, events: &mut Events<Event>) {
    events.emit(Event::Fumbled { mage: caster.id, spell, reason });
    let hint = match reason {
        Fumble::NotInBook => suggestion(&spell, book.spells().iter().map(|spell| &*spell.name)),
        _ => String::new(),
    };
    let (name, spell, reason) = (quoted(&caster.name), quoted(&spell), reason.in_words());
    events.refuse(caster.id.seat, format_args!("{name} cannot cast {spell}: {reason}{hint}"));
}
