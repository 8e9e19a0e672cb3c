//! What owning a country would be worth, in countries.
//!
//! In a duel, a country taken from the rival counts twice, so it seeks the fight. In a crowd, two who fight over one
//! border both fall behind the rest, so it keeps to itself while there is neutral land.

use fuelpit_sdk::Seat;
use fuelpit_sdk::conquer::{Country, Map, View};

use crate::budget::Budget;

/// For a country of the rival whom we can wipe out.
const KILL_BONUS: f32 = 3.0;
/// For or against a country next to a rival's, and less with distance.
const NEARNESS: f32 = 0.4;
/// Against a rival's country in a crowd: the rival will take it back, while a neutral one is gained for good.
const RELUCTANCE: f32 = 0.5;
/// For it, by the share of all rivals' countries that its owner has.
const ENVY: f32 = 0.25;
/// For each neighbour that is ours and against each that is a rival's, which keeps the border short.
const COHESION: f32 = 0.15;
const EXPOSURE: f32 = 0.08;
/// The most that taste adds, so that no two matches go the same way.
const WHIM: f32 = 0.03;

pub(crate) struct Appraiser {
    /// By country.
    whims: Vec<f32>,
}

/// The worth of each country in one position.
pub(crate) struct Worth<'a> {
    map: &'a Map,
    view: &'a View,
    budget: &'a Budget,
    whims: &'a [f32],
    /// By country, the links from there to the nearest rival, or to the prey if there is one.
    steps_to_rival: Vec<Option<u32>>,
    rivals_countries: u32,
    is_duel: bool,
}

impl Appraiser {
    pub(crate) fn new(map: &Map) -> Self {
        let mut rng = fuelpit_sdk::rng();
        Self { whims: map.countries().map(|_| rng.below(1000) as f32 / 1000.0 * WHIM).collect() }
    }

    pub(crate) fn appraise<'a>(
        &'a self,
        map: &'a Map,
        reversed: &Map,
        view: &'a View,
        budget: &'a Budget,
    ) -> Worth<'a> {
        let is_watched = |owner: Seat| budget.prey.map_or(owner != view.seat, |prey| owner == prey);
        let watched = map.countries().filter(|&country| view.owner(country).is_some_and(is_watched));
        let owned: u32 = view.players.iter().map(|player| player.countries).sum();
        Worth {
            map,
            view,
            budget,
            whims: &self.whims,
            steps_to_rival: reversed.distances(watched),
            rivals_countries: owned - view.me().countries,
            is_duel: view.players.len() - view.dead.len() == 2,
        }
    }
}

impl Worth<'_> {
    pub(crate) fn of(&self, country: Country) -> f32 {
        let harm = self.view.owner(country).map_or(0.0, |owner| self.harm(owner, self.view.troops(country)));
        let worth = 1.0 + harm + self.nearness(country) + self.surroundings(country);
        // Even the worst country is worth having, and then the cheaper strike must still come out ahead.
        worth.max(0.1) + self.whims[country.index()]
    }

    /// What the rival's loss is worth to us. Each of its spare troops was a conquest to come, given the turns.
    fn harm(&self, rival: Seat, troops: u32) -> f32 {
        let share = self.view.players[rival.index()].countries as f32 / self.rivals_countries as f32;
        let land = if self.is_duel { 1.0 } else { ENVY * share - RELUCTANCE };
        let army = share * troops.saturating_sub(1) as f32 * (1.0 - self.budget.haste);
        land + army + if self.budget.prey == Some(rival) { KILL_BONUS } else { 0.0 }
    }

    fn nearness(&self, country: Country) -> f32 {
        let pull = if self.is_duel || self.budget.prey.is_some() { NEARNESS } else { -NEARNESS };
        self.steps_to_rival[country.index()].map_or(0.0, |steps| pull / steps.max(1) as f32)
    }

    fn surroundings(&self, country: Country) -> f32 {
        let owners = self.map.links(country).iter().filter_map(|&neighbour| self.view.owner(neighbour));
        owners.map(|owner| if owner == self.view.seat { COHESION } else { -EXPOSURE }).sum()
    }
}
