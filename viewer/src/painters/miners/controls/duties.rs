//! Standing orders, and the orders that carry them out in one turn.

use fuelpit_core::Seat;
use fuelpit_miners::{Building, Direction, Grid, Id, Kind, Miners, Order, Player, Pos, Resource, Ship, Stock};

use super::traffic::Traffic;

/// A ship takes a detour of this many steps to end up one tile nearer to where it was sent.
const ZEAL: u32 = 1000;
/// The same for a deposit, where a neighbouring one is nearly as good.
const PREFERENCE: u32 = 3;
const RESOURCES: [Resource; 2] = [Resource::Ore, Resource::Fuel];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Duty {
    Go(Pos),
    /// Hauls this resource to a base, from the deposits nearest to a tile, for as long as there are any.
    Mine(Resource, Pos),
    /// Supplies a site from the stock, or by mining when that falls short.
    Build(Kind, Pos),
    /// Keeps an enemy piece in range. Shooting is automatic.
    Attack(Id),
}

/// One turn's orders in the making. The rules carry them out in list order, so it keeps count as they would.
pub(super) struct Shift<'a> {
    game: &'a Miners,
    me: &'a Player,
    enemy: &'a Player,
    traffic: Traffic,
    stock: Stock,
    /// Each deposit's resource, and the units that nobody has claimed. One claim too many would leave all with nothing.
    deposits: Grid<Option<(Resource, u32)>>,
}

impl<'a> Shift<'a> {
    pub(super) fn new(game: &'a Miners, seat: Seat) -> Self {
        let (me, enemy) = (&game.players()[seat.index()], &game.players()[1 - seat.index()]);
        let (width, height) = game.size();
        let mut deposits = Grid::new(width, height, None);
        game.deposits().iter().for_each(|deposit| deposits[deposit.pos] = Some((deposit.resource, deposit.amount)));
        Self { game, me, enemy, traffic: Traffic::new(game, seat), stock: me.stock, deposits }
    }

    /// `None` once the duty is done.
    pub(super) fn perform(&mut self, ship: &Ship, duty: Duty) -> Option<Order> {
        match duty {
            Duty::Go(to) if building_at(self.me, to).is_some() => (ship.pos != to).then(|| self.enter(ship, to)),
            Duty::Go(to) => {
                let order = self.go(ship, &|pos| Some(ZEAL * pos.distance(to)));
                // A group settles around the tile. Further off, a ship that cannot move is only held up.
                (order.step.is_some() || ship.pos.distance(to) > 2).then_some(order)
            }
            Duty::Mine(resource, near) => self.haul(ship, resource, near),
            Duty::Build(kind, at) => self.supply(ship, kind, at),
            Duty::Attack(id) => {
                let (target, range) = (piece(self.enemy, id)?.1, self.game.settings().weapon(ship.kind)?.range);
                Some(self.go(ship, &|pos| Some(ZEAL * pos.distance(target).saturating_sub(range))))
            }
        }
    }

    /// A miner without a duty still unloads.
    pub(super) fn rest(&mut self, ship: &Ship) -> Order {
        self.exchange(ship, Order::to(ship.id), Vec::new())
    }

    /// The order for a base to build a ship, if the stock and its docks allow. It comes after all the ships' orders.
    pub(super) fn launch(&mut self, base: &Building, kind: Kind) -> Option<Order> {
        let left = self.stock.minus(self.game.settings().cost(kind))?;
        // Ships that are about to leave still count.
        let has_dock = base.ships.len() < self.game.settings().base.docks as usize && self.traffic.claim(base.pos);
        has_dock.then(|| {
            self.stock = left;
            Order::to(base.id).build(kind)
        })
    }

    fn haul(&mut self, ship: &Ship, resource: Resource, near: Pos) -> Option<Order> {
        let is_left = self.game.deposits().iter().any(|deposit| deposit.resource == resource);
        if self.is_in_base(ship) && !ship.cargo.is_empty() {
            let order = Order::to(ship.id).step(self.prospect(ship, resource, near));
            Some(self.exchange(ship, order, Vec::new()))
        } else if is_left && !self.is_full(ship) {
            Some(self.dig(ship, resource, near))
        } else {
            (!ship.cargo.is_empty()).then(|| self.go_home(ship))
        }
    }

    fn supply(&mut self, ship: &Ship, kind: Kind, at: Pos) -> Option<Order> {
        let settings = self.game.settings();
        let missing = match building_at(self.me, at) {
            Some(building) => building.site.and_then(|site| settings.cost(site.builds).minus(site.delivered))?,
            None if building_at(self.enemy, at).is_some() => return None,
            None => settings.cost(kind),
        };
        let load_from = |supply: Stock| {
            let units = |resource| std::iter::repeat_n(resource, supply[resource].min(missing[resource]) as usize);
            Vec::from_iter(RESOURCES.into_iter().flat_map(units).take(settings.hold as usize))
        };
        let held = Stock::of(&ship.cargo);
        let (full_load, from_stock) = (load_from(missing).len(), load_from(self.stock.plus(held)));
        if load_from(held).len() == full_load {
            return Some(if ship.pos == at { Order::to(ship.id).build(kind) } else { self.enter(ship, at) });
        }
        if from_stock.len() == full_load || self.is_full(ship) {
            let order = self.go_home(ship);
            return Some(self.exchange(ship, order, from_stock));
        }
        let is_left = |resource| self.game.deposits().iter().any(|deposit| deposit.resource == resource);
        let lacking =
            RESOURCES.into_iter().find(|&resource| held[resource] < missing[resource] && is_left(resource))?;
        Some(self.dig(ship, lacking, at))
    }

    fn dig(&mut self, ship: &Ship, resource: Resource, near: Pos) -> Order {
        let order = Order::to(ship.id);
        if let Some(step) = self.prospect(ship, resource, near) {
            return order.step(step);
        }
        let Some(deposit) = deposit_beside(&self.deposits, ship.pos, resource, near) else { return order };
        if let Some((_, unclaimed)) = &mut self.deposits[deposit] {
            *unclaimed -= 1;
        }
        order.mine(ship.pos.direction_to(deposit))
    }

    /// The step to the best tile to mine from.
    fn prospect(&mut self, ship: &Ship, resource: Resource, near: Pos) -> Option<Direction> {
        let deposit = |pos| deposit_beside(&self.deposits, pos, resource, near);
        self.traffic.step(ship.pos, &|pos| Some(PREFERENCE * deposit(pos)?.distance(near)))
    }

    /// Adds to an order that a miner in a base is to leave with this cargo, which the stock must cover.
    fn exchange(&mut self, ship: &Ship, order: Order, cargo: Vec<Resource>) -> Order {
        match self.stock.plus(Stock::of(&ship.cargo)).minus(Stock::of(&cargo)) {
            Some(left) if self.is_in_base(ship) && cargo != ship.cargo => {
                self.stock = left;
                order.cargo(cargo)
            }
            _ => order,
        }
    }

    fn go_home(&mut self, ship: &Ship) -> Order {
        self.enter(ship, nearest_base(self.me, ship.pos).unwrap_or(ship.pos))
    }

    /// While there is no room, a ship waits two tiles off, so that the one inside can get out.
    fn enter(&mut self, ship: &Ship, to: Pos) -> Order {
        self.go(ship, &|pos| Some(pos.distance(to)).filter(|&distance| distance != 1).map(|distance| ZEAL * distance))
    }

    fn go(&mut self, ship: &Ship, cost: &dyn Fn(Pos) -> Option<u32>) -> Order {
        Order::to(ship.id).step(self.traffic.step(ship.pos, cost))
    }

    fn is_in_base(&self, ship: &Ship) -> bool {
        self.me.bases().any(|base| base.pos == ship.pos)
    }

    fn is_full(&self, ship: &Ship) -> bool {
        ship.cargo.len() >= self.game.settings().hold as usize
    }
}

fn deposit_beside(deposits: &Grid<Option<(Resource, u32)>>, pos: Pos, resource: Resource, near: Pos) -> Option<Pos> {
    let has_some = |&tile: &Pos| matches!(deposits.get(tile), Some(&Some((kind, 1..))) if kind == resource);
    pos.neighbours().into_iter().filter(has_some).min_by_key(|tile| tile.distance(near))
}

pub(super) fn building_at(player: &Player, pos: Pos) -> Option<&Building> {
    player.buildings.iter().find(|building| building.pos == pos)
}

pub(super) fn nearest_base(player: &Player, to: Pos) -> Option<Pos> {
    player.bases().map(|base| base.pos).min_by_key(|base| base.distance(to))
}

/// A ship's or a building's kind and tile.
pub(super) fn piece(player: &Player, id: Id) -> Option<(Kind, Pos)> {
    let building = || player.building(id).map(|building| (building.kind, building.pos));
    player.ship(id).map(|ship| (ship.kind, ship.pos)).or_else(building)
}
