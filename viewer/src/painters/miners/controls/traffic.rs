//! Finds each ship's next step, so that no two of a fleet ever end a turn on one open tile.

use std::collections::VecDeque;

use fuelpit_core::Seat;
use fuelpit_miners::{Direction, Grid, Miners, Pos};

/// How many more ships each tile can hold at the end of this turn.
pub(super) struct Traffic(Grid<u32>);

impl Traffic {
    /// Every ship is taken to stay where it is, until it is given a step.
    pub(super) fn new(game: &Miners, seat: Seat) -> Self {
        let (width, height) = game.size();
        let mut room = Grid::new(width, height, 1);
        game.deposits().iter().for_each(|deposit| room[deposit.pos] = 0);
        for (owner, player) in game.players().iter().enumerate() {
            for building in &player.buildings {
                room[building.pos] = if owner == seat.index() { game.settings().docks(building.kind) } else { 0 };
            }
            player.ships.iter().for_each(|ship| room[ship.pos] = room[ship.pos].saturating_sub(1));
        }
        Self(room)
    }

    /// Claims a place on a tile, if it has one.
    pub(super) fn claim(&mut self, pos: Pos) -> bool {
        let has_room = self.0[pos] > 0;
        self.0[pos] -= u32::from(has_room);
        has_room
    }

    /// Takes the first step to the tile within reach whose cost and distance add up to least. It is `None` if that is
    /// `from`. A tile without a cost is no place to stop.
    pub(super) fn step(&mut self, from: Pos, cost: &dyn Fn(Pos) -> Option<u32>) -> Option<Direction> {
        let mut seen = Grid::new(self.0.width(), self.0.height(), false);
        seen[from] = true;
        let (mut frontier, mut best) = (VecDeque::from([(from, 0, None)]), (u32::MAX, None));
        while let Some((pos, steps, first)) = frontier.pop_front().filter(|&(_, steps, _)| steps < best.0) {
            if let Some(total) = cost(pos).map(|cost| cost + steps).filter(|&total| total < best.0) {
                best = (total, first);
            }
            for direction in Direction::ALL {
                let next = pos.step(direction);
                if self.0.get(next).is_some_and(|&room| room > 0) && !std::mem::replace(&mut seen[next], true) {
                    frontier.push_back((next, steps + 1, first.or(Some(direction))));
                }
            }
        }
        let direction = best.1?;
        self.0[from] += 1;
        self.0[from.step(direction)] -= 1;
        Some(direction)
    }
}
