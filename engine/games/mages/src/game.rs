use std::ops::RangeInclusive;
use std::sync::Arc;

use fuelpit_core::{
    Events, Extent, FaultKind, FuelBudget, Game, Outcome, Rng, Rules, Seat, Seats, Seed, SettingsError,
};
use serde::Serialize;

use crate::battle::{Battle, SEATS};
use crate::muster::Muster;
use crate::{Action, Book, Briefing, Event, Mage, MageId, Settings, Status, View};

/// A game of Mages.
#[derive(Clone, Debug, Serialize)]
pub struct Mages {
    pub(crate) battle: Battle,
    pub(crate) rolls: Rng,
    #[serde(skip)]
    pub(crate) book: Arc<Book>,
    #[serde(skip)]
    pub(crate) team_size: u8,
    #[serde(skip)]
    pub(crate) budget: u32,
}

impl Mages {
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// By seat, then slot.
    pub fn teams(&self) -> &[Vec<Mage>; 2] {
        &self.battle.teams
    }

    /// From 1, or 0 until the teams have been declared.
    pub fn round(&self) -> u32 {
        self.battle.round
    }

    /// The number of the last round.
    pub fn rounds(&self) -> u32 {
        self.battle.rounds
    }

    /// The mages who have yet to move in this round, in order.
    pub fn queue(&self) -> &[MageId] {
        &self.battle.queue
    }
}

impl Game for Mages {
    const RULES: Rules = Rules::new("mages@1");
    const TITLE: &str = "Mages";
    const SUMMARY: &str = "Two teams of five mages duel with fire, ice, water, thunder and earth for up to ten rounds.";
    const SEATS: RangeInclusive<usize> = 2..=2;
    // At the default settings a seat has at most 51 turns and four briefings, so it can burn about 300 G.
    const FUEL: FuelBudget = FuelBudget {
        start: 5_000_000_000,
        bank: 20_000_000_000,
        turn: 5_000_000_000,
        max_turn: 20_000_000_000,
        grace: 100_000_000,
    };

    type Settings = Settings;
    type Briefing = Briefing;
    type View = View;
    type Action = Action;
    type Event = Event;

    fn new(settings: &Settings, _seats: usize, seed: Seed) -> Result<Self, SettingsError> {
        settings.check()?;
        Ok(Self {
            battle: Battle::new(settings.rounds),
            rolls: Rng::new(seed, "rolls"),
            book: Book::load(&settings.spells)?,
            team_size: settings.team_size,
            budget: settings.budget,
        })
    }

    fn extent(settings: &Settings, _seats: usize) -> Extent {
        Extent { turns: 1 + u64::from(settings.rounds) * u64::from(settings.team_size), scenes: 2 }
    }

    fn to_move(&self) -> Seats {
        if self.battle.has_begun() {
            self.battle.mover().map_or(Seats::NONE, |mage| Seats::only(mage.seat))
        } else {
            Seats::all(SEATS.len())
        }
    }

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Briefing {
        Briefing {
            seat,
            rounds: self.rounds(),
            team_size: self.team_size,
            budget: self.budget,
            fuel: *fuel,
            book: self.book().clone(),
            teams: self.teams().clone(),
        }
    }

    /// Names and spell lists go out once, in a second briefing, so that a view holds nothing but a few numbers.
    fn scene(&self) -> u32 {
        self.battle.has_begun().into()
    }

    fn view(&self, seat: Seat) -> View {
        let slot = self.battle.mover().filter(|mage| mage.seat == seat).map(|mage| mage.slot);
        let waiting = self.queue()[slot.is_some().into()..].to_vec();
        let teams = self.teams().each_ref().map(|team| team.iter().map(Status::of).collect());
        View { seat, round: self.round(), slot, waiting, teams }
    }

    /// A faulted bot passes, and that is all that it costs.
    fn fault(&mut self, _seat: Seat, _kind: FaultKind) {}

    fn step(&mut self, actions: &[Action], events: &mut Events<Event>) {
        if self.battle.has_begun() {
            self.battle.play(&actions[0], &self.book, &mut self.rolls, events);
        } else {
            events.emit(Event::Mustered);
            let mut muster = Muster { book: &self.book, team_size: self.team_size, budget: self.budget, events };
            self.battle.begin(SEATS.map(|seat| muster.team(seat, &actions[seat.index()])));
        }
    }

    /// Each mage counts for the percentage of its health that is left.
    fn team_files(settings: &Settings) -> Option<usize> {
        Some(settings.team_size.into())
    }

    fn score(&self, seat: Seat) -> i64 {
        (100.0 * self.battle.health_shares(seat)).round() as i64
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = self.battle.winner()?;
        Some(Outcome::ranked_by(&SEATS.map(|seat| seat == winner), SEATS.map(|seat| self.score(seat)).into()))
    }
}
