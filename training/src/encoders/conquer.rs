use fuelpit_conquer::{Action, Amount, Briefing, Conquer, Country, Settings, View};
use fuelpit_core::Seat;

use super::layout::{seats_from, share, squash};
use super::{Encoder, Layout, Parts};

const AMOUNTS: [Amount; 2] = [Amount::ALL, Amount::HALF];
/// An attack, and then each amount sent.
const CHOICES_PER_LINK: usize = 1 + AMOUNTS.len();
/// A generated map is planar, so by Euler's formula it has fewer links than this for each country.
const PLANAR_LINKS: usize = 6;

#[derive(Clone)]
pub(super) struct ConquerV0 {
    briefing: Briefing,
    /// By source, then destination.
    links: Vec<(Country, Country)>,
    /// The most that any seed's map has.
    link_rows: usize,
}

impl Encoder for ConquerV0 {
    type Game = Conquer;

    const NAME: &str = "conquer_v0";
    const IS_SIMULTANEOUS: bool = false;

    fn new(briefing: Briefing, settings: &Settings) -> Self {
        let map = &briefing.map;
        let links: Vec<_> =
            map.countries().flat_map(|from| map.links(from).iter().map(move |&to| (from, to))).collect();
        let is_generated = settings.map.0.eq_ignore_ascii_case("generated");
        let link_rows = if is_generated { PLANAR_LINKS * map.countries().len() } else { links.len() };
        Self { briefing, links, link_rows }
    }

    fn layout(&self) -> Layout {
        let (seats, countries) = (self.seats(), self.countries());
        let parts: [(_, &[usize]); 4] = [
            ("clock", &[2]),
            ("players", &[seats, 5]),
            ("countries", &[countries, 2 + seats]),
            ("links", &[self.link_rows, 2]),
        ];
        Layout::new(&parts, 1, self.first_donation() + AMOUNTS.len() * (seats - 1))
    }

    fn observe(&self, view: &View, parts: &mut Parts) {
        let Briefing { seat: me, map, terms, .. } = &self.briefing;
        let (seats, countries) = (self.seats(), self.countries() as u32);
        let income = share(view.income_in, terms.turns_between_incomes(seats));
        parts.row("clock").put([share(view.round, terms.rounds), income]);
        for (mut row, index) in parts.rows("players").zip(seats_from(me.index(), seats)) {
            let (seat, player) = (Seat(index as u8), view.players[index]);
            row.flags([player.countries > 0, seat == view.seat]).put([
                squash(player.stonks, 10),
                share(player.countries, countries),
                squash(view.army(seat), 100),
            ]);
        }
        for (mut row, country) in parts.rows("countries").zip(map.countries()) {
            let owner = view.owner(country).map(|owner| (owner.index() + seats - me.index()) % seats);
            row.put([3, 50].map(|half| squash(view.troops(country), half))).one_hot(owner, seats);
        }
        for (mut row, &(from, to)) in parts.rows("links").zip(&self.links) {
            row.put([from, to].map(|end| share(end.0 + 1, countries)));
        }
    }

    /// Like the game's own lists, it leaves out handing over an empty purse or no troops, which is valid but idle.
    fn mask(&self, view: &View, mask: &mut [i8]) {
        let me = self.briefing.seat;
        if view.players[me.index()].stonks > 0 {
            for country in view.countries_of(me) {
                mask[1 + AMOUNTS.len() * country.index()..][..AMOUNTS.len()].fill(1);
            }
            mask[self.first_donation()..].fill(1);
        }
        let rows = mask[self.first_link()..self.first_donation()].chunks_exact_mut(CHOICES_PER_LINK);
        for (row, &(from, to)) in rows.zip(&self.links) {
            if view.owner(from) == Some(me) && view.troops(from) > 1 {
                row.fill(1);
                row[0] = (view.owner(to) != Some(me)).into();
            }
        }
    }

    fn action(&self, view: impl FnOnce() -> View, choices: &[usize]) -> Action {
        let me = self.briefing.seat;
        let with_amount = |index: usize| (index / AMOUNTS.len(), AMOUNTS[index % AMOUNTS.len()]);
        if let Some(index) = choices[0].checked_sub(self.first_donation()) {
            let (other, stonks) = with_amount(index);
            Action::Donate { to: Seat(((me.index() + 1 + other) % self.seats()) as u8), stonks }
        } else if let Some(index) = choices[0].checked_sub(self.first_link()) {
            let Some(&(from, to)) = self.links.get(index / CHOICES_PER_LINK) else { return Action::Nothing };
            match (index % CHOICES_PER_LINK).checked_sub(1).map(|amount| AMOUNTS[amount]) {
                None => Action::Attack { from, to },
                Some(troops) if view().owner(to) == Some(me) => Action::Move { from, to, troops },
                Some(troops) => Action::Assist { from, to, troops },
            }
        } else if let Some(index) = choices[0].checked_sub(1) {
            let (country, troops) = with_amount(index);
            Action::Deploy { to: Country(country as u16), troops }
        } else {
            Action::Nothing
        }
    }
}

impl ConquerV0 {
    fn seats(&self) -> usize {
        self.briefing.view.players.len()
    }

    fn countries(&self) -> usize {
        self.briefing.map.countries().len()
    }

    fn first_link(&self) -> usize {
        1 + AMOUNTS.len() * self.countries()
    }

    fn first_donation(&self) -> usize {
        self.first_link() + CHOICES_PER_LINK * self.link_rows
    }
}
