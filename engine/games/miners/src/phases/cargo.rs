//! Phase 2: miners in a base load and unload, in list order.

use fuelpit_core::Events;

use super::accept::{Job, Worker};
use crate::{Event, Kind, Miners, Piece, Stock, Work};

impl Miners {
    pub(crate) fn exchange_cargo(&mut self, jobs: &[Job], events: &mut Events<Event>) {
        for &Job { seat, worker, work } in jobs {
            let (Worker::Miner(index), Work::Cargo(wanted)) = (worker, work) else { continue };
            let pos = self.board.players[seat.index()].ships[index].pos;
            let in_base = self.board.building_at(pos).is_some_and(|building| building.kind == Kind::Base);
            let player = &mut self.board.players[seat.index()];
            let miner = &mut player.ships[index];
            if !in_base {
                events.refuse(seat, format_args!("miner {} cannot load or unload outside a base", miner.id));
                continue;
            }

            let (before, after) = (Stock::of(&miner.cargo), Stock::of(wanted));
            let Some(left) = player.stock.plus(before).minus(after) else {
                events.refuse(
                    seat,
                    format_args!("miner {} cannot load {after}: the stock has {}", miner.id, player.stock),
                );
                continue;
            };
            player.stock = left;
            miner.cargo.clone_from(wanted);
            if before != after {
                events.emit(Event::Exchanged { miner: Piece::ship(seat, miner), before, after });
            }
        }
    }
}
