//! The spell book and the element chart, which are data.

mod read;
mod xml;

use std::sync::{Arc, LazyLock};

use fuelpit_core::SettingsError;
use fuelpit_core::settings::{Content, Source};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Attack, Mage, Name, Stat};

const KEY: &str = "spells";
pub(crate) const CLASSIC: &str = "classic";

/// The elements and spells of a match. An organiser may change them all, so take them from here.
///
/// Every list is in order of name, so the order of a file makes no difference to a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Book {
    elements: Vec<Element>,
    spells: Vec<Spell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Element {
    pub name: Name,
    /// Whether a mage may have it. Normal is only for spells.
    pub for_mages: bool,
    /// Its spells do double damage to mages of these elements.
    pub strong: Vec<Name>,
    /// Its spells do half damage to mages of these elements.
    pub weak: Vec<Name>,
    /// Mages of these elements can cast its spells, as well as its own.
    pub compatible: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spell {
    pub name: Name,
    pub element: Name,
    /// A group spell strikes every mage of a team, and cannot be aimed at one.
    pub group: bool,
    /// Applied in order to each target.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Attack(Attack),
    /// Restores this much health. It never misses.
    Heal(u32),
    /// Raises or lowers a stage. It never misses.
    Stage {
        stat: Stat,
        change: i8,
    },
}

/// What the element chart does to the damage of a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effectiveness {
    Half,
    Normal,
    Double,
}

impl Book {
    pub(crate) fn load(source: &Source) -> Result<Arc<Self>, SettingsError> {
        static BUILT_IN: LazyLock<Arc<Book>> =
            LazyLock::new(|| Arc::new(read::book(include_str!("classic.xml")).expect("the built-in book is valid")));
        source.read(KEY, &[CLASSIC], |content| match content {
            Content::BuiltIn(_) => Ok(Arc::clone(&BUILT_IN)),
            Content::Text(text) => read::book(text).map(Arc::new),
        })
    }

    /// Every element, whether for mages or not.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// The elements that a mage may have. There is at least one.
    pub fn mage_elements(&self) -> impl Iterator<Item = &Element> + Clone {
        self.elements.iter().filter(|element| element.for_mages)
    }

    /// Every spell. There is at least one.
    pub fn spells(&self) -> &[Spell] {
        &self.spells
    }

    /// The spell of exactly this name.
    pub fn spell(&self, name: impl Into<Name>) -> Option<&Spell> {
        let name = name.into();
        self.spells.binary_search_by(|spell| spell.name.cmp(&name)).ok().map(|index| &self.spells[index])
    }

    /// The spells that a mage of this element can cast. An edited book may have none.
    pub fn spells_for(&self, element: Name) -> impl Iterator<Item = &Spell> + Clone {
        let schools: Vec<Name> =
            self.elements.iter().filter(|school| school.admits(element)).map(|school| school.name).collect();
        self.spells.iter().filter(move |spell| schools.contains(&spell.element))
    }

    /// Those of a mage's own spells that are in the book and that it can cast.
    pub fn spells_of(&self, mage: &Mage) -> Vec<&Spell> {
        let in_book = mage.spells.iter().filter_map(|&name| self.spell(name));
        in_book.filter(|spell| self.can_cast(mage.element, spell)).collect()
    }

    /// What the chart says about a spell of one element against a mage of another.
    pub fn effectiveness(&self, spell: Name, target: Name) -> Effectiveness {
        match self.element(spell) {
            Some(element) if element.strong.contains(&target) => Effectiveness::Double,
            Some(element) if element.weak.contains(&target) => Effectiveness::Half,
            _ => Effectiveness::Normal,
        }
    }

    /// The health that a spell takes from one target on average, with misses and criticals counted.
    ///
    /// It is exact for a spell with one effect. With more, each attack is reckoned against the target as it is now.
    pub fn expected_damage(&self, spell: &Spell, caster: &Mage, target: &Mage) -> f64 {
        let effectiveness = self.effectiveness(spell.element, target.element);
        let lost = |damage: u32| f64::from(damage.min(target.health));
        let expected = |attack: &Attack| {
            let ordinary = lost(attack.damage(caster, target, effectiveness));
            let critical = lost(attack.critical_damage(caster, target, effectiveness));
            attack.hit_chance(caster, target) * (ordinary + attack.critical_chance() * (critical - ordinary))
        };
        spell.attacks().map(expected).sum::<f64>().min(target.health.into())
    }

    pub(crate) fn can_cast(&self, element: Name, spell: &Spell) -> bool {
        element == spell.element || self.element(spell.element).is_some_and(|school| school.admits(element))
    }

    /// What a mage with an invalid element becomes: Ice, or in a book without it, the first element for mages.
    pub(crate) fn fallback_element(&self) -> Name {
        let preferred = self.mage_elements().min_by_key(|element| element.name != "Ice");
        preferred.expect("a book has an element for mages").name
    }

    fn element(&self, name: Name) -> Option<&Element> {
        self.elements.iter().find(|element| element.name == name)
    }
}

impl Element {
    fn admits(&self, caster: Name) -> bool {
        self.name == caster || self.compatible.contains(&caster)
    }
}

impl Spell {
    /// Those of its effects that deal damage.
    pub fn attacks(&self) -> impl Iterator<Item = &Attack> + Clone {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Attack(attack) => Some(attack),
            _ => None,
        })
    }

    /// Whether it only heals and raises stages, and so is meant for allies.
    pub fn is_helpful(&self) -> bool {
        self.effects.iter().all(|effect| matches!(effect, Effect::Heal(_) | Effect::Stage { change: 0.., .. }))
    }
}
