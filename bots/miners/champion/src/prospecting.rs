//! Shares out the deposits, so that miners neither queue for a tile nor chase the same last unit.

use std::collections::VecDeque;

use fuelpit_sdk::miners::{Direction, Grid, Pos, Resource, Ship};

use crate::errands::Errand;
use crate::situation::Situation;

/// The tiles that one turn's searches may visit between them. It matters only to vast fleets on vast maps.
const SEARCH_BUDGET: u32 = 300_000;

#[derive(Clone, Copy)]
struct Vein {
    resource: Resource,
    /// What nobody has claimed in this turn.
    units: u32,
    /// What miners mean to take later.
    promised: u32,
}

/// How a search came to a tile.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// Which search this was, so that the grid never needs clearing.
    search: u32,
    steps: u32,
    /// A bit for each of `Situation::directions` that starts a shortest way here.
    first_steps: u8,
}

pub(crate) struct Prospects<'a> {
    situation: &'a Situation<'a>,
    veins: Grid<Vein>,
    /// In how many turns the miners that are bound for each tile will be done with it.
    busy_for: Grid<u32>,
    visits: Grid<Visit>,
    searches: u32,
    budget: u32,
}

impl<'a> Prospects<'a> {
    pub(crate) fn new(situation: &'a Situation<'a>) -> Self {
        let mut veins = situation.grid(Vein { resource: Resource::Ore, units: 0, promised: 0 });
        for deposit in situation.deposits {
            veins[deposit.pos] = Vein { resource: deposit.resource, units: deposit.amount, promised: 0 };
        }
        let (busy_for, visits) = (situation.grid(0), situation.grid(Visit::default()));
        Self { situation, veins, busy_for, visits, searches: 0, budget: SEARCH_BUDGET }
    }

    /// Claims a unit for this turn, unless the miner is empty and only passing by on its way to something better.
    pub(crate) fn claim_beside(&mut self, miner: &Ship, errand: Errand) -> Option<Direction> {
        if self.situation.is_full(miner) {
            return None;
        }
        let vein = self.vein_beside(miner.pos, errand, |vein| vein.units > 0)?;
        if miner.cargo.is_empty() && self.search(miner.pos, errand).is_some_and(|(spot, _)| spot != miner.pos) {
            return None;
        }
        self.veins[vein].units -= 1;
        miner.pos.direction_to(vein)
    }

    /// Books `spot` for a miner that is already there, if it has more to give.
    pub(crate) fn stay(&mut self, spot: Pos, errand: Errand, space: u32) -> bool {
        let vein = self.vein_beside(spot, errand, |vein| vein.units > 0);
        vein.inspect(|&vein| self.book(spot, vein, 0, space)).is_some()
    }

    /// Books the best spot for a miner, and returns the tiles next to it that lead there.
    pub(crate) fn head_out(&mut self, from: Pos, errand: Errand, space: u32) -> Option<Vec<Pos>> {
        let tiles = self.situation.directions.map(|direction| from.step(direction)).into_iter();
        if self.budget == 0 {
            let route = &self.situation.safely_to_deposit;
            return route.reaches(from).then(|| tiles.filter(|&tile| route.steps(tile) < route.steps(from)).collect());
        }
        let (spot, vein) = self.search(from, errand)?;
        let Visit { steps, first_steps, .. } = self.visits[spot];
        self.book(spot, vein, steps, space);
        let leading = tiles.enumerate().filter(|(index, _)| first_steps >> index & 1 == 1).map(|(_, tile)| tile);
        Some(if spot == from { vec![from] } else { leading.collect() })
    }

    fn book(&mut self, spot: Pos, vein: Pos, steps: u32, space: u32) {
        self.veins[vein].promised += space;
        self.busy_for[spot] = self.busy_for[spot].max(steps) + space;
    }

    fn vein_beside(&self, spot: Pos, errand: Errand, is_good: impl Fn(&Vein) -> bool) -> Option<Pos> {
        let tiles = self.situation.directions.into_iter().map(|direction| spot.step(direction));
        tiles
            .filter(|&tile| self.veins.get(tile).is_some_and(&is_good))
            .min_by_key(|&tile| errand.handicap(self.veins[tile].resource))
    }

    /// The spot to mine from that makes for the shortest round trip, and its vein.
    fn search(&mut self, from: Pos, errand: Errand) -> Option<(Pos, Pos)> {
        let situation = self.situation;
        if self.budget == 0 || !situation.safely_to_deposit.reaches(from) {
            return None;
        }
        self.searches += 1;
        self.visits[from] = Visit { search: self.searches, steps: 0, first_steps: 0 };
        let mut frontier = VecDeque::from([from]);
        let (mut best, mut shortest) = (None, u32::MAX);
        while let Some(spot) = frontier.pop_front() {
            self.budget = self.budget.saturating_sub(1);
            let (visit, homeward) = (self.visits[spot], situation.to_base.steps(spot));
            // No step can shorten the way out plus the way home, so nothing beyond this tile can do better.
            if visit.steps + homeward >= shortest {
                continue;
            }
            if situation.safely_to_deposit.steps(spot) == 1
                && let Some(vein) = self.vein_beside(spot, errand, |vein| vein.units > vein.promised)
            {
                let trip = visit.steps.max(self.busy_for[spot]) + homeward + errand.handicap(self.veins[vein].resource);
                if trip < shortest {
                    (best, shortest) = (Some((spot, vein)), trip);
                }
            }
            self.spread(spot, &mut frontier);
        }
        best
    }

    fn spread(&mut self, from: Pos, frontier: &mut VecDeque<Pos>) {
        let Visit { search, steps, first_steps } = self.visits[from];
        for (index, direction) in self.situation.directions.into_iter().enumerate() {
            let next = from.step(direction);
            if self.situation.safe_maze.get(next).is_none_or(|&room| room == 0) {
                continue;
            }
            let first_steps = if steps == 0 { 1 << index } else { first_steps };
            let visit = &mut self.visits[next];
            if visit.search != search {
                *visit = Visit { search, steps: steps + 1, first_steps };
                frontier.push_back(next);
            } else if visit.steps == steps + 1 {
                visit.first_steps |= first_steps;
            }
        }
    }
}
