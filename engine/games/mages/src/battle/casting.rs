//! What a legal spell does.

use fuelpit_core::Events;

use super::checks::Aim;
use super::{Battle, Rolls};
use crate::attack::SIDES;
use crate::{Attack, Book, Effect, Effectiveness, Event, MageId, Spell};

pub(super) struct Casting<'a, R> {
    pub(super) battle: &'a mut Battle,
    pub(super) book: &'a Book,
    pub(super) spell: &'a Spell,
    pub(super) caster: MageId,
    pub(super) rolls: &'a mut R,
    pub(super) events: &'a mut Events<Event>,
}

impl<R: Rolls> Casting<'_, R> {
    pub(super) fn resolve(mut self, aim: Aim) {
        match aim {
            Aim::Mage(target) => self.strike(target),
            Aim::Team(seat) => {
                let slots = self.battle.teams[seat.index()].len() as u8;
                if self.spell.group {
                    (0..slots).for_each(|slot| self.strike(MageId { seat, slot }));
                } else {
                    let slot = self.rolls.below(slots.into()) as u8;
                    self.strike(MageId { seat, slot });
                }
            }
        }
    }

    fn strike(&mut self, mage: MageId) {
        if !self.battle[mage].is_conscious() {
            self.events.emit(Event::Wasted { mage });
        }
        for effect in &self.spell.effects {
            match *effect {
                Effect::Attack(attack) => self.attack(&attack, mage),
                _ if !self.battle[mage].is_conscious() => {}
                Effect::Heal(amount) => {
                    let regained = self.battle[mage].heal(amount);
                    self.events.emit(Event::Healed { mage, regained });
                }
                Effect::Stage { stat, change } => {
                    let moved = self.battle[mage].shift(stat, change);
                    self.events.emit(Event::Shifted { mage, stat, change, moved });
                }
            }
        }
    }

    fn attack(&mut self, attack: &Attack, mage: MageId) {
        let (caster, target) = (&self.battle[self.caster], &self.battle[mage]);
        let hits = self.rolls.below(SIDES) <= attack.highest_hit(caster, target);
        let critical = hits && self.rolls.below(SIDES) < attack.critical;
        // A fainted target uses up the rolls all the same.
        if !target.is_conscious() {
            return;
        }
        if !hits {
            return self.events.emit(Event::Dodged { mage });
        }

        let effectiveness = self.effectiveness_against(mage);
        let damage = if critical {
            attack.critical_damage(caster, target, effectiveness)
        } else {
            attack.damage(caster, target, effectiveness)
        };
        let lost = self.hurt(mage, damage, |lost| Event::Hit { mage, lost, effectiveness, critical });
        self.rebound(attack);
        self.leech(attack, lost);
    }

    fn rebound(&mut self, attack: &Attack) {
        let mage = self.caster;
        if attack.rebound.is_some() && self.battle[mage].is_conscious() {
            let damage = attack.rebound_damage(&self.battle[mage], self.effectiveness_against(mage));
            self.hurt(mage, damage, |lost| Event::Rebounded { mage, lost });
        }
    }

    fn leech(&mut self, attack: &Attack, lost: u32) {
        let regained = self.battle[self.caster].heal(attack.leeched_health(lost));
        if regained > 0 {
            self.events.emit(Event::Leeched { mage: self.caster, regained });
        }
    }

    /// Takes health from a conscious mage, and returns how much.
    fn hurt(&mut self, mage: MageId, damage: u32, event: impl FnOnce(u32) -> Event) -> u32 {
        let lost = self.battle[mage].hurt(damage);
        self.events.emit(event(lost));
        if !self.battle[mage].is_conscious() {
            self.events.emit(Event::Fainted { mage });
        }
        lost
    }

    fn effectiveness_against(&self, mage: MageId) -> Effectiveness {
        self.book.effectiveness(self.spell.element, self.battle[mage].element)
    }
}
