//! The expected values are from the rules, and from runs of the original game.

mod battles;
mod books;
mod casts;
mod formulas;
mod parser;
mod protocol;

use std::sync::Arc;

use fuelpit_core::settings::Source;
use fuelpit_core::{Events, Seat, SettingsError};

use crate::battle::{Battle, Rolls};
use crate::{Action, Book, Event, Mage, MageId, Name, Settings, Stages, Stats, Target};

const CLASSIC_XML: &str = include_str!("../book/classic.xml");
const CASTER: MageId = MageId { seat: Seat(0), slot: 0 };
const TARGET: MageId = MageId { seat: Seat(1), slot: 0 };

impl<F: FnMut(u32) -> u32> Rolls for F {
    fn below(&mut self, bound: u32) -> u32 {
        self(bound)
    }
}

fn classic() -> Arc<Book> {
    Book::load(&Settings::default().spells).unwrap()
}

fn read(text: &str) -> Result<Arc<Book>, SettingsError> {
    Book::load(&Source(text.into()))
}

fn mage(element: &str, [health, attack, defense, speed]: [u32; 4], spells: &[&str]) -> Mage {
    Mage {
        id: CASTER,
        name: element.into(),
        element: element.into(),
        spells: spells.iter().map(|&spell| Name::from(spell)).collect(),
        base: Stats { health, attack, defense, speed },
        health,
        stages: Stages::default(),
    }
}

fn battle(mut teams: [Vec<Mage>; 2]) -> Battle {
    for (team, seat) in teams.iter_mut().zip(0..) {
        team.iter_mut().zip(0..).for_each(|(mage, slot)| mage.id = MageId { seat: Seat(seat), slot });
    }
    let mut battle = Battle::new(10);
    battle.begin(teams);
    battle
}

fn cast(spell: &str, target: Target) -> Action {
    Action::Cast { spell: spell.into(), target }
}

/// Has [`CASTER`] move out of turn, and checks that it draws exactly these rolls.
fn play(battle: &mut Battle, book: &Book, action: &Action, rolls: &[u32]) -> Events<Event> {
    let (mut rolls, mut events) = (rolls.iter(), Events::recording());
    battle.queue = vec![CASTER];
    battle.play(action, book, &mut |_| *rolls.next().expect("no more rolls are due"), &mut events);
    assert_eq!(rolls.len(), 0, "every roll is drawn");
    events
}

fn healths(team: &[Mage]) -> Vec<u32> {
    team.iter().map(|mage| mage.health).collect()
}
