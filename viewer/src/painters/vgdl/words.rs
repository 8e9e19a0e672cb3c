//! A VGDL game in words. All that is known of a sprite is its type's name, so no sentence bends one.

use fuelpit_core::Seat;
use fuelpit_core::text::inert;
use fuelpit_vgdl::{Category, Event, Kind, Sprite, State, Subject};

use super::cast::orientation;
use crate::painters::{Headline, Inspection, Weight};

fn name(state: &State, kind: Kind) -> String {
    inert(&state.rules()[kind].name)
}

fn health(state: &State, sprite: &Sprite) -> Option<String> {
    let most = state.rules()[sprite.kind].max_health.max(sprite.health);
    (most > 0).then(|| format!("{} of {most}", sprite.health.max(0)))
}

fn holdings(state: &State, sprite: &Sprite) -> Vec<String> {
    let holding = |(kind, amount)| format!("{} {amount} of {}", name(state, kind), state.rules().resource_cap(kind));
    state.resources(sprite).map(holding).collect()
}

pub(super) fn status(state: &State, seat: Seat) -> String {
    let (player, avatar) = (&state.players()[seat.index()], state.avatar(seat.index()).filter(|it| it.is_alive()));
    let mut items = vec![
        match (player.won, avatar) {
            (Some(true), _) => "Won",
            (Some(false), _) => "Lost",
            (None, Some(_)) => "Playing",
            (None, None) => "Dead",
        }
        .to_owned(),
    ];
    if let Some(avatar) = avatar {
        items.extend(health(state, avatar).map(|health| format!("health {health}")));
        items.extend(holdings(state, avatar));
    }
    // On a narrow screen, the line may break only between two items.
    items.iter().map(|item| item.replace(' ', "\u{a0}")).collect::<Vec<_>>().join("\u{a0}· ")
}

pub(super) fn describe(state: &State, sprite: &Sprite) -> Inspection {
    let sprite_type = &state.rules()[sprite.kind];
    let [column, row] = state.world().cell_of(sprite.position);
    let ancestors = std::iter::successors(sprite_type.parent, |&kind| state.rules()[kind].parent);
    let listed = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
    let action = |player| state.players()[usize::from(player)].last_action.to_string();
    let facts = [
        ("Category", Some(category(if sprite.is_shot() { Category::Shot } else { sprite_type.category() }).to_owned())),
        ("Member of", listed(ancestors.map(|kind| name(state, kind)).collect())),
        ("Cell", Some(format!("({column}, {row})"))),
        ("Pixel", Some(format!("({}, {})", sprite.position.x, sprite.position.y))),
        ("Facing", orientation(state, sprite).map(|facing| format!("{facing:?}").to_lowercase())),
        ("Speed", (sprite.speed != 0.0).then(|| format!("{:.2} cells a step", sprite.speed))),
        ("Health", health(state, sprite)),
        ("Holds", listed(holdings(state, sprite))),
        ("Last action", sprite.player.map(action)),
    ];
    Inspection {
        title: format!("{} #{}", name(state, sprite.kind), sprite.id),
        owner: sprite.player.map(Seat),
        facts: facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect(),
    }
}

fn category(category: Category) -> &'static str {
    match category {
        Category::Avatar => "avatar",
        Category::Resource => "resource",
        Category::Portal => "portal",
        Category::Npc => "npc",
        Category::Static => "static",
        Category::Shot => "shot",
        Category::Movable => "movable",
    }
}

/// For each player: the points of the tick as one line, any wound or death, and the result.
pub(super) fn headlines(state: &State, events: &[Event]) -> Vec<Headline> {
    let mut headlines = Vec::new();
    for (player, seat) in state.players().iter().zip((0..).map(Seat)) {
        let result = match (state.runaway(), player.won) {
            (Some(runaway), _) => Some((format!("lost the game, as {runaway}"), Weight::Fault)),
            (None, won) => won.map(|won| (if won { "won the game" } else { "lost the game" }.into(), Weight::Major)),
        };
        let stories = [points(state, events, seat), harm(state, events, seat), result];
        headlines.extend(stories.into_iter().flatten().map(|(text, weight)| Headline { seat, text, weight }));
    }
    headlines
}

fn points(state: &State, events: &[Event], seat: Seat) -> Option<(String, Weight)> {
    let payments = events.iter().filter_map(|event| match *event {
        Event::Scored { player, points, at } if player == seat.0 => Some((i64::from(points), at)),
        _ => None,
    });
    let (total, place) =
        payments.reduce(|(sum, at), (points, _)| (sum + points, at)).filter(|&(total, _)| total != 0)?;
    let cause = events.iter().find_map(|event| match *event {
        Event::Killed(sprite) | Event::Transformed { from: sprite, .. } | Event::HealthChanged { sprite, .. } => {
            (Some(sprite.at) == place).then(|| format!(" ({})", name(state, sprite.kind)))
        }
        _ => None,
    });
    let (verb, noun) = (if total > 0 { "scored" } else { "lost" }, if total.abs() == 1 { "point" } else { "points" });
    Some((format!("{verb} {} {noun}{}", total.abs(), cause.unwrap_or_default()), Weight::Minor))
}

fn harm(state: &State, events: &[Event], seat: Seat) -> Option<(String, Weight)> {
    let avatar = state.avatar(seat.index())?;
    let is_me = |subject: &Subject| subject.id == avatar.id;
    let death = events.iter().position(|event| matches!(event, Event::Killed(victim) if is_me(victim)));
    let wound =
        events.iter().position(|event| matches!(event, Event::HealthChanged { sprite, by: ..0 } if is_me(sprite)));
    // The rule that did the harm is the last to have fired before it.
    let culprit = events[..death.or(wound)?].iter().rev().find_map(|event| match event {
        Event::Collided { a, b, .. } if is_me(a) => Some(name(state, b.kind)),
        Event::Collided { a, b, .. } if is_me(b) => Some(name(state, a.kind)),
        _ => None,
    });
    match (death, culprit) {
        (Some(_), Some(culprit)) => Some((format!("was killed ({culprit})"), Weight::Major)),
        (Some(_), None) => Some(("died".into(), Weight::Major)),
        (None, culprit) => Some((format!("was hurt ({})", culprit?), Weight::Minor)),
    }
}
