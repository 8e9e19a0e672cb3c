//! Keeps its stonks in reserve and strikes where they buy the most.
//!
//! The dice favour the attacker so much that troops on the map are a liability, while stonks are safe and can appear
//! anywhere in one turn. So it buys each conquest just before making it. Every turn it prices each `Strike` across
//! its border, weighs that against what the target is worth, and works on the best bargain that its `Budget` allows.

mod budget;
mod strike;
mod worth;

use fuelpit_sdk::conquer::{Action, Amount, Briefing, Conquer, Country, Map, View};
use fuelpit_sdk::{Bot, export_bot};

use crate::budget::Budget;
use crate::strike::Strike;
use crate::worth::Appraiser;

pub struct Champion {
    briefing: Briefing,
    reversed: Map,
    appraiser: Appraiser,
}

impl Bot for Champion {
    type Game = Conquer;

    fn new(briefing: Briefing) -> Self {
        Self { reversed: briefing.map.reversed(), appraiser: Appraiser::new(&briefing.map), briefing }
    }

    fn turn(&mut self, view: View) -> Action {
        let budget = Budget::new(&self.briefing, &view);
        if budget.stonks == 0 && armies(&view).next().is_none() {
            return Action::Nothing;
        }
        self.strike(&view, &budget).or_else(|| self.regroup(&view)).unwrap_or_default()
    }
}

impl Champion {
    /// The next step of the best strike that we can pay for.
    fn strike(&self, view: &View, budget: &Budget) -> Option<Action> {
        let map = &self.briefing.map;
        let worth = self.appraiser.appraise(map, &self.reversed, view, budget);
        let strikes = view.countries_of(view.seat).flat_map(|from| Strike::all_from(map, view, from));
        let (_, best) = strikes
            .filter(|strike| strike.shortfall() <= budget.stonks)
            .map(|strike| (worth.of(strike.to) / strike.price(budget), strike))
            .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(best.next_step(map, view, budget))
    }

    /// Brings troops that the front has left behind one step closer to it.
    fn regroup(&self, view: &View) -> Option<Action> {
        let map = &self.briefing.map;
        let from = armies(view)
            .filter(|&from| Strike::all_from(map, view, from).next().is_none())
            .max_by_key(|&from| view.troops(from))?;
        let steps = self.reversed.distances(map.countries().filter(|&to| view.owner(to) != Some(view.seat)));
        let &to = map.links(from).iter().min_by_key(|to| steps[to.index()])?;
        Some(Action::Move { from, to, troops: Amount::ALL })
    }
}

/// Our countries that have troops to spare.
fn armies(view: &View) -> impl Iterator<Item = Country> {
    view.countries_of(view.seat).filter(|&country| view.troops(country) > 1)
}

export_bot!(Champion);
