use fuelpit_core::{Events, Game, Seat};

use super::{ANY_DICE, RING, Ring, action, on_map, start};
use crate::{Action, Conquer, Economy, Event, IncomeSettings, Settings, Terms};

/// The first few turns after which income is paid.
fn paydays(settings: &Settings, seats: usize) -> Vec<u32> {
    let mut game = start(settings, seats, 0).unwrap();
    let pays = |_: &u32| {
        let (mut events, income_in) = (Events::recording(), game.position().income_in);
        game.step(&[Action::Nothing], &mut events);
        let is_paid = matches!(events.happened(), [Event::Paid { .. }, ..]);
        assert_eq!(is_paid, income_in == 1);
        is_paid
    };
    (1..).filter(pays).take(4).collect()
}

fn terms(settings: &Settings) -> Terms {
    *start(settings, 3, 0).unwrap().terms()
}

fn kit() -> Settings {
    Settings { economy: Economy::Kit, ..Settings::default() }
}

#[test]
fn the_server_economy_pays_after_every_sixtieth_round() {
    assert_eq!(paydays(&Settings::default(), 3), [180, 360, 540, 720]);
    let terms = terms(&Settings::default());
    assert_eq!([0, 1, 5, 6, 12, 20, 176].map(|countries| terms.income(countries)), [3, 3, 3, 4, 5, 6, 32]);
}

#[test]
fn the_kit_economy_counts_single_actions() {
    assert_eq!(paydays(&kit(), 6), [59, 119, 179, 239]);
    assert_eq!([2, 3, 20].map(|countries| terms(&kit()).income(countries)), [3, 4, 9]);
}

#[test]
fn the_divisor_and_the_interval_can_be_set_singly() {
    let every = |interval| IncomeSettings { divisor: None, interval: Some(interval) };
    assert_eq!(paydays(&Settings { income: every(3), ..kit() }, 2), [2, 5, 8, 11]);
    assert_eq!(paydays(&Settings { income: every(1), ..kit() }, 2), [1, 2, 3, 4]);
    assert_eq!(paydays(&Settings { income: every(3), ..Settings::default() }, 2), [6, 12, 18, 24]);
    let generous = terms(&Settings { income: IncomeSettings { divisor: Some(1), interval: None }, ..kit() });
    assert_eq!((generous.income(7), generous.income_interval), (10, 60));
}

#[test]
fn the_dead_keep_their_turns_and_their_income() {
    let mut ring = Ring::new([7, 1, 4, 0, 0], [Some(0), Some(0), Some(1), None, Some(2)], [0; 3]);
    ring.play(0, [1, 0, 4, 0], ANY_DICE).unwrap();
    let terms = terms(&on_map(RING));
    let seats = [(); 180].map(|()| (ring.view.seat.0, ring.view.end_turn(&terms)).0);
    assert_eq!((&seats[..4], ring.purses()), (&[0, 1, 2, 0][..], vec![3, 3, 3]));
}

#[test]
fn victory_takes_every_country_and_later_deaths_rank_higher() {
    let terms = terms(&on_map(RING));
    let ring = Ring::new([9, 0, 9, 0, 0], [Some(0), Some(1), Some(0), None, Some(2)], [0, 0, 50]);
    let alone = ring.after(0, [1, 0, 4, 0], ANY_DICE).after(0, [1, 0, 1, 0], ANY_DICE);
    assert_eq!((alone.view.outcome(&terms), &alone.view.dead[..]), (None, &[Seat(2), Seat(1)][..]));
    let outcome = alone.after(0, [1, 2, 3, 0], ANY_DICE).view.outcome(&terms).unwrap();
    assert_eq!((outcome.ranks, outcome.scores), (vec![1, 2, 3], vec![5, 0, 0]));
}

#[test]
fn at_the_limit_countries_count_and_then_troops_plus_stonks() {
    let ranks = |purses| {
        let mut ring = Ring::new([0, 0, 4, 0, 2], [Some(0), Some(0), Some(1), None, Some(2)], purses);
        ring.view.round = 3601;
        ring.view.outcome(&terms(&on_map(RING))).unwrap().ranks
    };
    assert_eq!([[0, 0, 1], [0, 0, 2], [0, 0, 3]].map(ranks), [[1, 2, 3], [1, 2, 2], [1, 3, 2]]);
}

#[test]
fn a_game_stops_after_3600_rounds() {
    let mut game = start(&Settings::default(), 3, 0).unwrap();
    while game.outcome().is_none() {
        game.step(&[action([5, 0, 0, 0])], &mut Events::refusals_only());
    }
    assert_eq!((game.position().turn - 1, game.position().me().stonks), (3 * 3600, 10 + 60 * 3));
}

#[test]
fn the_deal_gives_empty_countries_as_far_as_the_map_goes_round() {
    let dealt = |game: &Conquer, seat| game.position().countries_of(Seat(seat)).collect::<Vec<_>>();
    let game = start(&Settings { initial_countries: 9, ..on_map(RING) }, 2, 0).unwrap();
    assert_eq!([0, 1].map(|seat| (dealt(&game, seat).len(), game.position().army(Seat(seat)))), [(2, 0); 2]);
    assert_eq!((game.terms().initial_countries, game.position().me().stonks), (2, 10));

    let mut starts = [0; 5];
    (0..1000).for_each(|seed| starts[dealt(&start(&on_map(RING), 3, seed).unwrap(), 2)[0].index()] += 1);
    assert!(starts.iter().all(|count| (150..250).contains(count)), "{starts:?}");
}
