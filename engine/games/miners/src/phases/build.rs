//! Phase 3: bases build ships, and miners start and supply sites, in list order.

use fuelpit_core::{Events, Seat};

use super::accept::{Job, Worker};
use crate::{Event, Id, Kind, Miners, Piece, Site, Stock, Work};

impl Miners {
    pub(crate) fn build(&mut self, jobs: &[Job], events: &mut Events<Event>) {
        for job in jobs {
            match (job.worker, job.work) {
                (Worker::Base(id), &Work::Build(kind)) => self.build_ship(job.seat, id, kind, events),
                (Worker::Miner(index), &Work::Build(kind)) => self.build_on_site(job.seat, index, kind, events),
                _ => {}
            }
        }
    }

    fn build_ship(&mut self, seat: Seat, id: Id, kind: Kind, events: &mut Events<Event>) {
        let player = &mut self.board.players[seat.index()];
        let Some(base) = player.building(id) else { return };
        if base.ships.len() >= self.settings.base.docks as usize {
            return events.refuse(seat, format_args!("base {id} cannot build a {kind}: its docks are full"));
        }
        let (pos, cost, stock) = (base.pos, self.settings.cost(kind), player.stock);
        let Some(left) = stock.minus(cost) else {
            return events
                .refuse(seat, format_args!("base {id} cannot build a {kind} for {cost}: the stock has {stock}"));
        };
        player.stock = left;
        events.emit(Event::Built { piece: self.board.add_ship(&self.settings, seat, kind, pos) });
    }

    fn build_on_site(&mut self, seat: Seat, index: usize, kind: Kind, events: &mut Events<Event>) {
        let miner = &self.board.players[seat.index()].ships[index];
        let (id, pos) = (miner.id, miner.pos);
        if !miner.docked {
            let least = self.settings.site_min_cargo;
            if miner.cargo.len() < least as usize {
                return events.refuse(seat, format_args!("miner {id} must hold at least {least} to start a site"));
            }
            let site = self.board.add_building(&self.settings, seat, Kind::Site, pos);
            site.site = Some(Site { builds: kind, delivered: Stock::default() });
            events.emit(Event::Built { piece: Piece::building(seat, site) });
        }
        let Some(mut site) = self.board.building_at(pos).and_then(|building| building.site) else {
            return events.refuse(seat, format_args!("miner {id} cannot build inside a finished building"));
        };

        let cost = self.settings.cost(site.builds);
        self.board.players[seat.index()].ships[index].cargo.retain(|&resource| {
            let is_needed = site.delivered[resource] < cost[resource];
            site.delivered[resource] += u32::from(is_needed);
            !is_needed
        });
        if site.delivered == cost {
            let building = self.board.add_building(&self.settings, seat, site.builds, pos);
            events.emit(Event::Built { piece: Piece::building(seat, building) });
        } else if let Some(building) = self.board.building_at(pos) {
            building.site = Some(site);
        }
    }
}
