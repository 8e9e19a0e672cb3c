//! Gathers its troops at the front and attacks the weakest neighbour. Copy it to start a bot of your own.
//!
//! It leaves you plenty to improve: it spends every stonk at once and in one place, it never asks whose country it
//! is attacking, and it does not see danger coming.

use fuelpit_sdk::conquer::{Action, Amount, Briefing, Conquer, Country, Map, View};
use fuelpit_sdk::{Bot, Outcome, Seat, export_bot, log};

pub struct Starter {
    seat: Seat,
    map: Map,
    /// The map with its links turned round, for finding the way *to* somewhere. Some links go only one way.
    reversed: Map,
}

impl Bot for Starter {
    type Game = Conquer;

    fn new(briefing: Briefing) -> Self {
        Self { seat: briefing.seat, reversed: briefing.map.reversed(), map: briefing.map }
    }

    /// A turn is one action, so take the first of these that is worth doing.
    fn turn(&mut self, view: View) -> Action {
        self.attack(&view).or_else(|| self.deploy(&view)).or_else(|| self.advance(&view)).unwrap_or(Action::Nothing)
    }

    fn game_over(&mut self, outcome: Outcome) {
        log!("Countries at the end: {}.", outcome.scores[self.seat.index()]);
    }
}

impl Starter {
    /// Attacks the weakest country that we outnumber.
    fn attack(&self, view: &View) -> Option<Action> {
        let armies = view.countries_of(self.seat).filter(|&from| view.troops(from) >= 2);
        let (from, to) = armies
            .filter_map(|from| Some((from, self.weakest_target(view, from)?)))
            .filter(|&(from, to)| view.troops(from) > view.troops(to))
            .min_by_key(|&(_, to)| view.troops(to))?;
        Some(Action::Attack { from, to })
    }

    /// Spends the whole purse where our lead over a neighbour is the greatest.
    fn deploy(&self, view: &View) -> Option<Action> {
        if view.me().stonks == 0 {
            return None;
        }
        let lead = |from| Some(i64::from(view.troops(from)) - i64::from(view.troops(self.weakest_target(view, from)?)));
        let to = view.countries_of(self.seat).max_by_key(|&country| lead(country))?;
        Some(Action::Deploy { to, troops: Amount::ALL })
    }

    /// Moves the largest army that has nothing to attack one step towards the front.
    fn advance(&self, view: &View) -> Option<Action> {
        let from = view
            .countries_of(self.seat)
            .filter(|&from| view.troops(from) >= 2 && self.weakest_target(view, from).is_none())
            .max_by_key(|&from| view.troops(from))?;
        let foreign = self.map.countries().filter(|&country| view.owner(country) != Some(self.seat));
        let steps_to_front = self.reversed.distances(foreign);
        let &to = self.map.links(from).iter().min_by_key(|to| steps_to_front[to.index()])?;
        Some(Action::Move { from, to, troops: Amount::ALL })
    }

    /// The neighbour with the fewest troops, of those that are not ours.
    fn weakest_target(&self, view: &View, from: Country) -> Option<Country> {
        let targets = self.map.links(from).iter().copied().filter(|&to| view.owner(to) != Some(self.seat));
        targets.min_by_key(|&to| view.troops(to))
    }
}

export_bot!(Starter);
