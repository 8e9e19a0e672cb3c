//! What it takes to conquer one neighbour.

use fuelpit_sdk::conquer::{Action, Amount, Country, Map, View};

use crate::budget::Budget;

/// With three dice against two, a throw costs the attacker 0.92 troops and the defender 2.08.
const LOSSES_PER_DEFENDER: f32 = 0.44;
const THROWS_PER_DEFENDER: f32 = 0.48;
/// What a turn is worth in stonks when there are plenty of turns.
const PRICE_OF_A_SPARE_TURN: f32 = 0.1;
/// Troops on the map can be attacked and are slow to move, so they are worth less than stonks.
const PRICE_OF_A_TROOP_IN_PLACE: f32 = 0.6;

#[derive(Clone, Copy)]
pub(crate) struct Strike {
    from: Country,
    pub(crate) to: Country,
    attackers: u32,
    defenders: u32,
}

/// The troops that a conquest uses up on average, the one that moves in included.
pub(crate) fn cost_of_taking(defenders: u32) -> f32 {
    // A lone defender always falls to two troops, and at worst our own country is left empty.
    if defenders <= 1 { 1.0 } else { 1.0 + LOSSES_PER_DEFENDER * defenders as f32 }
}

impl Strike {
    pub(crate) fn all_from(map: &Map, view: &View, from: Country) -> impl Iterator<Item = Self> {
        let targets = map.links(from).iter().filter(|&&to| view.owner(to) != Some(view.seat));
        targets.map(move |&to| Self { from, to, attackers: view.troops(from), defenders: view.troops(to) })
    }

    /// The troops to deploy before the next throw. Two dice against two is a losing bet, so that takes a third.
    pub(crate) fn shortfall(self) -> u32 {
        let needed: u32 = if self.defenders <= 1 { 2 } else { 3 };
        needed.saturating_sub(self.attackers)
    }

    /// The stonks and the turns that it takes, each weighed by its scarcity.
    pub(crate) fn price(self, budget: &Budget) -> f32 {
        let troops = cost_of_taking(self.defenders);
        let in_place = troops.min(self.attackers as f32 - 1.0).max(0.0);
        let stonks = troops - in_place * (1.0 - PRICE_OF_A_TROOP_IN_PLACE) + f32::from(self.attackers == 0);
        let turns = (self.defenders as f32 * THROWS_PER_DEFENDER).max(1.0) + f32::from(self.shortfall() > 0);
        stonks * (1.0 - budget.haste) + turns * budget.haste.max(PRICE_OF_A_SPARE_TURN)
    }

    pub(crate) fn next_step(self, map: &Map, view: &View, budget: &Budget) -> Action {
        if self.shortfall() == 0 {
            return Action::Attack { from: self.from, to: self.to };
        }
        // In a hurry, one deployment pays for every neighbour, and for the bad luck that would call for another.
        let troops = if budget.haste > 0.0 {
            Self::all_from(map, view, self.from).map(|strike| cost_of_taking(strike.defenders) + budget.haste).sum()
        } else {
            cost_of_taking(self.defenders)
        };
        let wanted = (troops as u32 + 1).saturating_sub(self.attackers) + budget.garrison;
        Action::Deploy { to: self.from, troops: Amount(wanted.clamp(self.shortfall(), budget.stonks) as i32) }
    }
}
