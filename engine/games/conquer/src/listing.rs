//! Lists of valid actions, in the original game's order: by source, then by destination, with amounts of
//! [`Amount::ALL`] and then again with [`Amount::HALF`].

use fuelpit_core::Seat;

use crate::rules::FEWEST_ATTACKERS;
use crate::{Action, Amount, Country, Map, View};

impl View {
    /// The deployments, attacks, moves, assists and donations, and last of all [`Action::Nothing`].
    pub fn valid_actions(&self, map: &Map, seat: Seat) -> impl Iterator<Item = Action> {
        self.deployments(seat)
            .chain(self.attacks(map, seat))
            .chain(self.moves(map, seat))
            .chain(self.assists(map, seat))
            .chain(self.donations(seat))
            .chain([Action::Nothing])
    }

    /// All of the purse to each country, then half. An empty purse has none.
    pub fn deployments(&self, seat: Seat) -> impl Iterator<Item = Action> {
        let countries = self.has_stonks(seat).then(|| self.countries_of(seat)).into_iter().flatten();
        all_then_half(countries, |to, troops| Action::Deploy { to, troops })
    }

    /// Every valid attack, by source and then destination.
    pub fn attacks(&self, map: &Map, seat: Seat) -> impl Iterator<Item = Action> {
        self.routes(map, seat, false).map(|(from, to)| Action::Attack { from, to })
    }

    /// All spare troops along each link, then half. A country with none to spare has none.
    pub fn moves(&self, map: &Map, seat: Seat) -> impl Iterator<Item = Action> {
        all_then_half(self.routes(map, seat, true), |(from, to), troops| Action::Move { from, to, troops })
    }

    /// Like [`moves`](Self::moves), to the countries that are not the player's.
    pub fn assists(&self, map: &Map, seat: Seat) -> impl Iterator<Item = Action> {
        all_then_half(self.routes(map, seat, false), |(from, to), troops| Action::Assist { from, to, troops })
    }

    /// All of the purse to each other player, then half. An empty purse has none.
    pub fn donations(&self, seat: Seat) -> impl Iterator<Item = Action> {
        let seats = if self.has_stonks(seat) { self.players.len() as u8 } else { 0 };
        let others = (0..seats).map(Seat).filter(move |&other| other != seat);
        all_then_half(others, |to, stonks| Action::Donate { to, stonks })
    }

    fn has_stonks(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player.stonks > 0)
    }

    /// The links from countries with troops to spare, into the player's own countries or into all others.
    fn routes(&self, map: &Map, seat: Seat, into_own: bool) -> impl Iterator<Item = (Country, Country)> + Clone {
        self.countries_of(seat)
            .filter(|&from| self.troops(from) >= FEWEST_ATTACKERS)
            .flat_map(|from| map.links(from).iter().map(move |&to| (from, to)))
            .filter(move |&(_, to)| (self.owner(to) == Some(seat)) == into_own)
    }
}

fn all_then_half<T>(
    targets: impl Iterator<Item = T> + Clone,
    action: fn(T, Amount) -> Action,
) -> impl Iterator<Item = Action> {
    let with = move |amount| targets.clone().map(move |target| action(target, amount));
    with(Amount::ALL).chain(with(Amount::HALF))
}
