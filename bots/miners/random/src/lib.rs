//! Gives each ship and base a random order, with no thought for collisions.

use fuelpit_sdk::miners::{Briefing, Direction, Kind, Miners, Order, Ship, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

pub struct Random {
    rng: Rng,
}

impl Bot for Random {
    type Game = Miners;

    fn new(_: Briefing) -> Self {
        Self { rng: fuelpit_sdk::rng() }
    }

    fn turn(&mut self, view: View) -> Vec<Order> {
        let mut orders: Vec<Order> = view.me().ships.iter().map(|ship| self.order_ship(ship)).collect();
        for base in view.me().bases() {
            let kind = if self.rng.below(2) == 0 { Kind::Miner } else { Kind::Fighter };
            orders.push(Order::to(base.id).build(kind));
        }
        orders
    }
}

impl Random {
    fn order_ship(&mut self, ship: &Ship) -> Order {
        // Docked ships seldom leave, or nearly all would crash into each other in the first turn.
        let choices = if ship.docked { 40 } else { 5 };
        let order = Order::to(ship.id).step(Direction::ALL.get(self.rng.below(choices) as usize).copied());
        match ship.kind {
            Kind::Miner if ship.docked => order.unload(),
            Kind::Miner if self.rng.below(100) == 0 => order.build(Kind::Turret),
            Kind::Miner => order.mine(None),
            _ => order,
        }
    }
}

export_bot!(Random);
