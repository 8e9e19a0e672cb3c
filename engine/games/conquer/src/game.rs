use std::ops::RangeInclusive;
use std::sync::Arc;

use fuelpit_core::live::Pace;
use fuelpit_core::{
    Events, Extent, FaultKind, FuelBudget, Game, Outcome, Payment, Rng, Rules, Seat, Seats, Seed, SettingsError,
    StateHash,
};
use serde::Serialize;

use crate::map::{self, Deal};
use crate::settings::MAX_SEATS;
use crate::{Action, Briefing, Country, Dice, Event, Map, Settings, Terms, View};

/// A game of Conquer.
#[derive(Clone, Debug, Serialize)]
pub struct Conquer {
    pub(crate) position: View,
    /// All that is hidden from the bots.
    pub(crate) dice: Rng,
    /// Stands for the map in the state hash, so that a replay notices if a built-in one has changed.
    pub(crate) fingerprint: StateHash,
    #[serde(skip)]
    pub(crate) map: Arc<Map>,
    #[serde(skip)]
    pub(crate) terms: Terms,
}

impl Conquer {
    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn position(&self) -> &View {
        &self.position
    }
}

impl Game for Conquer {
    const RULES: Rules = Rules::new("conquer@1");
    const TITLE: &str = "Conquer";
    const SUMMARY: &str = "Up to twenty empires buy troops and throw dice for every country in the world.";
    const SEATS: RangeInclusive<usize> = 2..=MAX_SEATS;
    const USUAL_SEATS: usize = 4;
    const FUEL: FuelBudget = FuelBudget {
        start: 5_000_000_000,
        bank: 15_000_000_000,
        turn: 50_000_000,
        max_turn: 5_000_000_000,
        grace: 10_000_000,
    };
    const HAS_GIFTS: bool = true;
    const PACE: Pace = Pace::Turns { bot_pause_ms: 1000 };
    const BARS_AUTHORS: bool = true;

    type Settings = Settings;
    type Briefing = Briefing;
    type View = View;
    type Action = Action;
    type Event = Event;

    fn new(settings: &Settings, seats: usize, seed: Seed) -> Result<Self, SettingsError> {
        settings.check()?;
        let (map, deal) = map::load(settings, seats, seed)?;
        let terms = settings.terms(map.countries().len(), seats);
        let position = opening(&map, &terms, seats, deal, seed);
        Ok(Self { position, dice: Rng::new(seed, "dice"), fingerprint: map.fingerprint(), map: Arc::new(map), terms })
    }

    fn extent(settings: &Settings, _seats: usize) -> Extent {
        Extent { turns: settings.rounds.into(), scenes: 1 }
    }

    fn to_move(&self) -> Seats {
        Seats::only(self.position.seat)
    }

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Briefing {
        Briefing { seat, map: self.map().clone(), terms: self.terms, fuel: *fuel, view: self.view(seat) }
    }

    fn view(&self, _seat: Seat) -> View {
        self.position.clone()
    }

    /// A fault costs that turn's action and nothing more.
    fn fault(&mut self, _seat: Seat, _kind: FaultKind) {}

    fn step(&mut self, actions: &[Action], events: &mut Events<Event>) {
        let (seat, action) = (self.position.seat, actions.first().copied().unwrap_or_default());
        // Rolled whether or not they are needed, so that two bots that play one seed meet the same luck in each turn.
        let dice = Dice::roll(&mut self.dice);
        if let Err(reason) = self.position.act(&self.map, seat, action, dice, events) {
            events.refuse(seat, reason);
        }
        self.position.tick(&self.terms, events);
    }

    /// A troop costs one stonk, so the two count alike.
    fn payment(&self, event: &Event) -> Option<Payment> {
        let (from, to, worth) = match *event {
            Event::Paid { seat, stonks } => (None, seat, stonks),
            Event::Donated { seat, to, stonks } => (Some(seat), to, stonks),
            Event::Assisted { seat, to, troops, .. } => (Some(seat), self.position.owner(to)?, troops),
            _ => return None,
        };
        Some(Payment { from, to, worth: worth.into() })
    }

    fn map_name(&self) -> Option<String> {
        Some(format!("{} countries", self.position.owners.len()))
    }

    fn score(&self, seat: Seat) -> i64 {
        self.position.players[seat.index()].countries.into()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome(&self.terms)
    }

    fn action_from_json(reply: &[u8]) -> serde_json::Result<Action> {
        Action::from_json(reply)
    }
}

fn opening(map: &Map, terms: &Terms, seats: usize, deal: Deal, seed: Seed) -> View {
    let mut position = View::empty(map, terms, seats);
    let mut rng = Rng::new(seed, "deal");
    let countries = map.countries().len() as u32;
    for seat in Seats::all(seats).iter() {
        for dealt in 0..terms.initial_countries {
            let country = match deal {
                Deal::BySector => Country((countries / seats as u32 * u32::from(seat.0) + dealt) as u16),
                Deal::AtRandom => loop {
                    let drawn = Country(rng.below(countries) as u16);
                    if position.owner(drawn).is_none() {
                        break drawn;
                    }
                },
            };
            position.grant(seat, country);
        }
    }
    position
}
