use fuelpit_core::{FaultKind, Game};

use super::*;
use crate::Direction::{Down, Left, Right, Up};
use crate::Kind::{Base, Fighter, Miner, Turret};
use crate::Resource::{Fuel, Ore};
use crate::{Site, Stock};

#[test]
fn an_exhausted_deposit_can_be_entered_in_the_same_turn() {
    let mut game = empty_board();
    let miner = game.put_miner("", 5, 5);
    game.put_deposit(Fuel, 1, 5, 4);
    game.put_deposit(Ore, 9, 6, 5);
    game.play([Order::to(miner).mine(None).step(Up)], []);
    let miner = game.ship(miner).unwrap();
    assert_eq!((&miner.cargo, miner.pos), (&hold("F"), Pos::new(5, 4)));
    assert_eq!(game.deposits(), [Deposit { pos: Pos::new(6, 5), resource: Ore, amount: 9 }]);
}

#[test]
fn contested_deposit_pays_nobody() {
    let mut game = empty_board();
    let miners = [game.put_miner("", 5, 5), game.put_miner("", 7, 5)];
    game.put_deposit(Ore, 1, 6, 5);
    game.play(miners.map(|id| Order::to(id).mine(None)), []);
    assert_eq!(miners.map(|id| game.ship(id).unwrap().cargo.len()), [0, 0]);
    assert_eq!(game.deposits()[0].amount, 1);
}

#[test]
fn this_turns_unloading_pays_for_a_ship() {
    let mut game = empty_board();
    game.board.players[0].stock = Stock::new(5, 1);
    let miner = game.put_miner("OOOF", 0, 0);
    game.play([Order::to(MY_BASE).build(Miner), Order::to(miner).unload().step(Right)], []);
    assert_eq!(game.players()[0].stock, Stock::new(0, 0));
    assert_eq!(game.ship(miner).unwrap().pos, Pos::new(1, 0));
    assert_eq!(game.building(MY_BASE).unwrap().ships, [Id(4)]);
    assert_eq!(game.score(ME), 115);
}

#[test]
fn a_load_that_the_stock_cannot_cover_changes_nothing() {
    let mut game = empty_board();
    game.board.players[0].stock = Stock::new(5, 1);
    let miner = game.put_miner("O", 0, 0);
    game.play([Order::to(miner).cargo(hold("FF"))], []);
    assert_eq!((&game.ship(miner).unwrap().cargo, game.players()[0].stock), (&hold("O"), Stock::new(5, 1)));
    game.play([Order::to(miner).cargo(hold("FOO"))], []);
    assert_eq!((&game.ship(miner).unwrap().cargo, game.players()[0].stock), (&hold("FOO"), Stock::new(4, 0)));
}

#[test]
fn enemies_swap_places_safely_and_then_shoot() {
    let mut game = empty_board();
    let miners = [game.put(ME, Miner, 5, 5), game.put(FOE, Miner, 6, 5)];
    game.play([Order::to(miners[0]).step(Right)], [Order::to(miners[1]).step(Left)]);
    assert_eq!(miners.map(|id| game.ship(id).unwrap().pos.x), [6, 5]);
    assert_eq!(miners.map(|id| game.health(id)), [Some(1700); 2]);
    assert_eq!(game.scores(), [92, 92]);
}

#[test]
fn following_a_blocked_ship_destroys_both() {
    let mut game = empty_board();
    let ships = [game.put(ME, Miner, 5, 5), game.put(ME, Fighter, 6, 5)];
    game.put_deposit(Ore, 9, 7, 5);
    game.play(ships.map(|id| Order::to(id).step(Right)), []);
    assert_eq!(game.players()[0].ships, []);
}

#[test]
fn miners_dock_before_fighters_and_the_rest_is_destroyed() {
    let mut game = empty_board();
    let turret = game.put(ME, Turret, 5, 5);
    (0..3).for_each(|_| _ = game.put(ME, Miner, 5, 5));
    let (fighter, miner) = (game.put(ME, Fighter, 4, 5), game.put(ME, Miner, 5, 4));
    game.play([Order::to(fighter).step(Right), Order::to(miner).step(Down)], []);
    assert_eq!(game.building(turret).unwrap().ships.last(), Some(&miner));
    assert_eq!(game.ship(fighter), None);
    assert_eq!(game.score(ME), 200);
}

#[test]
fn docked_ships_shoot_but_are_never_targets() {
    let mut game = empty_board();
    let fighter = game.put(ME, Fighter, 16, 0);
    let foes = [FOE_BASE, game.put(FOE, Miner, 17, 0), game.put(FOE, Miner, 16, 3), game.put(FOE, Fighter, 19, 0)];
    game.idle(1);
    assert_eq!(foes.map(|id| game.health(id).unwrap()), [9800, 1800, 1800, 3000]);
    assert_eq!(game.health(fighter), Some(2100));
    assert_eq!(game.scores(), [92, 134]);
}

#[test]
fn damage_is_shared_among_targets_and_rounded_down() {
    let mut game = empty_board();
    let turret = game.put(ME, Turret, 5, 5);
    let miners = [2, 3, 4, 6, 7, 8, 9].map(|x| game.put(FOE, Miner, x, 5));
    game.idle(1);
    assert_eq!(miners.map(|id| game.health(id)), [Some(1872); 7]);
    assert_eq!(game.health(turret), Some(8000));
}

#[test]
fn two_miners_in_range_kill_each_other_in_turn_7() {
    let mut game = empty_board();
    let miners = [game.put(ME, Miner, 5, 5), game.put(FOE, Miner, 7, 5)];
    game.idle(6);
    assert_eq!(miners.map(|id| game.health(id)), [Some(200); 2]);
    game.idle(1);
    assert_eq!(miners.map(|id| game.health(id)), [None; 2]);
}

#[test]
fn a_turret_kills_a_fighter_in_turn_4() {
    let mut game = empty_board();
    let (fighter, turret) = (game.put(ME, Fighter, 5, 5), game.put(FOE, Turret, 8, 5));
    game.idle(3);
    assert_eq!(game.health(fighter), Some(300));
    game.idle(1);
    assert_eq!([game.health(fighter), game.health(turret)], [None, Some(5600)]);
    assert_eq!(game.scores(), [75, 106]);
}

#[test]
fn a_base_falls_with_its_docked_ships_and_the_game_ends() {
    let mut game = empty_board();
    game.put(ME, Fighter, 16, 0);
    let miner = game.put(FOE, Miner, 19, 0);
    game.idle(16);
    assert_eq!(game.outcome(), None);
    game.idle(1);
    assert_eq!([game.health(FOE_BASE), game.health(miner)], [None; 2]);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ranks, outcome.scores), (vec![1, 2], vec![100, 0]));
}

#[test]
fn a_site_made_this_turn_destroys_an_enemy_that_steps_in() {
    let mut game = empty_board();
    let (miner, fighter) = (game.put_miner("", 5, 5), game.put(FOE, Fighter, 6, 5));
    game.play([Order::to(miner).build(Turret).step(Left)], [Order::to(fighter).step(Left)]);
    let site = &game.players()[0].buildings[1];
    assert_eq!((site.kind, site.pos), (Kind::Site, Pos::new(5, 5)));
    assert_eq!(game.ship(miner).unwrap().pos, Pos::new(4, 5));
    assert_eq!(game.ship(fighter), None);
    assert_eq!(game.scores(), [96, 75]);
}

#[test]
fn a_finished_site_keeps_its_first_kind_and_gets_full_health() {
    let mut game = empty_board();
    let site = game.put(ME, Kind::Site, 5, 5);
    let building = game.board.building_at(Pos::new(5, 5)).unwrap();
    (building.health, building.site) = (100, Some(Site { builds: Turret, delivered: Stock::new(19, 4) }));
    let miner = game.put_miner("OFFO", 5, 5);
    game.play([Order::to(miner).build(Base)], []);
    assert_eq!(game.building(site), None);
    let turret = game.building(Id(5)).unwrap();
    assert_eq!((turret.kind, turret.health, &turret.ships), (Turret, 8000, &vec![miner]));
    assert_eq!(game.ship(miner).unwrap().cargo, hold("FO"));
    assert_eq!(game.score(ME), 140);
}

#[test]
fn losing_the_last_base_loses_whatever_the_score() {
    let mut game = empty_board();
    game.board.players[1].stock = Stock::new(1000, 0);
    game.put(ME, Fighter, 16, 0);
    game.put(FOE, Kind::Site, 10, 8);
    game.idle(17);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ranks, outcome.scores), (vec![1, 2], vec![100, 2001]));
}

#[test]
fn the_score_decides_when_both_lose_their_last_base_together() {
    let mut game = empty_board();
    game.board.players[1].stock = Stock::new(1, 0);
    game.put(ME, Fighter, 16, 0);
    game.put(FOE, Fighter, 3, 0);
    game.idle(17);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ranks, outcome.scores), (vec![2, 1], vec![25, 27]));
}

#[test]
fn a_fault_loses_and_its_turn_is_not_resolved() {
    let mut game = empty_board();
    let miner = game.put(FOE, Miner, 5, 5);
    game.fault(FOE, FaultKind::BadReply);
    let mut both = game.clone();
    game.play([], [Order::to(miner).step(Up)]);
    assert_eq!(game.ship(miner).unwrap().pos, Pos::new(5, 5));
    assert_eq!(game.outcome().unwrap().ranks, [1, 2]);

    both.board.players[0].score += 1;
    both.fault(ME, FaultKind::Trap);
    both.idle(1);
    assert_eq!(both.outcome().unwrap().ranks, [1, 1]);
}
