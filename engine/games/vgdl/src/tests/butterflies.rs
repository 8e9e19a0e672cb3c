use fuelpit_core::settings::Source;
use fuelpit_core::{Rng, Seed, StateHash};

use crate::butterflies::{Meadow, greedy, random};
use crate::{Action, Dice, Rules, Settings, State, World};

fn start(level: &str) -> State {
    let settings = Settings { level: Source(level.replace('/', "\n") + "\n"), ..Settings::default() };
    settings.world(Seed(0)).unwrap().start(Dice::quick(0))
}

/// The next state under each of many dice.
fn futures(level: &str, action: Action) -> Vec<State> {
    let mut state = start(level);
    let future = |seed| {
        state.set_dice(Dice::quick(seed));
        state.step(&[action]).0
    };
    (0..2000).map(future).collect()
}

fn share(futures: &[State], holds: impl Fn(&State) -> bool) -> f64 {
    futures.iter().filter(|future| holds(future)).count() as f64 / futures.len() as f64
}

#[test]
fn a_step_leaves_its_input_untouched() {
    let state = start("A.10/.1.0");
    let before = StateHash::of(&state);
    let [first, second] = [(); 2].map(|()| StateHash::of(&state.step(&[Action::Right]).0));
    assert_eq!((StateHash::of(&state), first), (before, second));
    assert_ne!(first, before);
}

#[test]
fn a_butterfly_takes_each_of_the_five_actions_equally_often() {
    let futures = futures("A.....0/......./....1../.......", Action::Nil);
    for place in [[4, 2], [3, 2], [5, 2], [4, 1], [4, 3]] {
        assert!((share(&futures, |future| future.places("butterfly") == [place]) - 0.2).abs() < 0.03);
    }
}

#[test]
fn a_butterfly_cannot_slip_past_the_player_or_leave_just_in_time() {
    // It stays, swaps places, or steps aside as the player steps in.
    let futures = futures("....0/.A1../.....", Action::Right);
    assert!(futures.iter().all(|future| future.score() == 1 && future.wins() == [Some(true)]));
}

#[test]
fn an_eaten_pinecone_hatches_a_butterfly_where_its_parent_came_from() {
    let hatched: Vec<_> = futures("A.w10w0", Action::Nil).into_iter().filter(|it| it.number("pinecone") == 1).collect();
    assert!(!hatched.is_empty() && hatched.iter().all(|future| future.places("butterfly") == [[4, 0], [3, 0]]));
}

#[test]
fn two_butterflies_that_reach_one_pinecone_both_hatch_another() {
    let futures = futures("A.w101w0", Action::Nil);
    let both = share(&futures, |future| future.places("butterfly") == [[4, 0], [4, 0], [3, 0], [5, 0]]);
    assert!((both - 0.04).abs() < 0.015, "{both}");
}

#[test]
fn a_caught_butterfly_eats_nothing() {
    let futures = futures("A01w1", Action::Right);
    assert!(share(&futures, |future| future.score() == 1) > 0.15);
    assert!(futures.iter().all(|future| future.number("pinecone") == 1));
}

#[test]
fn nobody_passes_a_wall_or_leaves_an_open_map() {
    let state = start("Aw1w0").after("RULD");
    assert_eq!([state.places("avatar"), state.places("butterfly")], [[[0, 0]], [[2, 0]]]);
}

#[test]
fn the_endings_are_tested_in_order_before_each_step() {
    assert_eq!([start("A").wins(), start("A0").wins(), start("A01").wins()], [[Some(false)], [Some(true)], [None]]);
    let late = start("Aw1w0").after(&".".repeat(999));
    assert_eq!([late.wins(), late.after(".").wins()], [[None], [Some(false)]]);
}

#[test]
fn ids_go_to_the_player_and_then_to_butterflies_column_by_column() {
    let state = start("0.1/1.A");
    assert_eq!(state.avatar(0).unwrap().id, 0);
    let butterflies: Vec<_> = state.all("butterfly").iter().map(|it| (it.id, it.position.x)).collect();
    assert_eq!(butterflies, [(1, 0), (2, 2)]);
}

#[test]
fn a_level_may_hold_no_other_character() {
    let rules = Rules::parse(crate::library::GAMES[0].rules).unwrap();
    let mistake = World::new(rules, "A01\n.x.").unwrap_err();
    assert_eq!(mistake.to_string(), "line 2: 'x' is not in the LevelMapping, which has . 0 1 A w");
}

#[test]
fn the_greedy_policy_closes_the_longer_gap_and_ignores_walls() {
    use Action::{Down, Left, Nil, Right, Up};
    let levels = ["1wA..10", "0A./..1", "0.1/.A.", "A../0.1", "A0"];
    assert_eq!(levels.map(|level| greedy(&start(level), 0)), [Left, Down, Up, Right, Nil]);
}

#[test]
fn the_random_policy_never_uses() {
    let mut rng = Rng::new(Seed(0), "");
    let drawn = [(); 100].map(|()| random(&mut rng));
    assert_eq!(Action::ALL.map(|action| drawn.contains(&action)), [true, true, true, true, true, false]);
}

#[test]
fn a_generated_level_has_a_border_and_its_share_of_everything() {
    let level = Meadow::default().generate(&mut Rng::new(Seed(3), ""));
    let rows: Vec<&str> = level.lines().collect();
    assert!(rows.len() == 30 && rows.iter().all(|row| row.len() == 30 && row.starts_with('w') && row.ends_with('w')));
    assert_eq!([rows[0], rows[29]], ["w".repeat(30).as_str(); 2]);
    assert_eq!(['0', '1', 'A'].map(|cell| level.matches(cell).count()), [40, 12, 1]);
    // A quarter of the 784 inner cells is 196, give or take 12.
    assert!((160..232).contains(&(level.matches('w').count() - 116)));
}
