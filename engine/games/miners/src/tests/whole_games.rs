use fuelpit_core::Seed;

use super::*;
use crate::Direction::{Down, Left, Right, Up};
use crate::View;

type Script = fn(&View) -> Vec<Order>;

fn play_until(game: &mut Miners, scripts: [Script; 2], last_turn: u32) {
    while game.outcome().is_none() && game.view(ME).turn <= last_turn {
        game.play(scripts[0](&game.view(ME)), scripts[1](&game.view(FOE)));
    }
}

/// Shuttles its first miner along the base's row.
fn tutorial(view: &View) -> Vec<Order> {
    let Some(miner) = view.me().miners().next() else { return vec![] };
    let is_full = miner.cargo.len() == 4;
    let facing = if is_full == (view.seat == ME) { Left } else { Right };
    let order = Order::to(miner.id);
    vec![if view.deposits.iter().any(|deposit| deposit.pos == miner.pos.step(facing)) {
        order.mine(facing)
    } else if is_full && view.me().bases().any(|base| base.pos == miner.pos) {
        order.unload()
    } else {
        order.step(facing)
    }]
}

#[test]
fn the_tutorial_bot_scores_as_in_the_original() {
    let final_scores = |opponent: Script| {
        [0, 1, 120].map(|seed| {
            let mut game = Miners::new(&Settings::default(), 2, Seed(seed)).unwrap();
            play_until(&mut game, [tutorial, opponent], u32::MAX);
            game.scores()
        })
    };
    assert_eq!(final_scores(|_| vec![]), [[150, 350], [526, 350], [545, 350]]);
    assert_eq!(final_scores(tutorial), [[150, 150], [492, 492], [409, 409]]);
}

/// Gives each base and ship an order drawn from the CRC-32 of the turn and its id.
fn stress(view: &View) -> Vec<Order> {
    let forward = if view.seat == ME { Right } else { Left };
    let bases = view.me().bases().map(|base| (base.id, base.kind));
    let mut pieces: Vec<_> = bases.chain(view.me().ships.iter().map(|ship| (ship.id, ship.kind))).collect();
    pieces.sort();
    let order = |(id, kind): (Id, Kind)| {
        let r = crc32fast::hash(format!("{}:{id}", view.turn).as_bytes());
        let step = [Some(Left), Some(Up), Some(Down), Some(Right), None, Some(forward), Some(forward)][r as usize % 7];
        let order = Order::to(id);
        match (kind, r / 7 % 16) {
            (Kind::Base, ..4) => order.build(Kind::Miner),
            (Kind::Base, ..8) => order.build(Kind::Fighter),
            (Kind::Base, _) => order,
            (Kind::Miner, ..10) => order.step(step).mine(None),
            (Kind::Miner, ..13) => order.step(step).unload(),
            (Kind::Miner, ..15) => order.step(step).cargo(hold("OOOF")),
            (Kind::Miner, _) => order.step(step).build(Kind::Turret),
            _ => order.step(step),
        }
    };
    pieces.into_iter().map(order).collect()
}

#[test]
fn the_stress_game_goes_as_in_the_original() {
    let rows = [
        (1, 10, [[4932, 1420, 377, 4, 2, 2], [5034, 1447, 384, 1, 5, 0]], 44, 2065),
        (1, 100, [[3795, 1063, 275, 4, 5, 14], [3466, 960, 250, 7, 2, 31]], 178, 1967),
        (1, 434, [[332, 77, 0, 1, 1, 67], [347, 70, 1, 1, 1, 82]], 501, 1657),
        (120, 531, [[343, 80, 0, 2, 0, 71], [247, 67, 0, 0, 0, 39]], 466, 1498),
    ];
    let mut settings = Settings::default();
    (settings.start.ore, settings.start.fuel) = (1500, 400);
    for (seed, turn, players, next_id, units_left) in rows {
        let mut game = Miners::new(&settings, 2, Seed(seed)).unwrap();
        play_until(&mut game, [stress, stress], turn);
        let summary = game.players().each_ref().map(|player| {
            let sites = player.buildings.iter().filter(|building| building.kind == Kind::Site).count();
            let (ore, fuel) = (player.stock.ore as usize, player.stock.fuel as usize);
            [player.score as usize, ore, fuel, player.miners().count(), player.fighters().count(), sites]
        });
        assert_eq!(summary, players, "seed {seed}, turn {turn}");
        assert_eq!(game.view(ME).next_id, Id(next_id));
        assert_eq!(game.deposits().iter().map(|deposit| deposit.amount).sum::<u32>(), units_left);
        assert_eq!(game.outcome().is_some(), turn > 400);
    }
}
