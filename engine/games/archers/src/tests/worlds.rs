//! Whole worlds under random buttons.

use fuelpit_core::{Rng, Seat};

use super::*;
use crate::{Body, Briefing, Mode, Placement};

/// Changes some of the buttons now and then.
fn mash(actions: &mut [Action], rng: &mut Rng) {
    for action in actions {
        if rng.below(6) == 0 {
            *action = Action((rng.next_u32() & (rng.next_u32() | 7)) as u8);
        }
    }
}

fn through_the_wire<T: serde::Serialize + serde::de::DeserializeOwned>(message: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(message).unwrap()).unwrap()
}

fn check_invariants(view: &View) {
    assert!(view.archers.is_sorted_by(|a, b| a.id < b.id));
    assert!(view.arrows.is_sorted_by(|a, b| a.id < b.id));
    assert!(view.entities.is_sorted_by(|a, b| a.id < b.id));
    for (id, body) in bodies(view) {
        assert!(id < view.next_id && (0..320 * 256).contains(&body.pos.x) && (0..240 * 256).contains(&body.pos.y));
    }
}

fn bodies(view: &View) -> impl Iterator<Item = (u32, Body)> {
    let archers = view.archers.iter().map(|it| (it.id, it.body));
    archers.chain(view.arrows.iter().map(|it| (it.id, it.body))).chain(view.entities.iter().map(|it| (it.id, it.body)))
}

/// A bot rebuilds the world from each view. With a generator of its own it agrees with the engine in every tick in
/// which no number is drawn, and with the engine's generator in every tick.
#[test]
fn a_briefing_and_a_view_are_enough_to_play_on() {
    for (mode, level) in
        [Mode::Versus, Mode::Quest].into_iter().flat_map(|mode| (1..=12).map(move |level| (mode, level)))
    {
        let mut game = start(&json!({"mode": mode, "level": level, "teams": "red,red,blue,blue"}), 4, level).unwrap();
        let briefing: Briefing = through_the_wire(&game.briefing(Seat(0), &Archers::FUEL));
        let (mut rng, mut actions) = (Rng::new(Seed(level), "buttons"), [Action::NONE; 4]);
        for _ in 0..1500 {
            mash(&mut actions, &mut rng);
            let mut rebuilt = World::new(&briefing, through_the_wire(&game.view(Seat(0))), 99);
            let chance = game.world.rng.clone();
            game.step(&actions, &mut Events::refusals_only());
            if json!(chance) != json!(game.world.rng) {
                rebuilt.rng = chance;
            }
            rebuilt.step(&actions);
            assert_eq!(rebuilt.view(), game.world().view(), "{mode} {level}");
            let grid = &briefing.level.grid;
            assert!(rebuilt.view().archers.iter().all(|archer| !grid.overlaps(archer.body.rect())), "{mode} {level}");
        }
    }
}

#[test]
fn any_mixture_of_entities_plays_and_reports_how_it_moved() {
    for seed in 0..60 {
        let mut rng = Rng::new(Seed(seed), "mixture");
        let kinds = Kind::ALL.iter().filter(|&&kind| kind != Kind::Archer && kind != Kind::Miasma);
        let chosen: Vec<_> = kinds.filter(|_| rng.below(3) == 0).copied().collect();
        let point =
            |kind| Placement::new(kind, Vec2::new(rng.below(81_920) as i32, rng.below(61_440) as i32)).to_string();
        let entities: Vec<_> = chosen.into_iter().map(point).collect();
        let mut lab = Lab::of(&json!({"mode": "sandbox", "entities": entities}), 4, seed);
        (0..4).for_each(|seat| {
            lab.edit(seat).quiver = (0..6).filter_map(|_| rng.pick(ArrowType::ALL).copied()).collect()
        });
        let mut actions = [Action::NONE; 4];
        for _ in 0..700 {
            let before: Vec<_> = bodies(lab.view()).collect();
            mash(&mut actions, &mut rng);
            lab.protect().world().step(&actions);
            check_invariants(lab.view());
            for (id, body) in bodies(lab.view()) {
                if let Some((_, old)) = before.iter().find(|(other, _)| *other == id) {
                    let gap = old.pos + body.moved - body.pos;
                    assert_eq!((gap.x % 81_920, gap.y % 61_440), (0, 0));
                    assert!(body.moved.x.abs() <= 40_960 && body.moved.y.abs() <= 30_720, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn a_restored_world_starts_again_from_the_view() {
    let mut lab = Lab::new("archer 50 107, slime 150 105");
    let (start, mut world) = (lab.view().clone(), lab.world().clone());
    (0..40).for_each(|tick| world.step(&[Action(tick)]));
    world.restore(&start);
    world.step(&[Action::RIGHT]);
    assert_eq!(world.view(), lab.hold("r", 1).view());
}
