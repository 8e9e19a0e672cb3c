//! Plays the built-in levels, and notes the kinds of entity that turn up.

use std::collections::HashSet;

use fuelpit_archers::{Action, Archers, ArrowType, Family, ItemType, Kind, Phase, Variant, View, World};
use fuelpit_core::{Rng, Seed, settings};
use serde_json::{Value, json};

use super::*;

/// Plays until the match is over or `ticks` have passed. Before each tick, `meddle` may change the view.
fn kinds_in(changes: &Value, seats: usize, ticks: u32, mut meddle: impl FnMut(&mut View) -> Action) -> HashSet<Kind> {
    let settings = settings::resolve::<Archers>(changes.as_object().unwrap()).unwrap().game;
    let mut world: World = fuelpit_core::start::<Archers>(&settings, seats, Seed(0)).unwrap().world().clone();
    let mut kinds = HashSet::new();
    while world.view().tick < ticks && world.view().phase != Phase::Over {
        let action = meddle(world.view_mut());
        world.step(&[action]);
        let View { archers, entities, .. } = world.view();
        kinds.extend(archers.iter().map(|archer| if archer.is_enemy() { Kind::EnemyArcher } else { Kind::Archer }));
        kinds.extend(entities.iter().map(|entity| entity.kind));
    }
    kinds
}

/// The player cannot be hurt, and the monsters are cleared away now and then so that the waves go on.
fn kinds_in_quest(level: u32) -> HashSet<Kind> {
    kinds_in(&json!({"level": level.to_string()}), 1, 9000, |view| {
        view.archers.iter_mut().filter(|archer| !archer.is_enemy()).for_each(|player| player.timers.immune = u8::MAX);
        view.players[0].lives = 3;
        if view.tick.is_multiple_of(400) {
            view.archers.retain(|archer| !archer.is_enemy());
            view.entities.retain(|entity| entity.kind.family() != Family::Monster);
        }
        Action::NONE
    })
}

/// One archer plays at random with the arrows that leave something behind, and every chest holds lava.
fn kinds_in_versus() -> HashSet<Kind> {
    let mut rng = Rng::new(Seed(0), "buttons");
    let mut held = Action::NONE;
    kinds_in(&json!({"level": "1"}), 2, 50_000, |view| {
        if view.clock == 1 {
            view.archers[0].quiver = [ArrowType::Prism, ArrowType::Bramble, ArrowType::Bomb].into_iter().collect();
        }
        let items = view.entities.iter_mut().filter(|entity| entity.kind == Kind::Item);
        items.for_each(|item| item.variant = Variant::Item(ItemType::OrbLava));
        if view.tick.is_multiple_of(12) {
            held = Action(rng.next_u32() as u8);
        }
        held
    })
}

#[test]
fn every_kind_of_entity_is_in_a_level_or_comes_of_playing_one() {
    let mut kinds = kinds_in_versus();
    kinds.extend((1..=LEVELS).flat_map(kinds_in_quest));
    kinds.extend(all_levels().flat_map(|level| level.placements).map(|placement| placement.kind));
    let missing: Vec<_> = Kind::ALL.iter().filter(|kind| !kinds.contains(kind)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
