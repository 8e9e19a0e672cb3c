//! The pieces, an index of them by tile, and the few ways in which a piece comes into being.

use fuelpit_core::Seat;
use serde::Serialize;

use crate::{Building, Deposit, Direction, Grid, Id, Kind, Piece, Player, Pos, Settings, Ship};

pub(crate) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// What stands on a tile. Docked ships are found through their building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Empty,
    Deposit,
    Ship(Seat, Id),
    Building(Seat, Id),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Board {
    pub(crate) players: [Player; 2],
    /// By ascending x, then y.
    pub(crate) deposits: Vec<Deposit>,
    pub(crate) next_id: Id,
    #[serde(skip)]
    pub(crate) tiles: Grid<Tile>,
}

impl Board {
    pub(crate) fn new(width: u32, height: u32, deposits: Vec<Deposit>) -> Self {
        let mut tiles = Grid::new(width, height, Tile::Empty);
        deposits.iter().for_each(|deposit| tiles[deposit.pos] = Tile::Deposit);
        Self { players: Default::default(), deposits, next_id: Id(1), tiles }
    }

    /// The index in `deposits` of the one on a tile.
    pub(crate) fn deposit_at(&self, pos: Pos) -> Option<usize> {
        self.deposits.binary_search_by_key(&pos, |deposit| deposit.pos).ok()
    }

    pub(crate) fn building_at(&mut self, pos: Pos) -> Option<&mut Building> {
        let Tile::Building(seat, id) = self.tiles[pos] else { return None };
        let player = &mut self.players[seat.index()];
        player.building_index(id).map(|index| &mut player.buildings[index])
    }

    /// Adds a ship at full health, docked if a building is there.
    pub(crate) fn add_ship(&mut self, settings: &Settings, seat: Seat, kind: Kind, pos: Pos) -> Piece {
        let id = self.take_id();
        let docked = self.building_at(pos).map(|building| building.ships.push(id)).is_some();
        if !docked {
            self.tiles[pos] = Tile::Ship(seat, id);
        }
        let health = settings.full_health(kind);
        let ship = Ship { id, kind, pos, health, facing: Direction::Up, docked, cargo: Vec::new() };
        self.players[seat.index()].ships.push(ship);
        Piece { seat, id, kind, pos }
    }

    /// Adds a building at full health. It takes in the ship on its tile, or replaces the building there and takes in
    /// that one's ships.
    pub(crate) fn add_building(&mut self, settings: &Settings, seat: Seat, kind: Kind, pos: Pos) -> &mut Building {
        let id = self.take_id();
        let player = &mut self.players[seat.index()];
        let ships = match std::mem::replace(&mut self.tiles[pos], Tile::Building(seat, id)) {
            Tile::Ship(_, ship) => player.ship_index(ship).map(|index| {
                player.ships[index].docked = true;
                vec![ship]
            }),
            Tile::Building(_, old) => player.building_index(old).map(|index| player.buildings.remove(index).ships),
            Tile::Empty | Tile::Deposit => None,
        };
        let health = settings.full_health(kind);
        player.buildings.push_mut(Building { id, kind, pos, health, ships: ships.unwrap_or_default(), site: None })
    }

    fn take_id(&mut self) -> Id {
        let id = self.next_id;
        self.next_id.0 += 1;
        id
    }
}
