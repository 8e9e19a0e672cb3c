//! Mages in words, for someone who has not read the rules.

use fuelpit_core::text::is_steering;
use fuelpit_core::{Seat, Seats};
use fuelpit_mages::{Effectiveness, Event, Mage, MageId, Mages, Stat, Target};

use super::act::{find, subject};
use crate::painters::{Headline, Inspection, Weight};

/// One move in two lines.
pub(super) struct Story {
    pub(super) deed: String,
    pub(super) result: String,
}

/// A bot's text, made safe and cut to length as the original game cuts it.
pub(super) fn tidy(text: &str) -> String {
    let plain: String =
        text.trim().chars().map(|character| if is_steering(character) { '\u{fffd}' } else { character }).collect();
    if plain.chars().count() > 20 { plain.chars().take(17).chain("...".chars()).collect() } else { plain }
}

pub(super) fn name(mage: &Mage) -> String {
    Some(tidy(&mage.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Mage {}", mage.id.slot + 1))
}

fn name_in(game: &Mages, mage: MageId) -> String {
    find(game, mage).map(name).unwrap_or_default()
}

pub(super) fn abbreviation(stat: Stat) -> &'static str {
    match stat {
        Stat::Attack => "ATK",
        Stat::Defense => "DEF",
        Stat::Speed => "SPD",
    }
}

pub(super) fn story(game: &Mages, events: &[Event]) -> Story {
    let who = |mage| name_in(game, mage);
    let (deed, result) = match *events {
        [Event::Passed { mage }] => (format!("{} does nothing", who(mage)), "The move is lost.".to_owned()),
        [Event::Fumbled { mage, spell, reason }] => (
            format!("{} cannot cast \"{}\"", who(mage), tidy(&spell)),
            format!("The move is lost: {}.", reason.in_words()),
        ),
        [Event::Cast { mage, spell, target }, ref effects @ ..] => {
            let group = game.book().spell(spell).is_some_and(|spell| spell.group);
            let whom = match (target, effects.first().and_then(subject)) {
                (Target::Enemies, _) if group => "all enemies".to_owned(),
                (Target::Allies, _) if group => "their own team".to_owned(),
                (_, Some(target)) if target != mage => introduce(game, mage, target),
                _ => "themselves".to_owned(),
            };
            let result = if group { summary(game, effects) } else { blow_by_blow(game, effects) };
            (format!("{} casts {spell} on {whom}", who(mage)), result)
        }
        [Event::Mustered] if game.queue().is_empty() => {
            ("There is no battle".to_owned(), "A team has no mage who can fight.".to_owned())
        }
        [Event::Mustered] => {
            ("The teams enter the arena".to_owned(), "Each mage moves once a round, fastest first.".to_owned())
        }
        // Somebody has joined a live game, and was told of no move.
        _ if game.round() > 0 => ("The battle goes on".to_owned(), String::new()),
        _ => ("Both sides are choosing their mages".to_owned(), "Neither can see the other's team.".to_owned()),
    };
    Story { deed, result }
}

/// Says which side a target is on, if that would surprise or the name does not tell.
fn introduce(game: &Mages, caster: MageId, target: MageId) -> String {
    let called = name_in(game, target);
    if target.seat == caster.seat {
        format!("their ally {called}")
    } else if game.teams()[caster.seat.index()].iter().any(|ally| name(ally) == called) {
        format!("the enemy {called}")
    } else {
        called
    }
}

fn blow_by_blow(game: &Mages, effects: &[Event]) -> String {
    let sentence = |event: &Event| {
        let who = name_in(game, subject(event)?);
        Some(match *event {
            Event::Wasted { .. } => format!("{who} has already fainted."),
            Event::Dodged { .. } => format!("{who} dodges."),
            Event::Hit { mage, lost, effectiveness, critical } => {
                let (opening, element) = (if critical { "Critical hit! " } else { "" }, find(game, mage)?.element);
                match effectiveness {
                    Effectiveness::Double => format!("{opening}{lost} damage, doubled against {element}."),
                    Effectiveness::Normal => format!("{opening}{lost} damage."),
                    Effectiveness::Half => format!("{opening}{lost} damage, halved against {element}."),
                }
            }
            Event::Rebounded { lost, .. } => format!("The rebound costs {who} {lost}."),
            Event::Healed { regained: 0, .. } => format!("{who} is already at full health."),
            Event::Healed { regained, .. } | Event::Leeched { regained, .. } => {
                format!("{who} regains {regained} health.")
            }
            Event::Shifted { stat, change, moved, .. } => match (moved, change < 0) {
                (1.., _) => format!("{who}'s {stat} rises."),
                (..=-1, _) => format!("{who}'s {stat} falls."),
                (0, true) => format!("{who}'s {stat} goes no lower."),
                (0, false) => format!("{who}'s {stat} goes no higher."),
            },
            Event::Fainted { .. } => format!("{who} faints!"),
            Event::Mustered | Event::Passed { .. } | Event::Fumbled { .. } | Event::Cast { .. } => return None,
        })
    };
    effects.iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

/// A group spell does too much to tell mage by mage.
fn summary(game: &Mages, effects: &[Event]) -> String {
    let [mut damage, mut criticals, mut misses, mut healed, mut rebound] = [0; 5];
    let (mut shifts, mut fainted) = (Vec::new(), Vec::new());
    for event in effects {
        match *event {
            Event::Hit { lost, critical, .. } => (damage, criticals) = (damage + lost, criticals + u32::from(critical)),
            Event::Dodged { .. } => misses += 1,
            Event::Healed { regained, .. } | Event::Leeched { regained, .. } => healed += regained,
            Event::Rebounded { lost, .. } => rebound += lost,
            Event::Shifted { stat, moved: 1.., .. } => shifts.push(format!("Their {stat} rises.")),
            Event::Shifted { stat, moved: ..=-1, .. } => shifts.push(format!("Their {stat} falls.")),
            Event::Fainted { mage } => fainted.push(name_in(game, mage)),
            _ => {}
        }
    }
    shifts.sort();
    shifts.dedup();
    let totals = [
        (damage, format!("{damage} damage in all.")),
        (criticals, if criticals == 1 { "A critical hit!".to_owned() } else { format!("{criticals} critical hits!") }),
        (misses, if misses == 1 { "One dodges.".to_owned() } else { format!("{misses} dodge.") }),
        (healed, format!("{healed} health regained.")),
        (rebound, format!("The rebound costs {rebound}.")),
    ];
    let mut sentences =
        Vec::from_iter(totals.into_iter().filter(|&(total, _)| total > 0).map(|(_, text)| text).chain(shifts));
    match &fainted[..] {
        [] if sentences.is_empty() => sentences.push("Nothing changes.".to_owned()),
        [] => {}
        [one] => sentences.push(format!("{one} faints!")),
        [one, other] => sentences.push(format!("{one} and {other} faint!")),
        many => sentences.push(format!("{} mages faint!", many.len())),
    }
    sentences.join(" ")
}

pub(super) fn headlines(game: &Mages, events: &[Event]) -> Vec<Headline> {
    let Some(first) = events.first() else { return Vec::new() };
    let Some(mover) = subject(first) else { return Seats::all(2).iter().map(|seat| lineup(game, seat)).collect() };
    let Story { deed, result } = story(game, events);
    let is_major = events.iter().any(|event| matches!(event, Event::Fainted { .. }));
    let weight = if is_major { Weight::Major } else { Weight::Minor };
    vec![Headline { seat: mover.seat, text: format!("· {deed}. {result}"), weight }]
}

fn lineup(game: &Mages, seat: Seat) -> Headline {
    let mages =
        Vec::from_iter(game.teams()[seat.index()].iter().map(|mage| format!("{} ({})", name(mage), mage.element)));
    let text = if mages.is_empty() { "sends no mages".to_owned() } else { format!("sends {}", mages.join(", ")) };
    Headline { seat, text, weight: Weight::Major }
}

pub(super) fn status(game: &Mages, seat: Seat) -> String {
    let team = &game.teams()[seat.index()];
    let standing = team.iter().filter(|mage| mage.is_conscious()).count();
    if game.round() == 0 { "choosing a team".to_owned() } else { format!("{standing} of {} standing", team.len()) }
}

pub(super) fn description(mage: &Mage) -> Inspection {
    let stat = |stat| match mage.stages[stat] {
        0 => mage.stat(stat).to_string(),
        stage => format!("{} (stage {stage:+})", mage.stat(stat)),
    };
    let mut facts = vec![
        ("Health", format!("{} of {}", mage.health, mage.base.health)),
        ("Attack", stat(Stat::Attack)),
        ("Defense", stat(Stat::Defense)),
        ("Speed", stat(Stat::Speed)),
    ];
    facts.extend(mage.spells.iter().map(|spell| ("Spell", tidy(spell))));
    Inspection { title: format!("{}, {} mage", name(mage), mage.element), owner: Some(mage.id.seat), facts }
}

#[cfg(test)]
mod tests {
    use fuelpit_core::{Events, Game, Seed};
    use fuelpit_mages::{Action, Recruit, Settings};

    use super::*;

    /// What the log says when a Water mage, who never misses, casts at two Fire mages with 5 and 50 health.
    fn log_of(spell: &str, target: Target) -> String {
        let recruit = |name: &str, element: &str, health| {
            let (name, element, spells) = (name.into(), element.into(), vec![spell.into()]);
            Recruit { name, element, health, attack: 25, defense: 15, speed: 10, spells }
        };
        let teams = [vec![recruit("Ada", "Water", 50)], vec![recruit("Bo", "Fire", 5), recruit(" ", "Fire", 50)]];
        let (mut game, mut events) = (Mages::new(&Settings::default(), 2, Seed(0)).unwrap(), Events::recording());
        game.step(&teams.map(Action::Team), &mut Events::refusals_only());
        game.step(&[Action::Cast { spell: spell.into(), target }], &mut events);
        headlines(&game, events.happened()).remove(0).text
    }

    #[test]
    fn a_move_is_told_in_plain_sentences() {
        assert_eq!(
            log_of("Absorb", Target::Enemy(0)),
            "· Ada casts Absorb on Bo. 5 damage, doubled against Fire. Bo faints!"
        );
        assert_eq!(
            log_of("Healing Wave", Target::Enemy(1)),
            "· Ada casts Healing Wave on Mage 2. Mage 2 is already at full health."
        );
        assert_eq!(
            log_of("Jolt", Target::Enemies),
            "· Ada cannot cast \"Jolt\". The move is lost: it belongs to another element."
        );
    }

    #[test]
    fn names_are_cut_to_twenty_characters_and_cannot_steer_the_text() {
        assert_eq!(tidy("Exactly twenty chars"), "Exactly twenty chars");
        assert_eq!(tidy("One more than twenty."), "One more than twe...");
        assert_eq!(tidy("a\u{202e}b\nc"), "a\u{fffd}b\u{fffd}c");
    }
}
