//! Mages by hand: declare a team, and then for each mage choose a spell and its target.

mod draft;
#[cfg(test)]
mod tests;

use fuelpit_mages::{Action, Effect, Event, Mage, Mages, Name, Spell, Target};

use self::draft::Draft;
use super::Scene;
use super::act::find;
use super::layout::{PLATE, Place};
use super::words::{self, tidy};
use crate::canvas::{Color, Pen, Point, Rect};
use crate::live::{Controls, Form, Seated, button};

const GOLD: Color = Color::hex(0xffd166);

#[derive(Default)]
pub(crate) struct MagesControls {
    draft: Option<Draft>,
    /// Until one is chosen, the caster's first.
    spell: Option<Name>,
    decided: Option<Action>,
}

/// The move that a person is about to make.
struct Casting<'a> {
    caster: &'a Mage,
    spell: &'a Spell,
    /// The team that the spell is meant for.
    team: &'a [Mage],
}

impl Controls<Mages> for MagesControls {
    const HINT: &str = "Each mage moves once a round, fastest first. Choose a spell, then click a marked mage.";

    fn turns_per_second(&self) -> Option<f64> {
        Some(0.8)
    }

    fn observe(&mut self, _at: &Seated<Mages>, _events: &[Event]) -> Vec<String> {
        (self.spell, self.decided) = (None, None);
        Vec::new()
    }

    fn form(&mut self, form: &mut Form, at: &Seated<Mages>) {
        if !at.is_due {
            return;
        }
        if let Some(caster) = caster(at) {
            return self.offer_spells(form, at, caster);
        }
        form.prompt = "A team is ready for you. Fight with it, or change it first.".into();
        let draft = self.draft.get_or_insert_with(|| Draft::new(at));
        if draft.fill(form, at.game.book()) {
            self.decided = Some(Action::Team(draft.team.clone()));
        }
    }

    fn click(&mut self, at: &Seated<Mages>, point: Point) -> Result<(), String> {
        let mut mages = at.game.teams().iter().flatten();
        let Some(mage) = mages.rfind(|mage| Place::of(at.game, mage.id).covers(point)) else { return Ok(()) };
        caster(at).ok_or("It is not your move.")?;
        self.decided = Some(self.casting(at).ok_or("This mage has no spell that it can cast.")?.aim(mage)?);
        Ok(())
    }

    fn mark(&self, pen: &Pen, _scene: &Scene, at: &Seated<Mages>, pixel: f64) {
        let frame = |mage: &Mage, color: Color| {
            let place = Place::of(at.game, mage.id);
            pen.rect(Rect::around(place.plate, PLATE * place.scale)).stroke(color, 2.5 * pixel);
            place
        };
        let Some(casting) = self.casting(at) else { return };
        for mage in casting.targets() {
            let place = frame(mage, Color::WHITE);
            pen.circle(place.chest(), 7.0 * place.scale).stroke(Color::WHITE.alpha(0.8), 1.5 * pixel);
        }
        let place = frame(casting.caster, GOLD);
        let arrow = pen.polygon([place.at(-2.5, 26.5), place.at(2.5, 26.5), place.at(0.0, 23.0)]);
        arrow.stroke(Color::NIGHT, 3.0 * pixel).fill(GOLD);
    }

    fn decide(&mut self, _at: &Seated<Mages>) -> Result<Option<Action>, String> {
        Ok(self.decided.take())
    }
}

impl MagesControls {
    fn casting<'a>(&self, at: &Seated<'a, Mages>) -> Option<Casting<'a>> {
        let caster = caster(at)?;
        let spells = at.game.book().spells_of(caster);
        let spell = *spells.iter().find(|spell| Some(spell.name) == self.spell).or(spells.first())?;
        let side = if spell.is_helpful() { at.seat.index() } else { 1 - at.seat.index() };
        Some(Casting { caster, spell, team: &at.game.teams()[side] })
    }

    fn offer_spells(&mut self, form: &mut Form, at: &Seated<Mages>, caster: &Mage) {
        let book = at.game.book();
        form.prompt = format!("Round {}: it is {}'s move.", at.game.round(), words::name(caster));
        if let Some(casting) = self.casting(at) {
            form.group("Spell");
            let spells = book.spells_of(caster);
            // A team may list a spell twice.
            for (_, spell) in spells.iter().enumerate().filter(|&(index, spell)| !spells[..index].contains(spell)) {
                let is_chosen = spell.name == casting.spell.name;
                if form.button(button(tidy(&spell.name)).note(summary(spell)).pressed(is_chosen)) {
                    self.spell = Some(spell.name);
                }
            }
            form.group("Target");
            self.offer_targets(form, at, &casting);
        } else {
            form.group("No spell that it can cast");
        }
        if form.button(button("Pass")) {
            self.decided = Some(Action::Pass);
        }
    }

    fn offer_targets(&mut self, form: &mut Form, at: &Seated<Mages>, casting: &Casting) {
        let Casting { caster, spell, .. } = *casting;
        let damage = |mage: &Mage| at.game.book().expected_damage(spell, caster, mage);
        let about =
            |damage: f64| if damage > 0.0 { format!("about {} damage", damage.round() as u32) } else { "".into() };
        for mage in casting.targets().take(if spell.group { 1 } else { usize::MAX }) {
            let offer = if spell.group {
                button("The whole team").note(about(casting.targets().map(damage).sum()))
            } else {
                let note = format!("{} health\n{}", mage.health, about(damage(mage)));
                button(format!("{}. {}", mage.id.slot + 1, words::name(mage))).note(note)
            };
            if form.button(offer) {
                self.decided = casting.aim(mage).ok();
            }
        }
    }
}

impl Casting<'_> {
    fn targets(&self) -> impl Iterator<Item = &Mage> {
        self.team.iter().filter(|mage| mage.is_conscious())
    }

    /// The rules allow any target, but a person who picks such a one has missed.
    fn aim(&self, mage: &Mage) -> Result<Action, String> {
        let (is_ally, spell) = (mage.id.seat == self.caster.id.seat, self.spell.name);
        if is_ally != self.spell.is_helpful() {
            return Err(format!(
                "{} is meant for {}.",
                tidy(&spell),
                if is_ally { "an enemy" } else { "your own team" }
            ));
        }
        let target = match (self.spell.group, is_ally) {
            (true, true) => Target::Allies,
            (true, false) => Target::Enemies,
            _ if !mage.is_conscious() => return Err(format!("{} has already fainted.", words::name(mage))),
            (false, true) => Target::Ally(mage.id.slot),
            (false, false) => Target::Enemy(mage.id.slot),
        };
        Ok(Action::Cast { spell, target })
    }
}

/// The person's mage whose move is due.
fn caster<'a>(at: &Seated<'a, Mages>) -> Option<&'a Mage> {
    find(at.game, *at.game.queue().first().filter(|_| at.is_due)?)
}

fn summary(spell: &Spell) -> String {
    let effect = |effect: &Effect| match *effect {
        Effect::Attack(attack) => {
            let rebound = if attack.rebound.is_some() { ", rebounds" } else { "" };
            format!("power {}{rebound}{}", attack.power, if attack.leech.is_some() { ", leeches" } else { "" })
        }
        Effect::Heal(health) => format!("heals {health}"),
        Effect::Stage { stat, change } => format!("{stat} {change:+}"),
    };
    let parts = spell.effects.iter().map(effect).chain(spell.group.then(|| "on all".into()));
    Vec::from_iter(parts).join(", ")
}
