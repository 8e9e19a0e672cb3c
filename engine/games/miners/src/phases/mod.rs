//! The phases of a turn, a file each. `Miners::step` runs them in order.

mod accept;
mod build;
mod cargo;
mod combat;
mod mine;
mod movement;

use fuelpit_core::{Events, Seat};

use crate::board::{SEATS, Tile};
use crate::{Event, Loss, Miners, Piece};

impl Miners {
    /// Takes a ship out of play; `sweep` then removes it. Until then, indices into the list of ships stay valid.
    fn wreck(&mut self, seat: Seat, index: usize, cause: Loss, events: &mut Events<Event>) {
        let ship = &mut self.board.players[seat.index()].ships[index];
        ship.health = 0;
        events.emit(Event::Destroyed { piece: Piece::ship(seat, ship), cause });
    }

    /// Removes everything that has no health left, and frees its tile.
    fn sweep(&mut self) {
        let tiles = &mut self.board.tiles;
        for (seat, player) in SEATS.into_iter().zip(&mut self.board.players) {
            for ship in player.ships.extract_if(.., |ship| ship.health == 0) {
                if tiles[ship.pos] == Tile::Ship(seat, ship.id) {
                    tiles[ship.pos] = Tile::Empty;
                }
            }
            for building in player.buildings.extract_if(.., |building| building.health == 0) {
                tiles[building.pos] = Tile::Empty;
            }
        }
    }
}
