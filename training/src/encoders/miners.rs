use fuelpit_miners::{
    Briefing, Building, Direction, Grid, Kind, Miners, Order, Player, Pos, Resource, Settings, Ship, Stock, View, Work,
};

use super::layout::{seats_from, share, squash};
use super::{Encoder, Layout, Parts};

/// How many of a player's bases and ships can be given orders.
const PIECES: usize = 128;
const STEPS: [Option<Direction>; 5] =
    [None, Some(Direction::Left), Some(Direction::Up), Some(Direction::Down), Some(Direction::Right)];
const JOBS: [Job; 7] = [
    Job::None,
    Job::Mine,
    Job::Unload,
    Job::Load(Resource::Ore),
    Job::Load(Resource::Fuel),
    Job::Build(Kind::Base),
    Job::Build(Kind::Turret),
];
const CHOICES: usize = JOBS.len() * STEPS.len();
/// A base's choices, from 1.
const SHIPS: [Kind; 2] = [Kind::Miner, Kind::Fighter];

/// The board itself, ore and fuel.
const SHARED_PLANES: usize = 3;
/// A side has a plane for each [`Kind`], and then these.
const DOCKED: usize = 5;
const ORE: usize = 6;
const FUEL: usize = 7;
const PLANES_PER_SIDE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    None,
    Mine,
    Unload,
    Load(Resource),
    Build(Kind),
}

enum Piece<'a> {
    Base(&'a Building),
    Ship(&'a Ship),
}

/// Seat 1 sees the board mirrored, so that one policy suits both.
#[derive(Clone)]
pub(super) struct MinersV0(Briefing);

impl Encoder for MinersV0 {
    type Game = Miners;

    const NAME: &str = "miners_v0";
    const IS_SIMULTANEOUS: bool = true;

    fn new(briefing: Briefing, _: &Settings) -> Self {
        Self(briefing)
    }

    fn layout(&self) -> Layout {
        let [width, height] = self.largest_size().map(|side| side as usize);
        let board = [SHARED_PLANES + 2 * PLANES_PER_SIDE, height, width];
        Layout::new(
            &[("clock", &[2]), ("players", &[2, 3]), ("board", &board), ("pieces", &[PIECES, 9])],
            PIECES,
            CHOICES,
        )
    }

    fn observe(&self, view: &View, parts: &mut Parts) {
        let settings = &self.0.settings;
        parts.row("clock").put([settings.length.min, settings.length.max].map(|length| share(view.turn, length)));
        for (mut row, seat) in parts.rows("players").zip(seats_from(view.seat.index(), 2)) {
            let Player { stock, score, .. } = view.players[seat];
            row.put([squash(stock.ore, 30), squash(stock.fuel, 10), squash(score as f64, 1000)]);
        }
        self.paint(view, parts.whole("board"));

        let [width, height] = self.largest_size();
        for (mut row, piece) in parts.rows("pieces").zip(pieces(view.me())) {
            let (kind, pos, health, docked, cargo) = match piece {
                Piece::Base(base) => (base.kind, base.pos, base.health, false, Stock::default()),
                Piece::Ship(ship) => (ship.kind, ship.pos, ship.health, ship.docked, Stock::of(&ship.cargo)),
            };
            let Pos { x, y } = self.seen(pos);
            row.flags([Kind::Miner, Kind::Fighter, Kind::Base].map(|other| other == kind))
                .put([share(x, width), share(y, height), share(health, settings.full_health(kind)), docked.into()])
                .put([cargo.ore, cargo.fuel].map(|units| share(units, settings.hold)));
        }
    }

    /// Each order is judged as if it were the only one.
    fn mask(&self, view: &View, mask: &mut [i8]) {
        let (settings, me) = (&self.0.settings, view.me());
        let mut deposits = Grid::new(self.0.width, self.0.height, 0);
        view.deposits.iter().for_each(|deposit| deposits[deposit.pos] = deposit.amount);
        for (row, piece) in mask.chunks_exact_mut(CHOICES).zip(pieces(me)) {
            match piece {
                Piece::Base(base) => {
                    let has_room = base.ships.len() < settings.base.docks as usize;
                    for (allowed, kind) in row[1..].iter_mut().zip(SHIPS) {
                        *allowed = (has_room && me.stock.minus(settings.cost(kind)).is_some()).into();
                    }
                }
                Piece::Ship(ship) => self.mask_ship(me, ship, &deposits, row),
            }
        }
    }

    fn action(&self, view: impl FnOnce() -> View, choices: &[usize]) -> Vec<Order> {
        let view = view();
        let order = |(piece, &choice): (Piece, &usize)| match piece {
            _ if choice == 0 => None,
            Piece::Base(base) => Some(Order::to(base.id).build(*SHIPS.get(choice - 1)?)),
            Piece::Ship(ship) => {
                let work = self.work(view.me(), ship, JOBS[choice / STEPS.len()]);
                Some(Order { id: ship.id, step: self.step(choice % STEPS.len()), work })
            }
        };
        pieces(view.me()).zip(choices).filter_map(order).collect()
    }
}

impl MinersV0 {
    fn largest_size(&self) -> [u32; 2] {
        [self.0.settings.map.width.max, self.0.settings.map.height.max]
    }

    fn is_mirrored(&self) -> bool {
        self.0.view.seat.index() == 1
    }

    fn seen(&self, pos: Pos) -> Pos {
        if self.is_mirrored() { Pos::new(self.0.width as i32 - 1 - pos.x, pos.y) } else { pos }
    }

    fn step(&self, index: usize) -> Option<Direction> {
        STEPS[index].map(|step| match step {
            Direction::Left if self.is_mirrored() => Direction::Right,
            Direction::Right if self.is_mirrored() => Direction::Left,
            step => step,
        })
    }

    fn paint(&self, view: &View, board: &mut [f32]) {
        let (settings, [width, height]) = (&self.0.settings, self.largest_size().map(|side| side as usize));
        for row in board.chunks_exact_mut(width).take(self.0.height as usize) {
            row[..self.0.width as usize].fill(1.0);
        }
        let mut set = |plane: usize, pos, value| {
            let Pos { x, y } = self.seen(pos);
            board[(plane * height + y as usize) * width + x as usize] = value;
        };
        for deposit in &view.deposits {
            set(1 + deposit.resource as usize, deposit.pos, squash(deposit.amount, 10));
        }
        for (side, player) in [view.me(), view.enemy()].into_iter().enumerate() {
            let mut set = |plane, pos, value| set(SHARED_PLANES + side * PLANES_PER_SIDE + plane, pos, value);
            for ship in player.ships.iter().filter(|ship| !ship.docked) {
                let cargo = Stock::of(&ship.cargo);
                set(ship.kind as usize, ship.pos, share(ship.health, settings.full_health(ship.kind)));
                set(ORE, ship.pos, share(cargo.ore, settings.hold));
                set(FUEL, ship.pos, share(cargo.fuel, settings.hold));
            }
            for &Building { kind, pos, health, ref ships, site, .. } in &player.buildings {
                set(kind as usize, pos, share(health, settings.full_health(kind)));
                set(DOCKED, pos, share(ships.len() as u32, settings.docks(kind)));
                if let Some(site) = site {
                    let cost = settings.cost(site.builds);
                    set(ORE, pos, share(site.delivered.ore, cost.ore));
                    set(FUEL, pos, share(site.delivered.fuel, cost.fuel));
                }
            }
        }
    }

    fn mask_ship(&self, me: &Player, ship: &Ship, deposits: &Grid<u32>, row: &mut [i8]) {
        let Settings { hold, site_min_cargo, .. } = self.0.settings;
        let host = me.buildings.iter().find(|building| building.pos == ship.pos).map(|building| building.kind);
        let has_units = |pos: &Pos| deposits.get(*pos).is_some_and(|&units| units > 0);
        let claim = Direction::ALL.into_iter().map(|direction| ship.pos.step(direction)).find(has_units);
        for (job, row) in JOBS.into_iter().zip(row.chunks_exact_mut(STEPS.len())) {
            let can_work = match job {
                Job::None => true,
                _ if ship.kind != Kind::Miner => false,
                Job::Mine => claim.is_some() && ship.cargo.len() < hold as usize,
                Job::Unload | Job::Load(_) => host == Some(Kind::Base),
                Job::Build(_) => host.map_or(ship.cargo.len() >= site_min_cargo as usize, |host| host == Kind::Site),
            };
            for (index, allowed) in row.iter_mut().enumerate() {
                // Mining comes first, so a miner can step onto the tile whose last unit it takes.
                let is_clear = |to| deposits.get(to) == Some(&(job == Job::Mine && claim == Some(to)).into());
                *allowed = (can_work && self.step(index).is_none_or(|step| is_clear(ship.pos.step(step)))).into();
            }
        }
    }

    fn work(&self, me: &Player, ship: &Ship, job: Job) -> Option<Work> {
        Some(match job {
            Job::None => return None,
            Job::Mine => Work::Mine(None),
            Job::Unload => Work::Cargo(Vec::new()),
            Job::Load(resource) => {
                let at_hand = me.stock.plus(Stock::of(&ship.cargo))[resource];
                Work::Cargo(vec![resource; at_hand.min(self.0.settings.hold) as usize])
            }
            Job::Build(kind) => Work::Build(kind),
        })
    }
}

/// The bases and then the ships, each in order of id.
fn pieces(player: &Player) -> impl Iterator<Item = Piece<'_>> {
    player.bases().map(Piece::Base).chain(player.ships.iter().map(Piece::Ship))
}
