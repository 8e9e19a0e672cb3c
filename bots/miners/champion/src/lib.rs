//! Mines, builds bases and turrets, defends them, and sends out waves that raid miners and besiege bases.
//!
//! Each turn starts from a fresh `Situation`. The expansion, the army and the mines then take their ships in that
//! order and say how much each would like each tile. `Traffic` turns those wishes into moves that cannot collide.

mod army;
mod errands;
mod expansion;
mod force;
mod mining;
mod placement;
mod prospecting;
mod route;
mod shipyard;
mod situation;
mod stock;
mod tactics;
mod temperament;
mod traffic;

use fuelpit_sdk::miners::{Briefing, Miners, Order, View};
use fuelpit_sdk::{Bot, Rng, Seed, export_bot};

use crate::army::Army;
use crate::errands::Errands;
use crate::expansion::Expansion;
use crate::situation::Situation;
use crate::temperament::Temperament;
use crate::traffic::Traffic;

pub struct Champion {
    briefing: Briefing,
    temperament: Temperament,
    expansion: Expansion,
    army: Army,
    errands: Errands,
}

impl Bot for Champion {
    type Game = Miners;

    fn new(briefing: Briefing) -> Self {
        let mut rng = rng_for(&briefing.view);
        Self {
            briefing,
            temperament: Temperament::draw(&mut rng),
            expansion: Expansion::default(),
            army: Army::new(rng),
            errands: Errands::default(),
        }
    }

    fn turn(&mut self, view: View) -> Vec<Order> {
        let situation = Situation::new(&self.briefing, &self.temperament, &view);
        let mut traffic = Traffic::new(&situation);
        let mut stock = view.me().stock;

        let set_aside = self.expansion.direct(&situation, &mut stock, &mut traffic);
        self.army.direct(&situation, &mut traffic);
        mining::direct(&situation, &mut self.errands, &mut stock, &mut traffic);

        let mut orders = shipyard::build(&situation, stock, set_aside, &mut traffic);
        orders.extend(traffic.into_orders());
        // In a steady order, the replay compresses better.
        orders.sort_by_key(|order| order.id);
        orders
    }
}

/// A native build has no match seed, so the seat and the map are mixed in to keep two champions from mirroring.
fn rng_for(view: &View) -> Rng {
    let units: u64 = view.deposits.iter().map(|deposit| u64::from(deposit.amount)).sum();
    let seed = fuelpit_sdk::rng().next_u64() ^ (2 * units + u64::from(view.seat.0));
    Rng::new(Seed(seed.into()), "champion")
}

export_bot!(Champion);
