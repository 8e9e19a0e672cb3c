//! What is under the pointer.

use fuelpit_archers::{Archer, Arrow, Body, Entity, HEIGHT, Kind, Rect, UNIT, Variant, Vec2, WIDTH, World};
use fuelpit_core::Seat;

use super::film::pixel;
use super::words::{archer_name, item, spaced};
use crate::canvas::Point;
use crate::painters::Inspection;

/// How far outside a box the pointer may be, in px.
const REACH: i32 = 3;

/// Archers come first, then arrows, then the smallest entity.
pub(super) fn inspection(world: &World, pointer: Point) -> Option<Inspection> {
    let ([x, y], view) = (pixel(pointer), world.view());
    if !(0..WIDTH).contains(&x) || !(0..HEIGHT).contains(&y) {
        return None;
    }
    let tip = Rect { left: x, bottom: HEIGHT - 1 - y, width: 1, height: 1 }.grown(REACH);
    let is_under = |body: &Body| body.rect().overlaps(tip);
    let archer = || view.archers.iter().find(|it| is_under(&it.body)).map(|it| about_archer(world, it));
    let arrow = || view.arrows.iter().find(|it| is_under(&it.body)).map(about_arrow);
    let is_clear_air = |it: &Entity| it.kind == Kind::Miasma && (it.miasma_edges().0..it.miasma_edges().1).contains(&x);
    let entities = view.entities.iter().filter(|it| it.is_listed() && is_under(&it.body) && !is_clear_air(it));
    let entity = || entities.min_by_key(|it| it.body.size.x * it.body.size.y).map(about_entity);
    let mut found = archer().or_else(arrow).or_else(entity)?;
    // A sandbox may hold archers that no bot plays.
    found.owner.take_if(|seat| seat.index() >= view.players.len());
    Some(found)
}

fn about_archer(world: &World, archer: &Archer) -> Inspection {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let mut facts = basics(archer.id, archer.state.name(), &archer.body);
    facts.push(("Arrows", list(archer.quiver.iter().map(|arrow| spaced(arrow.name())).collect())));
    facts.push(("Gear", list(gear(archer).map(String::from).collect())));
    facts.push(("Buttons", Some(archer.held.to_string()).filter(|held| !held.is_empty()).unwrap_or("none".into())));
    facts.push(("Dodge", if archer.dodge_cooldown() { "not ready" } else { "ready" }.into()));
    described(&archer_name(world, archer.player), archer.player, facts)
}

fn about_arrow(arrow: &Arrow) -> Inspection {
    let mut facts = basics(arrow.id, arrow.state.name(), &arrow.body);
    facts.extend((arrow.fuse > 0).then(|| ("Fuse", format!("{} ticks", arrow.fuse))));
    described(&format!("{} arrow", spaced(arrow.arrow_type.name())), arrow.player, facts)
}

fn about_entity(entity: &Entity) -> Inspection {
    let kind = spaced(entity.kind.name());
    let title = match entity.variant {
        Variant::Plain => kind,
        Variant::Sub(sub_type) => format!("{} {kind}", spaced(sub_type.name())),
        Variant::Item(found) => item(found),
        Variant::Chest(chest_type, _) => format!("{} {kind}", spaced(chest_type.name())),
    };
    let mut facts = basics(entity.id, entity.state.name(), &entity.body);
    facts.extend(
        (entity.is_enemy() || entity.kind == Kind::CrackedWall).then(|| ("Hits left", entity.hits.to_string())),
    );
    facts.extend(entity.can_hurt().then(|| ("Touch", "lethal".into())));
    described(&title, entity.player, facts)
}

fn basics(id: u32, state: &str, body: &Body) -> Vec<(&'static str, String)> {
    let Vec2 { x, y } = body.center();
    let [across, up] = [body.moved.x, body.moved.y].map(|moved| f64::from(moved) / f64::from(UNIT));
    let speed = format!("({across:.1}, {up:.1}) px a tick");
    vec![("Id", id.to_string()), ("State", spaced(state)), ("Position", format!("({x}, {y})")), ("Speed", speed)]
}

fn described(title: &str, player: Option<u8>, facts: Vec<(&'static str, String)>) -> Inspection {
    Inspection { title: capitalised(title), owner: player.map(Seat), facts }
}

fn gear(archer: &Archer) -> impl Iterator<Item = &'static str> {
    let mirror = archer.timers.mirror > 0;
    let all = [(archer.shield, "shield"), (archer.wings, "wings"), (archer.boots, "boots"), (mirror, "mirror")];
    all.into_iter().filter_map(|(is_held, name)| is_held.then_some(name))
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
