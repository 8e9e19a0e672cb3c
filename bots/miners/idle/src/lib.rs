//! Gives no orders. It is the smallest whole bot.

use fuelpit_sdk::miners::{Briefing, Miners, Order, View};
use fuelpit_sdk::{Bot, export_bot};

pub struct Idle;

impl Bot for Idle {
    type Game = Miners;

    fn new(_: Briefing) -> Self {
        Self
    }

    fn turn(&mut self, _: View) -> Vec<Order> {
        Vec::new()
    }
}

export_bot!(Idle);
