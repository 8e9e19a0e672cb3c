use std::ops::RangeInclusive;

use fuelpit_core::{Events, Extent, FaultKind, FuelBudget, Game, Outcome, Rules, Seat, Seats, Seed, SettingsError};
use serde::Serialize;

use crate::board::{Board, SEATS};
use crate::map::{self, Map};
use crate::{Briefing, Deposit, Event, Kind, Order, Player, Settings, Stock, View};

/// A game of Miners.
#[derive(Clone, Debug, Serialize)]
pub struct Miners {
    /// Turns played.
    pub(crate) turn: u32,
    /// Hidden from the bots.
    pub(crate) length: u32,
    pub(crate) faulted: [bool; 2],
    pub(crate) board: Board,
    #[serde(skip)]
    pub(crate) settings: Settings,
}

impl Miners {
    pub(crate) fn on_map(settings: &Settings, map: Map) -> Self {
        let mut board = Board::new(map.width, map.height, map.deposits);
        for (seat, pos) in SEATS.into_iter().zip(map.bases) {
            board.add_building(settings, seat, Kind::Base, pos);
            board.players[seat.index()].stock = Stock::new(settings.start.ore, settings.start.fuel);
        }
        for (kind, count) in [(Kind::Miner, settings.start.miners), (Kind::Fighter, settings.start.fighters)] {
            for (seat, pos) in (0..count).flat_map(|_| SEATS.into_iter().zip(map.bases)) {
                board.add_ship(settings, seat, kind, pos);
            }
        }
        let mut game = Self { turn: 0, length: map.length, faulted: [false; 2], board, settings: settings.clone() };
        game.count_scores();
        game
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Width and height, in tiles.
    pub fn size(&self) -> (u32, u32) {
        (self.board.tiles.width(), self.board.tiles.height())
    }

    pub fn players(&self) -> &[Player; 2] {
        &self.board.players
    }

    /// By ascending x, then y.
    pub fn deposits(&self) -> &[Deposit] {
        &self.board.deposits
    }

    fn count_scores(&mut self) {
        for player in &mut self.board.players {
            let ships = player.ships.iter().map(|ship| (ship.kind, ship.health));
            let buildings = player.buildings.iter().map(|building| (building.kind, building.health));
            let pieces: i64 = ships.chain(buildings).map(|(kind, health)| self.settings.value(kind, health)).sum();
            player.score = pieces + self.settings.worth_of(player.stock);
        }
    }
}

impl Game for Miners {
    const RULES: Rules = Rules::new("miners@1");
    const TITLE: &str = "Miners";
    const SUMMARY: &str = "Two fleets mine ore and fuel, build ships, bases and turrets, and fight for a mirrored map.";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const FUEL: FuelBudget = FuelBudget {
        start: 5_000_000_000,
        bank: 20_000_000_000,
        turn: 700_000_000,
        max_turn: 5_000_000_000,
        grace: 100_000_000,
    };

    type Settings = Settings;
    type Briefing = Briefing;
    type View = View;
    type Action = Vec<Order>;
    type Event = Event;

    fn new(settings: &Settings, _seats: usize, seed: Seed) -> Result<Self, SettingsError> {
        settings.check()?;
        Ok(Self::on_map(settings, map::generate(settings, seed)))
    }

    fn extent(settings: &Settings, _seats: usize) -> Extent {
        Extent { turns: settings.length.max.into(), scenes: 1 }
    }

    fn to_move(&self) -> Seats {
        Seats::all(SEATS.len())
    }

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Briefing {
        let (width, height) = self.size();
        Briefing { width, height, settings: self.settings.clone(), fuel: *fuel, view: self.view(seat) }
    }

    fn view(&self, seat: Seat) -> View {
        let Board { players, deposits, next_id, .. } = &self.board;
        View { turn: self.turn + 1, seat, players: players.clone(), deposits: deposits.clone(), next_id: *next_id }
    }

    fn fault(&mut self, seat: Seat, _kind: FaultKind) {
        self.faulted[seat.index()] = true;
    }

    fn step(&mut self, orders: &[Vec<Order>], events: &mut Events<Event>) {
        self.turn += 1;
        if self.faulted.contains(&true) {
            return;
        }
        let orders = self.accept(orders, events);
        self.mine(&orders.jobs, events);
        self.exchange_cargo(&orders.jobs, events);
        self.build(&orders.jobs, events);
        self.move_ships(&orders.steps, events);
        self.fight(events);
        self.count_scores();
    }

    fn map_name(&self) -> Option<String> {
        Some(format!("{} wide", self.size().0))
    }

    fn score(&self, seat: Seat) -> i64 {
        self.board.players[seat.index()].score
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = SEATS.map(|seat| self.score(seat));
        let has_base = self.board.players.each_ref().map(|player| player.bases().next().is_some());
        if self.faulted.contains(&true) {
            Some(Outcome::ranked_by(&self.faulted.map(|faulted| !faulted), scores.into()))
        } else if has_base.contains(&false) || self.turn >= self.length {
            Some(Outcome::ranked_by(&[0, 1].map(|seat| (has_base[seat], scores[seat])), scores.into()))
        } else {
            None
        }
    }
}
