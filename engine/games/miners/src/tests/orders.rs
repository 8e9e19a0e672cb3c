use fuelpit_core::Encoding;

use super::*;
use crate::Direction::{Down, Right, Up};
use crate::Kind::{Fighter, Miner, Turret};
use crate::Stock;

#[test]
fn only_the_first_move_and_the_first_work_order_count() {
    let mut game = empty_board();
    let miner = game.put_miner("", 5, 5);
    game.put_deposit(Resource::Ore, 9, 6, 5);
    let order = || Order::to(miner);
    let refused = game.play(
        [order(), order().build(Fighter), order().mine(Right), order().step(Up), order().mine(Right).step(Down)],
        [],
    );
    let miner = game.ship(miner).unwrap();
    assert_eq!((&miner.cargo, miner.pos), (&hold("O"), Pos::new(5, 4)));
    let expected =
        ["miner 3 can only build a base or a turret", "miner 3 already has a move", "miner 3 already has a work order"];
    assert_eq!(refused, expected);
}

#[test]
fn a_base_builds_one_ship_a_turn_which_takes_orders_from_the_next() {
    let mut game = empty_board();
    game.board.players[0].stock = Stock::new(100, 100);
    game.play([Order::to(MY_BASE).build(Miner), Order::to(MY_BASE).build(Miner), Order::to(Id(3)).step(Right)], []);
    assert_eq!(game.building(MY_BASE).unwrap().ships, [Id(3)]);
    assert_eq!(game.players()[0].stock, Stock::new(92, 98));
}

#[test]
fn ships_about_to_leave_still_fill_a_base() {
    let mut game = empty_board();
    game.board.players[0].stock = Stock::new(100, 100);
    let miners = [(); 30].map(|()| game.put(ME, Miner, 0, 0));
    let refused = game.play([Order::to(miners[0]).step(Right), Order::to(MY_BASE).build(Fighter)], []);
    assert_eq!(refused, ["base 1 cannot build a fighter: its docks are full"]);
    assert_eq!(game.players()[0].ships.len(), 30);
}

#[test]
fn enemy_units_do_not_obey() {
    let mut game = empty_board();
    let miner = game.put(FOE, Miner, 5, 5);
    assert_eq!(game.play([Order::to(miner).step(Up)], []), ["you have no ship or building with the id 3"]);
    assert_eq!(game.ship(miner).unwrap().pos, Pos::new(5, 5));
}

#[test]
fn a_named_direction_has_no_fallback() {
    let mut game = empty_board();
    let miner = game.put_miner("", 5, 5);
    game.put_deposit(Resource::Ore, 9, 6, 5);
    game.play([Order::to(miner).mine(Up)], []);
    assert_eq!(game.deposits()[0].amount, 9);
}

#[test]
fn site_min_cargo_stops_empty_miners_from_paving() {
    let mut game = empty_board();
    game.settings.site_min_cargo = 1;
    let miners = [game.put_miner("", 5, 5), game.put_miner("O", 7, 5)];
    game.play(miners.map(|id| Order::to(id).build(Turret)), []);
    assert_eq!(miners.map(|id| game.ship(id).unwrap().docked), [false, true]);
}

#[test]
fn orders_read_the_same_from_json_and_from_postcard() {
    let expected = [
        Order::to(Id(3)).step(Right).mine(None),
        Order::to(Id(300)).cargo(hold("OF")),
        Order::to(Id(1)).build(Fighter),
    ];
    let json =
        br#"[{"id": 3, "move": "right", "work": {"mine": null, "why": "ore"}, "note": "unknown keys are ignored"},
        {"id": 300, "work": {"cargo": ["ore", "fuel"]}}, {"id": 1, "move": null, "work": {"build": "fighter"}}]"#;
    let packed = [3, /**/ 3, 1, 3, 1, 0, 0, /**/ 0xac, 2, 0, 1, 1, 2, 0, 1, /**/ 1, 0, 1, 2, 1];
    assert_eq!(Encoding::Json.decode::<Miners>(json).unwrap(), expected);
    assert_eq!(Encoding::Packed.decode::<Miners>(&packed).unwrap(), expected);
    assert_eq!(Encoding::Json.decode::<Miners>(b"null").unwrap(), []);
}

#[test]
fn a_mistake_in_a_json_reply_is_located() {
    let error = Encoding::Json.decode::<Miners>(br#"[{"id": 3}, {"id": 5, "move": "north"}]"#).unwrap_err();
    assert!(
        error.to_string().starts_with("[1].move: unknown variant `north`, expected one of `left`, `up`"),
        "{error}"
    );
}
