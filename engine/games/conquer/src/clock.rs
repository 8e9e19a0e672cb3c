//! The start of a game, the passing of turns, and the end.

use fuelpit_core::{Events, Outcome, Seat, Seats};

use crate::{Event, Map, Player, Terms, View};

impl View {
    /// The position before any country is dealt.
    pub(crate) fn empty(map: &Map, terms: &Terms, seats: usize) -> Self {
        Self {
            turn: 1,
            round: 1,
            seat: Seat(0),
            income_in: terms.turns_to_first_income(seats),
            players: vec![Player { stonks: terms.initial_troops, countries: 0 }; seats],
            dead: Vec::new(),
            owners: map.countries().map(|_| None).collect(),
            troops: map.countries().map(|_| 0).collect(),
        }
    }

    /// Pays the income if it is due, and passes the turn to the next seat, alive or dead.
    pub fn end_turn(&mut self, terms: &Terms) {
        self.tick(terms, &mut Events::refusals_only());
    }

    pub(crate) fn tick(&mut self, terms: &Terms, events: &mut Events<Event>) {
        self.income_in -= 1;
        if self.income_in == 0 {
            self.pay_income(terms, events);
            self.income_in = terms.turns_between_incomes(self.players.len());
        }
        self.turn += 1;
        self.seat.0 += 1;
        if self.seat.index() == self.players.len() {
            (self.seat, self.round) = (Seat(0), self.round + 1);
        }
    }

    fn pay_income(&mut self, terms: &Terms, events: &mut Events<Event>) {
        for (seat, player) in (0..).map(Seat).zip(&mut self.players) {
            let stonks = terms.income(player.countries);
            player.stonks += stonks;
            events.emit(Event::Paid { seat, stonks });
        }
    }

    /// The result, once a player owns every country or the last round has been played.
    pub fn outcome(&self, terms: &Terms) -> Option<Outcome> {
        let is_won = self.players.iter().any(|player| player.countries as usize == self.owners.len());
        (is_won || self.round > terms.rounds).then(|| {
            let merits: Vec<Merit> = Seats::all(self.players.len()).iter().map(|seat| self.merit(seat)).collect();
            Outcome::ranked_by(&merits, self.players.iter().map(|player| player.countries.into()).collect())
        })
    }

    fn merit(&self, seat: Seat) -> Merit {
        let Player { stonks, countries } = self.players[seat.index()];
        match self.dead.iter().position(|&dead| dead == seat) {
            Some(outlived) => Merit::Dead { outlived },
            None => Merit::Alive { countries, wealth: self.army(seat) + stonks },
        }
    }
}

/// From worst to best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Dead { outlived: usize },
    Alive { countries: u32, wealth: u32 },
}
