use fuelpit_core::{Events, Game, Rng, Seat, Seed, settings};
use serde_json::{Value, json};

use super::*;

fn start(changes: &Value, seats: usize) -> Archers {
    let settings = settings::resolve::<Archers>(changes.as_object().unwrap()).unwrap().game;
    fuelpit_core::start(&settings, seats, Seed(1)).unwrap()
}

/// On quest level 2, which has a long floor at y = 100.
fn sandbox(entities: &str) -> World {
    start(&json!({"mode": "sandbox", "level": "2", "entities": entities}), 2).world().clone()
}

fn briefing(game: &Archers) -> Briefing {
    game.briefing(Seat(0), &Archers::FUEL)
}

#[test]
fn a_world_made_from_any_view_foretells_the_next_one_until_chance_comes_in() {
    // The first chests are drawn at tick 180 of a round, and a death scatters arrows at random.
    for level in 1..=12 {
        let mut game = start(&json!({"level": level.to_string()}), 4);
        let mut rng = Rng::new(Seed(level), "buttons");
        while game.view(Seat(0)).clock < 170 && game.view(Seat(0)).deaths.is_empty() {
            let packed = postcard::to_allocvec(&game.view(Seat(0))).unwrap();
            let mut world = World::new(&briefing(&game), postcard::from_bytes(&packed).unwrap(), 99);
            let actions = [(); 4].map(|()| Action(rng.next_u32() as u8));
            world.step(&actions);
            game.step(&actions, &mut Events::refusals_only());
            let real = game.view(Seat(0));
            assert_eq!((&world.view().archers, &world.view().deaths), (&real.archers, &real.deaths));
            assert!(!real.deaths.is_empty() || *world.view() == real, "level {level}, tick {}", real.tick);
        }
    }
}

#[test]
fn foes_are_the_other_sides_and_the_enemies() {
    let count = |changes: Value| {
        let game = start(&changes, 4);
        foes(&briefing(&game), &game.view(Seat(0))).count()
    };
    assert_eq!(count(json!({})), 3);
    assert_eq!(count(json!({"teams": "blue,blue,red,neutral"})), 2);
    assert_eq!(count(json!({"mode": "quest"})), 0);
    let entities = "slime 100 105, enemyArcher 200 107, lantern 160 130";
    assert_eq!(count(json!({"mode": "sandbox", "level": "2", "teams": "red,red,red,red", "entities": entities})), 2);
}

#[test]
fn a_shot_that_aim_finds_kills() {
    for (target, direction) in
        [("180 107", Vec2::new(1, 0)), ("60 107", Vec2::new(-1, 0)), ("125 130", Vec2::new(1, 1))]
    {
        let mut world = sandbox(&format!("archer 100 107, archer {target}"));
        let [me, foe] = world.view().archers[..] else { panic!("two archers were placed") };
        assert_eq!(aim(&world.level().grid, &me, foe.body.rect()), Some(direction));
        world.step(&[Action::SHOOT | Action::toward(direction)]);
        (0..18).for_each(|_| world.step(&[]));
        assert!(world.view().archer(1).is_none(), "{target}");
    }
}

#[test]
fn aim_goes_through_the_wrap_but_not_through_tiles_or_out_of_range() {
    let me = sandbox("archer 20 107").view().archers[0];
    let wall = Grid::from_fn(|column, _| column == 5);
    let aims = |grid, x, y| aim(&grid, &me, Rect::around(Vec2::new(x, y), Archer::SIZE));
    assert_eq!([aims(wall, 290, 107), aims(wall, 80, 107)], [Some(Vec2::new(-1, 0)), None]);
    let open = Grid::default();
    assert_eq!([aims(open, 110, 107), aims(open, 120, 107), aims(open, 80, 137)], [Some(Vec2::new(1, 0)), None, None]);
}

#[test]
fn ticks_until_hit_counts_down_to_the_kill_and_spares_the_shooter() {
    let mut world = sandbox("archer 100 107, archer 160 107");
    world.step(&[Action::SHOOT | Action::RIGHT]);
    world.step(&[]);
    let mut countdown = Vec::new();
    while let [shooter, target] = &world.view().archers[..] {
        let arrow = &world.view().arrows[0];
        assert_eq!(ticks_until_hit(arrow, shooter), None);
        countdown.push(ticks_until_hit(arrow, target).unwrap());
        world.step(&[]);
    }
    assert!(countdown.len() >= 10);
    assert_eq!(countdown, (1..=countdown.len() as u32).rev().collect::<Vec<_>>());
}
