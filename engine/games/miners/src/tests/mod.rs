//! The expected values in these tests were measured by running the original game, or follow from its rules.

mod maps;
mod orders;
mod situations;
mod whole_games;

use fuelpit_core::{Events, Game, Seat};

use crate::board::Tile;
use crate::map::Map;
use crate::{Building, Deposit, Id, Kind, Miners, Order, Pos, Resource, Settings, Ship};

const ME: Seat = Seat(0);
const FOE: Seat = Seat(1);
const MY_BASE: Id = Id(1);
const FOE_BASE: Id = Id(2);

/// `"OOF"` as a hold.
fn hold(letters: &str) -> Vec<Resource> {
    letters.chars().map(|letter| if letter == 'O' { Resource::Ore } else { Resource::Fuel }).collect()
}

/// A 20 x 9 board with bases at (0, 0) and (19, 0), and nothing else.
fn empty_board() -> Miners {
    let mut settings = Settings::default();
    (settings.start.miners, settings.start.fighters) = (0, 0);
    let bases = [Pos::new(0, 0), Pos::new(19, 0)];
    Miners::on_map(&settings, Map { length: 100, width: 20, height: 9, bases, deposits: Vec::new() })
}

impl Miners {
    fn put(&mut self, seat: Seat, kind: Kind, x: i32, y: i32) -> Id {
        if kind.is_ship() {
            self.board.add_ship(&self.settings, seat, kind, Pos::new(x, y)).id
        } else {
            self.board.add_building(&self.settings, seat, kind, Pos::new(x, y)).id
        }
    }

    fn put_deposit(&mut self, resource: Resource, amount: u32, x: i32, y: i32) {
        let pos = Pos::new(x, y);
        self.board.tiles[pos] = Tile::Deposit;
        self.board.deposits.push(Deposit { pos, resource, amount });
        self.board.deposits.sort_by_key(|deposit| deposit.pos);
    }

    fn put_miner(&mut self, cargo: &str, x: i32, y: i32) -> Id {
        let id = self.put(ME, Kind::Miner, x, y);
        self.board.players[0].ships.last_mut().unwrap().cargo = hold(cargo);
        id
    }

    /// Plays a turn and returns the reasons for what was refused.
    fn play(&mut self, mine: impl Into<Vec<Order>>, theirs: impl Into<Vec<Order>>) -> Vec<String> {
        let mut events = Events::recording();
        self.step(&[mine.into(), theirs.into()], &mut events);
        events.refusals().iter().map(|refusal| refusal.reason.clone()).collect()
    }

    fn idle(&mut self, turns: u32) {
        (0..turns).for_each(|_| drop(self.play([], [])));
    }

    fn ship(&self, id: Id) -> Option<&Ship> {
        self.players().iter().find_map(|player| player.ship(id))
    }

    fn building(&self, id: Id) -> Option<&Building> {
        self.players().iter().find_map(|player| player.building(id))
    }

    fn health(&self, id: Id) -> Option<u32> {
        self.ship(id).map(|ship| ship.health).or_else(|| self.building(id).map(|building| building.health))
    }

    fn scores(&self) -> [i64; 2] {
        [self.score(ME), self.score(FOE)]
    }
}
