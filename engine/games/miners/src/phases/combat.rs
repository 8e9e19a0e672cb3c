//! Phase 5: everything shoots at once, and only then are the losses removed.

use fuelpit_core::{Events, Seat};

use crate::board::{SEATS, Tile};
use crate::{Event, Loss, Miners, Piece, Player};

impl Miners {
    pub(crate) fn fight(&mut self, events: &mut Events<Event>) {
        let mut targets = Vec::new();
        for seat in SEATS {
            let [left, right] = &mut self.board.players;
            let (own, enemy) = if seat == SEATS[0] { (&*left, right) } else { (&*right, left) };
            let ships = own.ships.iter().map(|ship| Piece::ship(seat, ship));
            for shooter in ships.chain(own.buildings.iter().map(|building| Piece::building(seat, building))) {
                let Some(weapon) = self.settings.weapon(shooter.kind) else { continue };
                targets.clear();
                self.board.tiles.within(shooter.pos, weapon.range).for_each(|pos| match self.board.tiles[pos] {
                    tile @ Tile::Ship(owner, _) if owner != seat => targets.push(tile),
                    tile @ Tile::Building(owner, _) if owner != seat && weapon.hits_buildings => targets.push(tile),
                    _ => {}
                });
                for &tile in &targets {
                    let damage = weapon.damage / targets.len() as u32;
                    if let Some((target, health)) = piece_on(tile, enemy) {
                        *health = health.saturating_sub(damage);
                        events.emit(Event::Shot { shooter, target, damage });
                    }
                }
            }
        }
        for seat in SEATS {
            self.count_losses(seat, events);
        }
        self.sweep();
    }

    fn count_losses(&mut self, seat: Seat, events: &mut Events<Event>) {
        let player = &self.board.players[seat.index()];
        let shot = player.ships.iter().enumerate().filter(|(_, ship)| ship.health == 0);
        let mut lost: Vec<_> = shot.map(|(index, _)| (index, Loss::Shot)).collect();
        for building in player.buildings.iter().filter(|building| building.health == 0) {
            events.emit(Event::Destroyed { piece: Piece::building(seat, building), cause: Loss::Shot });
            lost.extend(building.ships.iter().filter_map(|&id| Some((player.ship_index(id)?, Loss::WithBuilding))));
        }
        for (index, cause) in lost {
            self.wreck(seat, index, cause, events);
        }
    }
}

/// The piece of `owner` that a tile names, and its health.
fn piece_on(tile: Tile, owner: &mut Player) -> Option<(Piece, &mut u32)> {
    match tile {
        Tile::Ship(seat, id) => {
            let ship = owner.ship_index(id).map(|index| &mut owner.ships[index])?;
            Some((Piece::ship(seat, ship), &mut ship.health))
        }
        Tile::Building(seat, id) => {
            let building = owner.building_index(id).map(|index| &mut owner.buildings[index])?;
            Some((Piece::building(seat, building), &mut building.health))
        }
        Tile::Empty | Tile::Deposit => None,
    }
}
