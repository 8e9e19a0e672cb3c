use fuelpit_core::{Events, Game, Message, Rng, Seat, Seats, Seed};
use serde_json::{Value, json};

use super::{ANY_DICE, RING, Ring, action, on_map, start};
use crate::{Action, Amount, Briefing, Conquer, Country, Dice, Settings, View};

#[test]
fn deployments_moves_and_assists_from_position_p() {
    let examples = [
        ([0, 0, 1, 0], [7, 6, 4, 0, 2], 0),
        ([0, 0, 1, -1], [7, 3, 4, 0, 2], 3),
        ([2, 0, 1, 0], [1, 7, 4, 0, 2], 5),
        ([2, 0, 1, -1], [4, 4, 4, 0, 2], 5),
        ([2, 1, 0, 0], [7, 1, 4, 0, 2], 5),
        ([3, 0, 4, 3], [4, 1, 4, 0, 5], 5),
        ([5, 9, -9, 9], [7, 1, 4, 0, 2], 5),
    ];
    for (numbers, troops, purse) in examples {
        let after = Ring::p().after(0, numbers, ANY_DICE);
        assert_eq!((after.troops(), after.purses()), (troops.into(), vec![purse, 3, 0]), "{numbers:?}");
        assert_eq!(after.owners(), "001-2");
    }
}

// The original's example assists 3 from 0, which only its kit allowed: they have no link.
#[test]
fn an_assisted_neutral_stays_neutral() {
    let after = Ring::p().after(1, [3, 2, 3, 2], ANY_DICE);
    assert_eq!((after.troops(), after.owners()), (vec![7, 1, 2, 2, 2], "001-2".into()));
}

#[test]
fn an_invalid_action_says_why_and_changes_nothing() {
    let misspelt = "a list must be four integers [type, src, dest, troops], of type 0 to 5";
    let examples = [
        ([0, 0, 1, 6], "your purse holds 5, not 6"),
        ([0, 0, 2, 1], "country 2 is not yours"),
        ([0, 0, 1, -2], "an amount is positive, 0 for all or -1 for half, not -2"),
        ([2, 0, 1, 7], "one troop must stay behind, and country 0 has only 7"),
        ([2, 0, 4, 1], "country 4 is not yours"),
        ([3, 0, 1, 3], "country 1 is yours, so you can only move troops to it"),
        ([1, 1, 2, 0], "an attack takes 2 troops, and country 1 has 1"),
        ([1, 2, 3, 0], "country 2 is not yours"),
        ([4, 0, 0, 1], "you cannot donate to yourself"),
        ([1, 0, 3, 0], "country 0 has no link to country 3"),
        ([3, 0, 3, 2], "country 0 has no link to country 3"),
        ([1, 0, 5, 0], "countries are numbered from 0 to 4"),
        ([1, 0, -1, 0], "countries are numbered from 0 to 4"),
        ([1, 65_536, 4, 0], "countries are numbered from 0 to 4"),
        ([4, 0, 257, 1], "players are numbered from 0 to 2"),
        ([0, 0, 1, 1 << 32], "your purse holds 5, not 2147483647"),
        ([6, 0, 0, 0], misspelt),
        ([-1, 0, 0, 0], misspelt),
    ];
    for (numbers, reason) in examples {
        let mut ring = Ring::p();
        assert_eq!(ring.play(0, numbers, ANY_DICE).unwrap_err().to_string(), reason);
        assert_eq!(ring, Ring::p());
    }
}

#[test]
fn nothing_can_leave_an_empty_country() {
    let mut ring = Ring::new([0, 1, 1, 0, 1], [Some(0), Some(0), Some(1), None, Some(2)], [0; 3]);
    assert!([0, -1, 1].iter().all(|&amount| ring.play(0, [2, 0, 1, amount], ANY_DICE).is_err()));
}

#[test]
fn half_of_one_stonk_is_none() {
    let ring = Ring::p().after(0, [0, 0, 0, 4], ANY_DICE);
    assert_eq!(ring.clone().after(0, [0, 0, 1, -1], ANY_DICE), ring);
}

#[test]
fn a_donation_comes_from_the_purse_whatever_src_is() {
    let purses = [2, 0, -1].map(|amount| Ring::p().after(0, [4, 2, 1, amount], ANY_DICE).purses());
    assert_eq!(purses, [[3, 5, 0], [0, 8, 0], [3, 5, 0]]);
}

#[test]
fn the_dead_can_take_and_give_donations_and_do_nothing_else() {
    let ring = Ring::new([7, 1, 4, 0, 0], [Some(0), Some(0), Some(1), None, Some(2)], [5, 0, 3]);
    let ring = ring.after(0, [1, 0, 4, 0], ANY_DICE).after(0, [4, 0, 2, 2], ANY_DICE);
    assert_eq!((ring.purses(), &ring.view.dead[..]), (vec![3, 0, 5], &[Seat(2)][..]));
    let expected = [[4, 0, 0, 0], [4, 0, 1, 0], [4, 0, 0, -1], [4, 0, 1, -1], [5, 0, 0, 0]];
    assert!(ring.view.valid_actions(&ring.map, Seat(2)).eq(expected.map(action)));
    assert_eq!(ring.after(2, [4, 0, 0, 1], ANY_DICE).purses(), [4, 0, 4]);
}

#[test]
fn the_valid_actions_of_position_p_come_in_the_original_order() {
    let Ring { map, view } = Ring::p();
    let deployments = [[0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, -1], [0, 0, 1, -1]];
    let along_links = [[1, 0, 4, 0], [2, 0, 1, 0], [2, 0, 1, -1], [3, 0, 4, 0], [3, 0, 4, -1]];
    let the_rest = [[4, 0, 1, 0], [4, 0, 2, 0], [4, 0, 1, -1], [4, 0, 2, -1], [5, 0, 0, 0]];
    let expected: Vec<Action> = deployments.into_iter().chain(along_links).chain(the_rest).map(action).collect();
    assert_eq!(view.valid_actions(&map, Seat(0)).collect::<Vec<_>>(), expected);
    assert_eq!(view.deployments(Seat(2)).chain(view.donations(Seat(2))).count(), 0);
}

#[test]
fn listed_actions_are_valid_and_look_ahead_foresees_the_next_view() {
    let mut game = start(&Settings { rounds: 600, ..on_map("small") }, 3, 1).unwrap();
    let (mut choices, mut dice) = (Rng::new(Seed(0), "test"), Rng::new(Seed(1), "dice"));
    while game.outcome().is_none() {
        let mut view = game.position().clone();
        let actions: Vec<Action> = view.valid_actions(game.map(), view.seat).collect();
        assert!(actions.iter().all(|&action| view.check(game.map(), view.seat, action).is_ok()));
        let action = *choices.pick(&actions).unwrap();
        view.play(game.map(), view.seat, action, Dice::roll(&mut dice)).unwrap();
        view.end_turn(game.terms());
        game.step(&[action], &mut Events::refusals_only());
        assert_eq!(&view, game.position());
        assert!(Seats::all(3).iter().all(|seat| view.countries_of(seat).count() as i64 == game.score(seat)));
    }
}

#[test]
fn a_link_may_be_one_way() {
    let map = super::map("A B\nB C\nC D\nD E\nE A\n");
    let mut ring = Ring { map, ..Ring::p() };
    assert!(ring.play(0, [1, 0, 4, 0], ANY_DICE).is_err());
    assert!(ring.play(2, [1, 4, 0, 0], ANY_DICE).is_ok());
}

#[test]
fn a_refused_action_uses_the_turn_and_goes_into_the_log() {
    let (mut game, mut events) = (start(&on_map(RING), 2, 0).unwrap(), Events::recording());
    game.step(&[action([4, 0, 0, 1])], &mut events);
    assert_eq!((events.refusals()[0].seat, game.to_move()), (Seat(0), Seats::only(Seat(1))));
    assert_eq!(events.refusals()[0].reason, "you cannot donate to yourself");
}

#[test]
fn a_json_reply_is_named_or_four_integers() {
    let read = |reply: &str| Conquer::action_from_json(reply.as_bytes()).ok();
    let half = Action::Move { from: Country(3), to: Country(4), troops: Amount::HALF };
    for reply in [r#"{"move": {"from": 3, "to": 4, "troops": -1}}"#, " [2, 3, 4, -1]", "[2.0, 3, 4, -1.0]"] {
        assert_eq!(read(reply), Some(half));
    }
    assert_eq!(["null", r#""nothing""#].map(read), [Some(Action::Nothing); 2]);
    assert_eq!(["[]", "[0, 0, 1]", "[0, 0, 1, 2, 3]", "[0, 0, 1, 2.5]"].map(read), [Some(Action::Misspelt); 4]);
    assert_eq!(["attack", r#"["attack"]"#, "7"].map(read), [None; 3]);
}

#[test]
fn a_view_is_plain_lists_in_json() {
    let message: Value = serde_json::from_slice(&Message::<Briefing, View>::Turn(Ring::p().view).to_json()).unwrap();
    let expected = json!({
        "type": "turn", "turn": 1, "round": 1, "seat": 0, "income_in": 180, "dead": [],
        "players": [{"stonks": 5, "countries": 2}, {"stonks": 3, "countries": 1}, {"stonks": 0, "countries": 1}],
        "owners": [0, 0, 1, null, 2], "troops": [7, 1, 4, 0, 2],
    });
    assert_eq!(message, expected);
}
