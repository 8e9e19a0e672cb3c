//! From a bot's messages back to a game. Only its length is hidden.

use fuelpit_core::{ForwardModel, Rng};

use crate::board::{Board, SEATS, Tile};
use crate::{Briefing, LengthSettings, Miners, View};

impl ForwardModel for Miners {
    fn from_view(briefing: &Briefing, view: &View, rng: &mut Rng) -> Self {
        let board = Board::from_view(briefing.width, briefing.height, view);
        let settings = briefing.settings.clone();
        let mut game = Self { turn: view.turn - 1, length: 0, faulted: [false; 2], board, settings };
        game.resample(rng);
        game
    }

    fn restore(&mut self, view: &View, rng: &mut Rng) {
        let (width, height) = self.size();
        (self.turn, self.faulted, self.board) = (view.turn - 1, [false; 2], Board::from_view(width, height, view));
        self.resample(rng);
    }

    /// Any length is as likely as another, among those that leave a turn to be played.
    fn resample(&mut self, rng: &mut Rng) {
        let LengthSettings { min, max, .. } = self.settings.length;
        let shortest = (self.turn + 1).clamp(min, max);
        self.length = shortest + rng.below(max - shortest + 1);
    }

    fn copy_hidden(&mut self, real: &Self) {
        self.length = real.length;
    }
}

impl Board {
    fn from_view(width: u32, height: u32, view: &View) -> Self {
        let mut board = Self::new(width, height, view.deposits.clone());
        for (seat, player) in SEATS.into_iter().zip(&view.players) {
            for ship in player.ships.iter().filter(|ship| !ship.docked) {
                board.tiles[ship.pos] = Tile::Ship(seat, ship.id);
            }
            for building in &player.buildings {
                board.tiles[building.pos] = Tile::Building(seat, building.id);
            }
        }
        Self { players: view.players.clone(), next_id: view.next_id, ..board }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fuelpit_core::{Game, Seat, Seed};

    use super::*;
    use crate::Settings;

    #[test]
    fn a_sampled_length_is_any_that_is_still_possible() {
        let settings = Settings { length: LengthSettings { min: 3, max: 6, secret: true }, ..Settings::default() };
        let briefing = Miners::new(&settings, 2, Seed(0)).unwrap().briefing(Seat(0), &Miners::FUEL);
        let mut rng = Rng::new(Seed(0), "test");
        let mut lengths = |turn| {
            let view = View { turn, ..briefing.view.clone() };
            BTreeSet::from_iter((0..100).map(|_| Miners::from_view(&briefing, &view, &mut rng).length))
        };
        assert_eq!([lengths(1), lengths(5), lengths(6)], [[3, 4, 5, 6].into(), [5, 6].into(), [6].into()]);
    }
}
