//! Puts up one building at a time, with miners that are borrowed as couriers.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use fuelpit_sdk::miners::{Id, Kind, Pos, Resource, Ship, Stock, Work};

use crate::placement;
use crate::route::Route;
use crate::situation::Situation;
use crate::stock::less;
use crate::traffic::{STEP, Traffic};

/// The turns between two searches for something to build.
const PLANNING_INTERVAL: u32 = 5;
/// After this many turns a project is dropped, so that it cannot tie up the stock for ever.
const TIME_ALLOWED: u32 = 90;
/// How many steps out of its way home a full miner will go to supply a site.
const MAX_DETOUR: u32 = 3;

#[derive(Default)]
pub(crate) struct Expansion {
    project: Option<Project>,
}

struct Project {
    kind: Kind,
    pos: Pos,
    deadline: u32,
    couriers: BTreeSet<Id>,
}

impl Expansion {
    /// Takes what the couriers load from `stock`, and returns what they have yet to fetch.
    pub(crate) fn direct(&mut self, situation: &Situation, stock: &mut Stock, traffic: &mut Traffic) -> Stock {
        self.project.take_if(|project| project.is_over(situation));
        if self.project.is_none() && situation.turn.is_multiple_of(PLANNING_INTERVAL) {
            let deadline = situation.turn + TIME_ALLOWED;
            let project = |(kind, pos)| Project { kind, pos, deadline, couriers: BTreeSet::new() };
            self.project = placement::next_building(situation).map(project);
        }
        self.project.as_mut().map(|project| project.supply(situation, stock, traffic)).unwrap_or_default()
    }
}

impl Project {
    fn is_over(&self, situation: &Situation) -> bool {
        let is_built =
            situation.me.buildings.iter().any(|building| building.pos == self.pos && building.site.is_none());
        is_built || situation.turn > self.deadline || !placement::is_workable(situation, self.pos)
    }

    fn supply(&mut self, situation: &Situation, stock: &mut Stock, traffic: &mut Traffic) -> Stock {
        let settings = situation.settings;
        let site = situation.me.buildings.iter().find(|building| building.pos == self.pos).and_then(|found| found.site);
        let missing = less(settings.cost(self.kind), site.map(|site| site.delivered).unwrap_or_default());
        let least_load = if site.is_some() { 0 } else { settings.site_min_cargo as usize };
        let route = Route::new(&situation.safe_maze, [self.pos]);
        let is_useful = |miner: &Ship, wanted: Stock| {
            let can_deliver = route.reaches(miner.pos) && miner.cargo.len() >= least_load;
            // A building that costs nothing still takes a miner to start it.
            can_deliver && (missing == Stock::default() || miner.cargo.iter().any(|&resource| wanted[resource] > 0))
        };
        self.couriers.retain(|&id| situation.me.ship(id).is_some_and(|miner| is_useful(miner, missing)));
        let underway = self.couriers.iter().filter_map(|&id| situation.me.ship(id));
        let mut unfetched = underway.fold(missing, |left, miner| less(left, Stock::of(&miner.cargo)));

        for miner in traffic.free_ships().filter(|ship| ship.kind == Kind::Miner).collect::<Vec<_>>() {
            let is_passing = route.steps(miner.pos) <= situation.to_base.steps(miner.pos) + MAX_DETOUR;
            let mut work = (miner.pos == self.pos).then_some(Work::Build(self.kind));
            if !self.couriers.contains(&miner.id) {
                let load = if situation.is_in_base(miner) && route.reaches(miner.pos) {
                    let Some(cargo) = next_load(unfetched, settings.hold).filter(|cargo| cargo.len() >= least_load)
                    else {
                        continue;
                    };
                    let load = Stock::of(&cargo);
                    let Some(left) = stock.plus(Stock::of(&miner.cargo)).minus(load) else { continue };
                    (*stock, work) = (left, Some(Work::Cargo(cargo)));
                    load
                } else if is_passing && situation.is_full(miner) && is_useful(miner, unfetched) {
                    Stock::of(&miner.cargo)
                } else {
                    continue;
                };
                unfetched = less(unfetched, load);
                self.couriers.insert(miner.id);
            }
            traffic.direct(miner, work, |tile| route.steps(tile) * STEP);
        }
        unfetched
    }
}

/// As much of `wanted` as fits in a hold, with the ore first because it is the easier to come by.
fn next_load(wanted: Stock, hold: u32) -> Option<Vec<Resource>> {
    let units = [Resource::Ore, Resource::Fuel].into_iter().flat_map(|unit| repeat_n(unit, wanted[unit] as usize));
    Some(units.take(hold as usize).collect()).filter(|load: &Vec<_>| !load.is_empty())
}
