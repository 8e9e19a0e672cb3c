//! What is in the built-in book, and how others play.

use fuelpit_core::conformance::original_file;
use fuelpit_core::{Game, Seed, StateHash};

use super::*;
use crate::{Attack, Effect, Effectiveness, Mages, Recruit, Stat};

const ELEMENTS: [&str; 5] = ["Fire", "Ice", "Water", "Thunder", "Earth"];

#[test]
fn the_classic_chart_is_that_of_the_rules() {
    let (book, [h, n, d]) = (classic(), [Effectiveness::Half, Effectiveness::Normal, Effectiveness::Double]);
    let row = |spell: &str| ELEMENTS.map(|target| book.effectiveness(spell.into(), target.into()));
    assert_eq!(
        ELEMENTS.map(row),
        [[h, d, h, d, h], [h, h, d, h, d], [d, h, h, h, d], [h, d, d, h, h], [d, h, h, d, h]]
    );
    assert_eq!(row("Normal"), [n; 5]);
}

#[test]
fn the_classic_book_has_the_41_spells_of_the_rules() {
    let book = classic();
    let mut count = 0;
    let mut check = |name: &str, element: &str, group, effect| {
        let spell = book.spell(name).expect(name);
        assert_eq!((&*spell.element, spell.group, &spell.effects[..]), (element, group, &[effect][..]), "{name}");
        count += 1;
    };
    let attack = |power, critical| Attack { power, accuracy: 100, critical, rebound: None, leech: None };
    for (group, power, critical, names) in [
        (false, 40, 10, ["Fireball", "Chill Strike", "Power Swirl", "Jolt", "Stalactite Drop"]),
        (false, 50, 8, ["Lava Storm", "Ice Breaker", "Water Jet", "Lightning Bolt", "Rock Smash"]),
        (false, 60, 6, ["Drop Mixtape", "Frostbite", "Sting of Neptune", "Lightning Blade", "Bassault"]),
        (true, 20, 2, ["Flame Wave", "Glacier", "Riptide", "Thunder Storm", "Landslide"]),
        (true, 15, 4, ["Blazing Salvo", "Blizzard", "Tidal Wave", "Revenge of Tesla", "Earthquake"]),
        (false, 90, 4, ["Backdraft", "Frost Storm", "Monsoon", "Voltage Slam", "Fracture"]),
    ] {
        for (name, element) in names.into_iter().zip(ELEMENTS) {
            let rebound = (power == 90 && name != "Fracture").then_some(50);
            check(name, element, group, Effect::Attack(Attack { rebound, ..attack(power, critical) }));
        }
    }
    for (name, element, stat, change) in [
        ("Solar Blaze", "Fire", Stat::Attack, 1),
        ("Unmake", "Fire", Stat::Attack, -1),
        ("Ice Wall", "Ice", Stat::Defense, 1),
        ("Ice Cage", "Ice", Stat::Speed, -1),
        ("Charge", "Thunder", Stat::Speed, 1),
        ("Shattering Bolt", "Thunder", Stat::Defense, -1),
        ("Granite Armour", "Earth", Stat::Defense, 1),
        ("Quicksand", "Earth", Stat::Speed, -1),
    ] {
        check(name, element, false, Effect::Stage { stat, change });
    }
    check("Absorb", "Water", false, Effect::Attack(Attack { leech: Some(50), ..attack(30, 0) }));
    check("Healing Wave", "Water", false, Effect::Heal(20));
    check("Kinetic Blast", "Normal", false, Effect::Attack(attack(50, 8)));
    assert_eq!([count, book.spells().len()], [41, 41]);
    assert_eq!(ELEMENTS.map(|element| book.spells_for(element.into()).count()), [9; 5]);
}

/// Plays a whole game in which the mages cycle through the book, and returns its last hash.
pub(super) fn play_through(settings: &Settings) -> StateHash {
    let mut game = Mages::new(settings, 2, Seed(7)).unwrap();
    let book = game.book().clone();
    let recruit = |(index, element): (usize, Name)| {
        let spells = book.spells_for(element).skip(index % 3).map(|spell| spell.name).collect();
        let defense = index as u64 % 2 * 1000;
        Recruit { name: element, element, health: 1000, attack: 9000 - 8 * defense, defense, speed: 10, spells }
    };
    let elements = Vec::from_iter(book.mage_elements().map(|element| element.name));
    let team = Action::Team(elements.into_iter().cycle().take(10).enumerate().map(recruit).collect());
    game.step(&[team.clone(), team], &mut Events::recording());
    while let Some(&MageId { seat, slot }) = game.queue().first() {
        let spells = &game.teams()[seat.index()][usize::from(slot)].spells;
        let spell = spells.iter().cycle().nth(game.round() as usize);
        game.step(&[spell.map_or(Action::Pass, |spell| cast(spell, Target::Enemies))], &mut Events::recording());
    }
    assert!(game.outcome().is_some());
    StateHash::of(&game)
}

#[test]
fn the_originals_file_is_the_classic_book() {
    let Some(text) = original_file("mages/magic.xml") else { return };
    assert_eq!(read(&text), Ok(classic()));
    assert_eq!(
        play_through(&Settings { spells: Source(text), ..Settings::default() }),
        play_through(&Settings::default())
    );
}

#[test]
fn a_sixth_element_can_be_declared_briefed_and_cast() {
    let shadow = r#"<element name="Shadow"><strong><element>Fire</element></strong></element></elements>"#;
    let eclipse = r#"<spell name="Eclipse" type="group"><element>Shadow</element>
        <effect type="stat_reduce" stat="defense" power="2"/>
        <effect type="attack" power="50" accuracy="100" critical_hit_prob="0"/></spell></spells>"#;
    let spells = Source(CLASSIC_XML.replace("</elements>", shadow).replace("</spells>", eclipse));
    let mut game = Mages::new(&Settings { spells, ..Settings::default() }, 2, Seed(0)).unwrap();
    let book = game.briefing(Seat(0), &Mages::FUEL).book;
    assert_eq!(book.mage_elements().count(), 6);
    assert_eq!(Vec::from_iter(book.spells_for("Shadow".into()).map(|spell| &*spell.name)), ["Eclipse"]);

    let recruit = |element: &str| {
        let (name, spells) = (element.into(), vec!["Eclipse".into()]);
        Recruit { name, element: name, health: 50, attack: 25, defense: 20, speed: 5, spells }
    };
    let teams = [vec![recruit("Shadow")], vec![recruit("Fire"), recruit("Ice")]];
    game.step(&teams.map(Action::Team), &mut Events::recording());
    game.step(&[cast("Eclipse", Target::Enemies)], &mut Events::recording());
    // Defense falls to 10 first, so the damage is 2 * 25 * 50 / 10 / 25 + 2, and double that against Fire.
    assert_eq!(healths(&game.teams()[1]), [26, 38]);
}

#[test]
fn without_ice_an_invalid_element_becomes_the_first_for_mages() {
    assert_eq!(read(&CLASSIC_XML.replace("Ice", "Snow")).unwrap().fallback_element(), "Earth");
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let effect = r#"type="rebound_attack" power="1000" accuracy="1000" critical_hit_prob="1000" rebound="1000""#;
    let book = read(&format!(
        r#"<magic><elements><element name="A"><strong><element>A</element></strong></element></elements>
        <spells><spell name="B" type="single"><element>A</element><effect {effect}/></spell></spells></magic>"#
    ));
    let (book, mut mage) = (book.unwrap(), mage("A", [0, 10_000, 0, 10_000], &[]));
    mage.stages = Stages { attack: 6, defense: -6, speed: 6 };
    let attack = book.spells()[0].attacks().next().unwrap();
    assert_eq!(attack.critical_damage(&mage, &mage, Effectiveness::Double), 4 * 3_200_002);
    assert_eq!(attack.rebound_damage(&mage, Effectiveness::Double), 20 * 3_200_002);
    assert_eq!([attack.hit_chance(&mage, &mage), attack.critical_chance()], [1.0, 1.0]);
}
