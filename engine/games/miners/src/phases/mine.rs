//! Phase 1: every claim on a deposit is paid, or none is.

use fuelpit_core::Events;

use super::accept::{Job, Worker};
use crate::board::Tile;
use crate::{Direction, Event, Miners, Piece, Ship, Work};

impl Miners {
    pub(crate) fn mine(&mut self, jobs: &[Job], events: &mut Events<Event>) {
        let mut claims = Vec::new();
        for job in jobs {
            let (Worker::Miner(index), &Work::Mine(direction)) = (job.worker, job.work) else { continue };
            let miner = &self.board.players[job.seat.index()].ships[index];
            match self.claim(miner, direction) {
                Ok(deposit) => claims.push((deposit, job.seat, index)),
                Err(problem) => events.refuse(job.seat, format_args!("miner {} cannot mine: {problem}", miner.id)),
            }
        }
        claims.sort_unstable();

        let board = &mut self.board;
        for rivals in claims.chunk_by(|a, b| a.0 == b.0) {
            let deposit = &mut board.deposits[rivals[0].0];
            let (pos, resource) = (deposit.pos, deposit.resource);
            let Some(left) = deposit.amount.checked_sub(rivals.len() as u32) else {
                events.emit(Event::Contested { deposit: pos });
                for &(_, seat, index) in rivals {
                    let id = board.players[seat.index()].ships[index].id;
                    events.refuse(seat, format_args!("miner {id} got nothing: {pos} has more claims than units"));
                }
                continue;
            };
            deposit.amount = left;
            for &(_, seat, index) in rivals {
                let miner = &mut board.players[seat.index()].ships[index];
                miner.cargo.push(resource);
                events.emit(Event::Mined { miner: Piece::ship(seat, miner), from: pos, resource });
            }
            if left == 0 {
                board.tiles[pos] = Tile::Empty;
                events.emit(Event::Exhausted { deposit: pos, resource });
            }
        }
        board.deposits.retain(|deposit| deposit.amount > 0);
    }

    /// The index of the deposit that a miner claims.
    fn claim(&self, miner: &Ship, direction: Option<Direction>) -> Result<usize, &'static str> {
        if miner.cargo.len() >= self.settings.hold as usize {
            return Err("its hold is full");
        }
        let deposit_towards = |direction| self.board.deposit_at(miner.pos.step(direction));
        match direction {
            Some(direction) => deposit_towards(direction).ok_or("there is no deposit in that direction"),
            None => Direction::ALL.into_iter().find_map(deposit_towards).ok_or("no deposit is next to it"),
        }
    }
}
