//! Turns what each ship would like into moves that cannot collide.
//!
//! The plan starts with every ship staying put, which is safe, and changes only in ways that keep it safe: a ship
//! takes a tile that has room, or one whose holder can step aside or swap with it at a smaller loss.

use std::collections::BTreeMap;

use fuelpit_sdk::miners::{Grid, Id, Maze, Order, Pos, Ship, Work};

use crate::situation::Situation;

/// The cost of being one step further from a goal. Every other cost of a tile is measured against it.
pub(crate) const STEP: u32 = 10;
/// For a tile that an enemy ship could step onto as well, which would destroy both.
const COLLISION_RISK: u32 = 6;
/// A column of ships may need a pass for each of them to get going.
const MAX_PASSES: usize = 12;

#[derive(Clone, Copy)]
struct Choice {
    tile: Pos,
    cost: u32,
}

struct Plan<'a> {
    ship: &'a Ship,
    work: Option<Work>,
    /// Cheapest first.
    choices: Vec<Choice>,
    chosen: Choice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EnemyShip {
    Absent,
    Adjacent,
    Present,
}

pub(crate) struct Traffic<'a> {
    situation: &'a Situation<'a>,
    plans: BTreeMap<Id, Plan<'a>>,
    capacity: Maze,
    /// The ships that will end the turn on each tile, as the plan stands.
    holders: Grid<Vec<Id>>,
    enemies: Grid<EnemyShip>,
}

impl<'a> Traffic<'a> {
    pub(crate) fn new(situation: &'a Situation<'a>) -> Self {
        let mut holders = situation.grid(Vec::new());
        situation.me.ships.iter().for_each(|ship| holders[ship.pos].push(ship.id));
        let mut enemies = situation.grid(EnemyShip::Absent);
        for (range, mark) in [(1, EnemyShip::Adjacent), (0, EnemyShip::Present)] {
            for ship in &situation.enemy.ships {
                enemies.within(ship.pos, range).for_each(|pos| enemies[pos] = mark);
            }
        }
        let mut capacity = situation.maze.clone();
        for building in &situation.me.buildings {
            enemies[building.pos] = EnemyShip::Absent;
            // A site may turn into a building with fewer docks before the ships move.
            if let Some(site) = building.site {
                capacity[building.pos] = capacity[building.pos].min(situation.settings.docks(site.builds));
            }
        }
        Self { situation, plans: BTreeMap::new(), capacity, holders, enemies }
    }

    /// The ships that have not been directed yet.
    pub(crate) fn free_ships(&self) -> impl Iterator<Item = &'a Ship> {
        self.situation.me.ships.iter().filter(|ship| !self.plans.contains_key(&ship.id))
    }

    /// Gives a ship its work, and the cost of ending the turn on each tile that it can reach.
    pub(crate) fn direct(&mut self, ship: &'a Ship, work: Option<Work>, cost_of: impl Fn(Pos) -> u32) {
        let choice = |tile| {
            let risk = if self.enemies[tile] == EnemyShip::Adjacent { COLLISION_RISK } else { 0 };
            // Without a reason to move, stay: a needless order only swells the replay.
            Choice { tile, cost: cost_of(tile) + risk + u32::from(tile != ship.pos) }
        };
        let steps = self.situation.directions.map(|direction| ship.pos.step(direction));
        let is_open = |&tile: &Pos| self.situation.is_passable(tile) && self.enemies[tile] != EnemyShip::Present;
        let mut choices: Vec<_> = steps.into_iter().filter(is_open).chain([ship.pos]).map(choice).collect();
        choices.sort_by_key(|choice| choice.cost);
        let chosen = choice(ship.pos);
        self.plans.insert(ship.id, Plan { ship, work, choices, chosen });
    }

    /// Takes a dock for a new ship, if the base has one free.
    pub(crate) fn book_dock(&mut self, base: Pos) -> bool {
        let has_room = self.has_room(base);
        self.capacity[base] -= u32::from(has_room);
        has_room
    }

    pub(crate) fn into_orders(mut self) -> impl Iterator<Item = Order> {
        let ids: Vec<Id> = self.plans.keys().copied().collect();
        for _ in 0..MAX_PASSES {
            if ids.iter().filter(|&&id| self.improve(id)).count() == 0 {
                break;
            }
        }
        let order =
            |Plan { ship, work, chosen, .. }| Order { id: ship.id, step: ship.pos.direction_to(chosen.tile), work };
        self.plans.into_values().map(order).filter(|order| order.step.is_some() || order.work.is_some())
    }

    /// Whether the ship could be given a better tile.
    fn improve(&mut self, id: Id) -> bool {
        let Plan { choices, chosen, .. } = &self.plans[&id];
        let change = choices.iter().take_while(|choice| choice.cost < chosen.cost).find_map(|&wanted| {
            if self.has_room(wanted.tile) {
                return Some((wanted, None));
            }
            let giving_way = self.make_way(wanted.tile, chosen.tile, chosen.cost - wanted.cost)?;
            Some((wanted, Some(giving_way)))
        });
        let Some((wanted, giving_way)) = change else { return false };
        self.assign(id, wanted);
        if let Some((holder, aside)) = giving_way {
            self.assign(holder, aside);
        }
        true
    }

    /// A holder of `tile` that would lose less than `gain` by going elsewhere, and where. It may take `vacated`.
    fn make_way(&self, tile: Pos, vacated: Pos, gain: u32) -> Option<(Id, Choice)> {
        let is_overfull = |pos: Pos| self.holders[pos].len() > self.capacity[pos] as usize;
        if is_overfull(tile) {
            return None;
        }
        let is_free = |pos: Pos| self.has_room(pos) || (pos == vacated && !is_overfull(pos));
        self.holders[tile].iter().find_map(|&holder| {
            let plan = self.plans.get(&holder)?;
            let aside = plan.choices.iter().find(|choice| is_free(choice.tile))?;
            (aside.cost < plan.chosen.cost + gain).then_some((holder, *aside))
        })
    }

    fn has_room(&self, tile: Pos) -> bool {
        self.holders[tile].len() < self.capacity[tile] as usize
    }

    fn assign(&mut self, id: Id, choice: Choice) {
        let Some(plan) = self.plans.get_mut(&id) else { return };
        self.holders[plan.chosen.tile].retain(|&holder| holder != id);
        self.holders[choice.tile].push(id);
        plan.chosen = choice;
    }
}
