//! Archers in words.

use fuelpit_archers::{Cause, Death, Event, Family, ItemType, Mode, Team, World};
use fuelpit_core::Seat;

use super::frame::look;
use crate::painters::{Headline, Weight};

/// `superBomb` as "super bomb".
pub(super) fn spaced(name: &str) -> String {
    name.chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}

pub(super) fn item(item: ItemType) -> String {
    match (item.arrow_type(), item.name().strip_prefix("orb")) {
        (Some(arrow_type), _) => format!("{} arrows", spaced(arrow_type.name())),
        (_, Some(orb)) => format!("{} orb", orb.to_lowercase()),
        _ => spaced(item.name()),
    }
}

pub(super) fn archer_name(world: &World, player: Option<u8>) -> String {
    format!("{} archer", look(world, player).map_or("enemy", |look| look.color.name()))
}

/// It leaves out what changes from moment to moment, which would make the page jump.
pub(super) fn status(world: &World, seat: Seat) -> String {
    let player = world.view().players[seat.index()];
    let count = |count: u32, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
    let items = [
        Some(archer_name(world, Some(seat.0))),
        (player.team != Team::Neutral).then(|| format!("{} team", player.team)),
        (world.terms().mode == Mode::Quest).then(|| count(player.lives.into(), "life", "lives")),
        Some(count(player.kills, "kill", "kills")),
    ];
    // On a narrow screen, the line may break only between two items.
    items.into_iter().flatten().map(|item| item.replace(' ', "\u{a0}")).collect::<Vec<_>>().join("\u{a0}· ")
}

pub(super) fn headline(world: &World, event: &Event) -> Option<Headline> {
    // A sandbox may hold archers that no bot plays.
    story(world, event).filter(|headline| headline.seat.index() < world.view().players.len())
}

fn story(world: &World, event: &Event) -> Option<Headline> {
    let is_quest = world.terms().mode == Mode::Quest;
    let (seat, text, weight) = match *event {
        Event::Died(death) => return Some(obituary(world, death)),
        Event::Caught { player, .. } => (player?, "caught an arrow".into(), Weight::Minor),
        Event::ShieldBroke { player, .. } => (player?, "lost a shield".into(), Weight::Minor),
        Event::PickedUp { player, item: found, .. } => (player, format!("took the {}", item(found)), Weight::Minor),
        Event::Revived { player, .. } if !is_quest => (player, "was revived".into(), Weight::Minor),
        Event::Slain { kind, killer, .. } => {
            let weight = if kind.family() == Family::Boss { Weight::Major } else { Weight::Minor };
            (killer?, format!("slew the {}", spaced(kind.name())), weight)
        }
        Event::WaveCleared { wave } => (0, format!("cleared wave {wave}"), Weight::Major),
        Event::RoundEnded(end) if is_quest => (end.scorer?, "completed the quest".into(), Weight::Major),
        Event::RoundEnded(end) => (end.scorer?, format!("won round {}", world.view().round), Weight::Major),
        _ => return None,
    };
    Some(Headline { seat: Seat(seat), text, weight })
}

fn obituary(world: &World, Death { player, killer, cause, .. }: Death) -> Headline {
    // The star stands for the victim.
    let (deed, fate) = match cause {
        Cause::Arrow => ("shot *", "was shot"),
        Cause::Explosion => ("blew * up", "was blown up"),
        Cause::Brambles => ("snared *", "died in brambles"),
        Cause::JumpedOn => ("stomped on *", "was stomped on"),
        Cause::Lava => ("burned *", "fell in lava"),
        Cause::Shock => ("shocked *", "was shocked"),
        Cause::SpikeBall => ("spiked *", "was hit by a spike ball"),
        Cause::FallingObject => ("dropped something on *", "was hit by a falling object"),
        Cause::Squish => ("crushed *", "was crushed"),
        Cause::Miasma => ("choked *", "choked in the miasma"),
        Cause::Enemy => ("killed *", "was killed by an enemy"),
    };
    let (seat, text) = match killer {
        Some(killer) if killer == player => (player, deed.replace('*', "itself")),
        Some(killer) => (killer, deed.replace('*', &format!("the {}", archer_name(world, Some(player))))),
        None => (player, fate.into()),
    };
    Headline { seat: Seat(seat), text, weight: Weight::Minor }
}
