//! Decides which resource each miner goes for. A miner keeps its errand for a whole trip: if all of them followed the
//! need of the moment, they would turn back and forth together and bring in nothing.

use std::collections::BTreeMap;

use fuelpit_sdk::miners::{Id, Resource, Ship, Stock};

use crate::situation::Situation;

/// The extra steps that a resource is worth while the lack of it holds back building.
const SHORTAGE_STEPS: u32 = 40;
/// With enough of both resources for this many miners, neither holds anything back.
const PLENTY: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Errand {
    resource: Resource,
    /// How many steps longer a round trip may be for its sake.
    premium: u32,
}

impl Errand {
    /// The steps that a trip counts extra for yielding this resource.
    pub(crate) fn handicap(self, resource: Resource) -> u32 {
        if resource == self.resource { 0 } else { self.premium }
    }
}

#[derive(Default)]
pub(crate) struct Errands(BTreeMap<Id, Errand>);

impl Errands {
    /// Pairs each miner with its errand, which is a new one if it has just come home.
    pub(crate) fn assign<'a>(&mut self, situation: &Situation, miners: Vec<&'a Ship>) -> Vec<(&'a Ship, Errand)> {
        let is_home = |miner: &Ship| !miner.cargo.is_empty() && situation.is_in_base(miner);
        self.0.retain(|&id, _| situation.me.ship(id).is_some_and(|miner| !is_home(miner)));

        let hold = situation.settings.hold;
        let mut expected = situation.me.stock;
        for miner in &miners {
            expected = expected.plus(Stock::of(&miner.cargo));
            if let Some(errand) = self.0.get(&miner.id) {
                expected[errand.resource] += hold - miner.cargo.len() as u32;
            }
        }
        let with_errand = |miner: &'a Ship| {
            let errand = self.0.entry(miner.id).or_insert_with(|| {
                let errand = most_useful(situation, expected);
                expected[errand.resource] += hold;
                errand
            });
            (miner, *errand)
        };
        miners.into_iter().map(with_errand).collect()
    }
}

/// For the resource that would pay for the fewer miners or, with plenty of both, for the one that scores more.
fn most_useful(situation: &Situation, expected: Stock) -> Errand {
    let (cost, worth) = (situation.settings.miner.cost, situation.settings.worth);
    let miners_worth = |resource| expected[resource].checked_div(cost[resource]).unwrap_or(u32::MAX);
    let ore_if = |condition| if condition { Resource::Ore } else { Resource::Fuel };
    let scarce = ore_if(miners_worth(Resource::Ore) <= miners_worth(Resource::Fuel));
    if miners_worth(scarce) < PLENTY {
        Errand { resource: scarce, premium: SHORTAGE_STEPS }
    } else {
        Errand { resource: ore_if(worth.ore > worth.fuel), premium: situation.temperament.greed }
    }
}
