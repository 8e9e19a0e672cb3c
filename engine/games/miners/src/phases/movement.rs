//! Phase 4: all ships move at once. Everyone leaves first, so only the destinations matter.

use fuelpit_core::{Events, Seat};

use crate::board::{SEATS, Tile};
use crate::{Direction, Event, Kind, Loss, Miners, Pos};

/// The field order is the order of docking: miners by id, then fighters by id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    to: Pos,
    kind: Kind,
    seat: Seat,
    index: usize,
}

impl Miners {
    pub(crate) fn move_ships(&mut self, steps: &[Vec<Option<Direction>>; 2], events: &mut Events<Event>) {
        let mut arrivals = Vec::new();
        for (seat, steps) in SEATS.into_iter().zip(steps) {
            let moves = steps.iter().enumerate().filter_map(|(index, &step)| Some((index, step?)));
            arrivals.extend(moves.filter_map(|(index, step)| self.depart(seat, index, step, events)));
        }
        arrivals.sort_unstable();
        for together in arrivals.chunk_by(|a, b| a.to == b.to) {
            self.arrive(together, events);
        }
        self.sweep();
    }

    fn depart(&mut self, seat: Seat, index: usize, step: Direction, events: &mut Events<Event>) -> Option<Arrival> {
        let ship = &mut self.board.players[seat.index()].ships[index];
        let (id, kind, from, to) = (ship.id, ship.kind, ship.pos, ship.pos.step(step));
        let obstacle = match self.board.tiles.get(to) {
            None => Some("is off the board"),
            Some(Tile::Deposit) => Some("holds a deposit"),
            Some(_) => None,
        };
        if let Some(obstacle) = obstacle {
            events.refuse(seat, format_args!("{kind} {id} cannot move: {to} {obstacle}"));
            return None;
        }

        (ship.pos, ship.facing, ship.docked) = (to, step, false);
        match self.board.building_at(from) {
            Some(building) => building.ships.retain(|&docked| docked != id),
            None => self.board.tiles[from] = Tile::Empty,
        }
        Some(Arrival { to, kind, seat, index })
    }

    fn arrive(&mut self, arrivals: &[Arrival], events: &mut Events<Event>) {
        let to = arrivals[0].to;
        match (self.board.tiles[to], arrivals) {
            (Tile::Building(owner, _), _) => {
                for &Arrival { seat, index, .. } in arrivals {
                    if seat != owner {
                        self.wreck(seat, index, Loss::Rammed, events);
                    } else if !self.dock(seat, index) {
                        self.wreck(seat, index, Loss::NoRoom, events);
                    }
                }
            }
            (Tile::Empty, &[Arrival { seat, index, .. }]) => {
                self.board.tiles[to] = Tile::Ship(seat, self.board.players[seat.index()].ships[index].id);
            }
            (tile, _) => {
                if let Tile::Ship(seat, id) = tile
                    && let Some(stayer) = self.board.players[seat.index()].ship_index(id)
                {
                    self.wreck(seat, stayer, Loss::Collision, events);
                }
                for arrival in arrivals {
                    self.wreck(arrival.seat, arrival.index, Loss::Collision, events);
                }
            }
        }
    }

    /// Whether there was room in the building on the ship's tile.
    fn dock(&mut self, seat: Seat, index: usize) -> bool {
        let ship = &self.board.players[seat.index()].ships[index];
        let id = ship.id;
        match self.board.building_at(ship.pos) {
            Some(building) if building.ships.len() < self.settings.docks(building.kind) as usize => {
                building.ships.push(id)
            }
            _ => return false,
        }
        self.board.players[seat.index()].ships[index].docked = true;
        true
    }
}
