//! The original game's random agent: a uniform pick among the listed deployments, attacks and moves, and doing nothing.

use fuelpit_sdk::conquer::{Action, Amount, Briefing, Conquer, Map, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

const AMOUNTS: [Amount; 2] = [Amount::ALL, Amount::HALF];

pub struct Random {
    map: Map,
    rng: Rng,
    /// Kept between turns only for its memory.
    choices: Vec<Action>,
}

impl Bot for Random {
    type Game = Conquer;

    fn new(briefing: Briefing) -> Self {
        Self { map: briefing.map, rng: fuelpit_sdk::rng(), choices: Vec::new() }
    }

    // Benchmarks play this bot, so it gathers in one pass what `deployments`, `attacks` and `moves` list in five.
    fn turn(&mut self, view: View) -> Action {
        let has_stonks = view.me().stonks > 0;
        self.choices.clear();
        self.choices.push(Action::Nothing);
        for from in view.countries_of(view.seat) {
            if has_stonks {
                self.choices.extend(AMOUNTS.map(|troops| Action::Deploy { to: from, troops }));
            }
            if view.troops(from) < 2 {
                continue;
            }
            for &to in self.map.links(from) {
                if view.owner(to) == Some(view.seat) {
                    self.choices.extend(AMOUNTS.map(|troops| Action::Move { from, to, troops }));
                } else {
                    self.choices.push(Action::Attack { from, to });
                }
            }
        }
        self.rng.pick(&self.choices).copied().unwrap_or_default()
    }
}

export_bot!(Random);
