//! The team: a spread of elements, each mage with one spell for each job.

use fuelpit_sdk::Rng;
use fuelpit_sdk::mages::{Book, Briefing, Effect, Name, Recruit, Spell, Stat};

/// By seat, so that two champions can be told apart.
const NAMES: [[&str; 10]; 2] = [
    ["Ysolde", "Orrin", "Vesper", "Calder", "Maeve", "Thorne", "Liora", "Bram", "Sable", "Quill"],
    ["Nyssa", "Fenn", "Isra", "Corvin", "Elowen", "Darrow", "Petra", "Hale", "Wren", "Alaric"],
];

/// Attack, defense and speed, in percent of the budget. The rest is health.
///
/// Speed both moves first and dodges. No build beats every other, but this one beats most of the round-numbered ones.
const BUILD: [u64; 3] = [22, 20, 31];

pub(crate) fn team(briefing: &Briefing, rng: &mut Rng) -> Vec<Recruit> {
    let elements = elements(&briefing.book, rng).into_iter().cycle().take(briefing.team_size.into());
    let names = NAMES[briefing.seat.index()];
    let names = names.into_iter().cycle().skip(rng.below(names.len() as u32) as usize);
    let budget = u64::from(briefing.budget);
    let [attack, defense, speed] = BUILD.map(|percent| budget * percent / 100);
    let recruit = |(element, name): (Name, &str)| {
        let (health, spells) = (budget - attack - defense - speed, spells(&briefing.book, element));
        Recruit { name: name.into(), element, health, attack, defense, speed, spells }
    };
    elements.zip(names).map(recruit).collect()
}

/// Those that can attack, if any can, in a random order.
fn elements(book: &Book, rng: &mut Rng) -> Vec<Name> {
    let mut elements: Vec<Name> = book.mage_elements().map(|element| element.name).collect();
    let is_armed = |&element: &Name| book.spells_for(element).any(|spell| force(spell) > 0.0);
    if elements.iter().any(is_armed) {
        elements.retain(is_armed);
    }
    elements.sort_by_cached_key(|_| rng.next_u32());
    elements
}

fn spells(book: &Book, element: Name) -> Vec<Name> {
    let only = |wanted: bool, merit: f64| if wanted { merit } else { 0.0 };
    let jobs: [&dyn Fn(&Spell) -> f64; 5] = [
        &|spell| only(!spell.group, force(spell)),
        &|spell| only(spell.group, force(spell)),
        // For the enemies who resist the mage's own element.
        &|spell| only(spell.element != element, force(spell)),
        &support,
        &force,
    ];
    let mut chosen = Vec::new();
    for merit in jobs.into_iter().cycle().take(jobs.len() * Recruit::SPELLS) {
        let left = book.spells_for(element).filter(|spell| !chosen.contains(&spell.name) && merit(spell) > 0.0);
        chosen.extend(left.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|spell| spell.name));
    }
    chosen.truncate(Recruit::SPELLS);
    chosen
}

/// Roughly what a spell's attacks are worth.
fn force(spell: &Spell) -> f64 {
    let worth = spell.attacks().map(|attack| {
        let accuracy = f64::from(attack.accuracy.min(100) + 1) / 101.0;
        let rebound = f64::from(attack.rebound.unwrap_or(0));
        f64::from(attack.power + 1) * accuracy * (1.0 + attack.critical_chance()) / (1.0 + rebound / 200.0)
    });
    worth.sum()
}

/// Roughly what a spell's other effects are worth.
fn support(spell: &Spell) -> f64 {
    let worth = spell.effects.iter().map(|effect| match *effect {
        Effect::Attack(_) => 0.0,
        Effect::Heal(amount) => f64::from(amount),
        // A lead in speed both dodges and moves first.
        Effect::Stage { stat: Stat::Speed, change: change @ 0.. } => 9.0 * f64::from(change),
        Effect::Stage { change: change @ 0.., .. } => 8.0 * f64::from(change),
        Effect::Stage { change, .. } => -7.0 * f64::from(change),
    });
    worth.sum::<f64>() * if spell.group { 3.0 } else { 1.0 }
}
