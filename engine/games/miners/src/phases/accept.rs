//! Before the phases: keeps each piece's first move and first work order, and drops the rest.

use fuelpit_core::{Events, Seat};

use crate::board::SEATS;
use crate::{Direction, Event, Id, Kind, Miners, Order, Work};

pub(crate) struct Accepted<'a> {
    /// In list order: seat 0's, then seat 1's.
    pub(crate) jobs: Vec<Job<'a>>,
    /// By seat and index in its list of ships. Ships built this turn lie past the end.
    pub(crate) steps: [Vec<Option<Direction>>; 2],
}

/// A work order that suits its piece.
pub(crate) struct Job<'a> {
    pub(crate) seat: Seat,
    pub(crate) worker: Worker,
    pub(crate) work: &'a Work,
}

#[derive(Clone, Copy)]
pub(crate) enum Worker {
    /// An index in the owner's list of ships, which only grows until the movement phase.
    Miner(usize),
    Base(Id),
}

impl Miners {
    pub(crate) fn accept<'a>(&self, orders: &'a [Vec<Order>], events: &mut Events<Event>) -> Accepted<'a> {
        let steps = self.board.players.each_ref().map(|player| vec![None; player.ships.len()]);
        let mut accepted = Accepted { jobs: Vec::new(), steps };
        for (seat, orders) in SEATS.into_iter().zip(orders) {
            self.accept_from(seat, orders, &mut accepted, events);
        }
        accepted
    }

    fn accept_from<'a>(
        &self,
        seat: Seat,
        orders: &'a [Order],
        accepted: &mut Accepted<'a>,
        events: &mut Events<Event>,
    ) {
        let player = &self.board.players[seat.index()];
        let steps = &mut accepted.steps[seat.index()];
        // Ships first, then buildings.
        let mut has_work = vec![false; player.ships.len() + player.buildings.len()];

        for &Order { id, step, ref work } in orders {
            let (slot, kind) = if let Some(index) = player.ship_index(id) {
                (index, player.ships[index].kind)
            } else if let Some(index) = player.building_index(id) {
                (player.ships.len() + index, player.buildings[index].kind)
            } else {
                events.refuse(seat, format_args!("you have no ship or building with the id {id}"));
                continue;
            };

            match (step, steps.get_mut(slot)) {
                (None, _) => {}
                (Some(_), None) => events.refuse(seat, format_args!("{kind} {id} cannot move")),
                (Some(_), Some(Some(_))) => events.refuse(seat, format_args!("{kind} {id} already has a move")),
                (Some(_), Some(first)) => *first = step,
            }

            let Some(work) = work else { continue };
            if let Some(problem) = self.why_unsuited(kind, work) {
                events.refuse(seat, format_args!("{kind} {id} {problem}"));
            } else if std::mem::replace(&mut has_work[slot], true) {
                events.refuse(seat, format_args!("{kind} {id} already has a work order"));
            } else {
                let worker = if kind == Kind::Base { Worker::Base(id) } else { Worker::Miner(slot) };
                accepted.jobs.push(Job { seat, worker, work });
            }
        }
    }

    fn why_unsuited(&self, kind: Kind, work: &Work) -> Option<&'static str> {
        match (kind, work) {
            (Kind::Miner, Work::Cargo(wanted)) if wanted.len() > self.settings.hold as usize => {
                Some("cannot hold that much")
            }
            (Kind::Miner, Work::Mine(_) | Work::Cargo(_) | Work::Build(Kind::Base | Kind::Turret)) => None,
            (Kind::Miner, Work::Build(_)) => Some("can only build a base or a turret"),
            (Kind::Base, Work::Build(Kind::Miner | Kind::Fighter)) => None,
            (Kind::Base, _) => Some("can only build a miner or a fighter"),
            _ => Some("takes no work orders"),
        }
    }
}
