//! Mines the nearest deposits, brings the cargo home and builds more miners. Copy it to start a bot of your own.
//!
//! It leaves you plenty to improve: it never builds a second base, and its fighters never leave the first.

use fuelpit_sdk::miners::{
    Briefing, Deposit, Direction, Grid, Kind, Maze, Miners, Order, Pos, Resource, Ship, View, distances, maze,
};
use fuelpit_sdk::{Bot, Outcome, export_bot, log};

/// With more than this, the miners mostly get in each other's way.
const MAX_MINERS: usize = 20;

/// For each tile, the steps from there to some goal, or `None` where there is no route.
type Distances = Grid<Option<u32>>;

pub struct Starter {
    briefing: Briefing,
}

impl Bot for Starter {
    type Game = Miners;

    fn new(briefing: Briefing) -> Self {
        Self { briefing }
    }

    fn turn(&mut self, view: View) -> Vec<Order> {
        let maze = maze(&self.briefing, &view);
        let to_base = distances(&maze, view.me().bases().map(|base| base.pos));

        // Two ships on one open tile destroy each other, even friends, so count the room that is left on each tile.
        let mut room = maze;
        for ship in view.me().ships.iter().chain(&view.enemy().ships) {
            room[ship.pos] = room[ship.pos].saturating_sub(1);
        }
        let mut orders = Vec::from_iter(self.build_miner(&view, &mut room));

        let deposits = self.wanted_deposits(&view);
        // These routes go round other ships, so the miners spread out instead of queueing for one deposit.
        let to_deposit = distances(&self.without_danger(&view, &room), deposits.iter().map(|deposit| deposit.pos));
        let mut unclaimed = Grid::new(self.briefing.width, self.briefing.height, 0);
        for deposit in deposits {
            unclaimed[deposit.pos] = deposit.amount;
        }

        // The fighters get no orders. They guard the base from inside, where they cannot be shot.
        for miner in view.me().miners() {
            let order = Order::to(miner.id);
            let order = if miner.docked && !miner.cargo.is_empty() {
                // A miner can work and move in the same turn.
                order.unload().step(step_towards(&to_deposit, miner, &mut room))
            } else if miner.cargo.len() >= self.briefing.settings.hold as usize {
                order.step(step_towards(&to_base, miner, &mut room))
            } else if let Some(direction) = claim_deposit(miner.pos, &mut unclaimed) {
                order.mine(direction)
            } else if miner.pos.neighbours().into_iter().any(|next| steps_from(next, &to_deposit).is_some()) {
                order.step(step_towards(&to_deposit, miner, &mut room))
            } else {
                // No deposit is safe to reach, so take shelter.
                order.step(step_towards(&to_base, miner, &mut room))
            };
            if order.step.is_some() || order.work.is_some() {
                orders.push(order);
            }
        }
        orders
    }

    fn game_over(&mut self, outcome: Outcome) {
        log!("I scored {}.", outcome.scores[self.briefing.view.seat.index()]);
    }
}

impl Starter {
    /// Whether there is still the time and the work for another miner to earn its cost.
    fn wants_miner(&self, view: &View) -> bool {
        let has_work = view.me().miners().count() < MAX_MINERS.min(view.deposits.len());
        has_work && view.turn < self.briefing.settings.length.min / 2
    }

    /// Any deposit will do, unless a lack of fuel is all that stops us from building miners.
    fn wanted_deposits(&self, view: &View) -> Vec<Deposit> {
        let (stock, cost) = (view.me().stock, self.briefing.settings.miner.cost);
        let needs_fuel = self.wants_miner(view) && stock.ore >= cost.ore && stock.fuel < cost.fuel;
        let fuel: Vec<Deposit> = view.deposits.iter().copied().filter(|it| it.resource == Resource::Fuel).collect();
        if needs_fuel && !fuel.is_empty() { fuel } else { view.deposits.clone() }
    }

    /// Orders a new miner and books its dock, if we want one and can pay for it.
    fn build_miner(&self, view: &View, room: &mut Maze) -> Option<Order> {
        let me = view.me();
        if !self.wants_miner(view) || me.stock.minus(self.briefing.settings.miner.cost).is_none() {
            return None;
        }
        let base = me.bases().find(|base| room[base.pos] > 0)?;
        room[base.pos] -= 1;
        Some(Order::to(base.id).build(Kind::Miner))
    }

    /// A copy of `maze` in which every tile that the enemy can shoot at is blocked.
    fn without_danger(&self, view: &View, maze: &Maze) -> Maze {
        let mut safe = maze.clone();
        let ships = view.enemy().ships.iter().map(|ship| (ship.kind, ship.pos));
        let buildings = view.enemy().buildings.iter().map(|building| (building.kind, building.pos));
        for (kind, pos) in ships.chain(buildings) {
            if let Some(weapon) = self.briefing.settings.weapon(kind) {
                maze.within(pos, weapon.range).for_each(|tile| safe[tile] = 0);
            }
        }
        safe
    }
}

/// Claims a unit of a deposit next to `pos`. A deposit with more claims than units would pay nobody.
fn claim_deposit(pos: Pos, unclaimed: &mut Grid<u32>) -> Option<Direction> {
    let has_units = |&direction: &Direction| unclaimed.get(pos.step(direction)).is_some_and(|&units| units > 0);
    let direction = Direction::ALL.into_iter().find(has_units)?;
    unclaimed[pos.step(direction)] -= 1;
    Some(direction)
}

/// Picks the free tile next to the ship that is nearest to the goal, and books it. `None` means that the ship waits.
fn step_towards(goal: &Distances, ship: &Ship, room: &mut Maze) -> Option<Direction> {
    let free_tiles = ship.pos.neighbours().into_iter().filter(|&next| room.get(next).is_some_and(|&left| left > 0));
    let (steps, next) = free_tiles.filter_map(|next| Some((steps_from(next, goal)?, next))).min()?;
    if steps_from(ship.pos, goal).is_some_and(|now| now <= steps) {
        return None;
    }
    room[next] -= 1;
    room[ship.pos] += 1;
    ship.pos.direction_to(next)
}

/// Like `goal[pos]`, but `pos` may be off the board.
fn steps_from(pos: Pos, goal: &Distances) -> Option<u32> {
    *goal.get(pos)?
}

export_bot!(Starter);
