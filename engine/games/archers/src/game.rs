use std::ops::RangeInclusive;
use std::sync::Arc;

use fuelpit_core::live::Pace;
use fuelpit_core::{
    Events, Extent, FaultKind, FuelBudget, Game, Message, Outcome, Rng, Rules, Seat, Seats, Seed, SettingsError, Shape,
    StateHash,
};
use serde::Serialize;

use crate::rules::{Tick, merits};
use crate::{Action, Briefing, Event, MAX_SEATS, Mode, Phase, Player, Settings, Team, View, World, protocol};

/// In ticks. The miasma fills the screen in tick 3,080 of a round.
const LONGEST_ROUND: u64 = 3600;
/// Seven waves that each last as long as they may, with the pauses between them.
const LONGEST_QUEST: u64 = 52_000;

/// A match of Archers.
#[derive(Clone, Debug, Serialize)]
pub struct Archers {
    pub(crate) world: World,
    /// Stands for the level in the state hash, so that a replay notices if a built-in one has changed.
    pub(crate) fingerprint: StateHash,
    /// Whether the last round had a survivor, which the world forgets as the match ends.
    #[serde(skip)]
    pub(crate) was_survived: bool,
}

impl Archers {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn note_survival(&mut self) {
        if let Phase::Ended(end) = self.world.view.phase {
            self.was_survived = end.scorer.is_some();
        }
    }
}

impl Game for Archers {
    const RULES: Rules = Rules::new("archers@1");
    const TITLE: &str = "Archers";
    const SUMMARY: &str = "Up to four archers run, leap, shoot and catch arrows on one screen, 60 times a second.";
    const SEATS: RangeInclusive<usize> = 1..=MAX_SEATS;
    // The longest match has about 48,000 ticks and 15 briefings.
    const FUEL: FuelBudget = FuelBudget {
        start: 3_000_000_000,
        bank: 5_000_000_000,
        turn: 8_000_000,
        max_turn: 2_000_000_000,
        grace: 1_000_000,
    };
    const PACE: Pace = Pace::RealTime { ticks_per_second: 60 };

    type Settings = Settings;
    type Briefing = Briefing;
    type View = View;
    type Action = Action;
    type Event = Event;

    fn new(settings: &Settings, seats: usize, seed: Seed) -> Result<Self, SettingsError> {
        let terms = settings.terms(seats)?;
        let level = settings.load_level(terms.mode, seed)?;
        let team = |seat| settings.teams.0.get(seat).copied().unwrap_or(Team::Neutral);
        let player = |seat| Player { team: team(seat), score: 0, kills: 0, lives: 0, respawn_in: 0 };
        let view = View { next_id: settings.first_id, players: (0..seats).map(player).collect(), ..View::default() };
        let fingerprint = StateHash::of(&level);
        let mut world = World::from_parts(view, Rng::new(seed, "world"), Arc::new(level), terms);
        Tick::new(&mut world, &mut Events::refusals_only()).start_match(settings.skip_waves);
        Ok(Self { world, fingerprint, was_survived: false })
    }

    fn extent(settings: &Settings, seats: usize) -> Extent {
        match settings.mode_for(seats) {
            Mode::Versus => {
                Extent { turns: u64::from(settings.rounds) * LONGEST_ROUND, scenes: settings.rounds.into() }
            }
            Mode::Quest => Extent { turns: LONGEST_QUEST, scenes: 1 },
            Mode::Sandbox => Extent { turns: settings.ticks.into(), scenes: 1 },
        }
    }

    /// The dead are asked too, as the protocol has it.
    fn to_move(&self) -> Seats {
        Seats::all(self.world.view.players.len())
    }

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Briefing {
        Briefing { seat, terms: self.world.terms, level: self.world.level().clone(), fuel: *fuel }
    }

    fn scene(&self) -> u32 {
        self.world.view.round
    }

    fn view(&self, _seat: Seat) -> View {
        self.world.view.clone()
    }

    /// A fault costs that tick's buttons and nothing more.
    fn fault(&mut self, _seat: Seat, _kind: FaultKind) {}

    fn step(&mut self, actions: &[Action], events: &mut Events<Event>) {
        self.world.step_with_events(actions, events);
        self.note_survival();
    }

    fn map_name(&self) -> Option<String> {
        Some(self.world.level().name.clone())
    }

    fn score(&self, seat: Seat) -> i64 {
        self.world.view.players[seat.index()].score.into()
    }

    fn outcome(&self) -> Option<Outcome> {
        let World { view, terms, .. } = &self.world;
        let over = if terms.mode == Mode::Sandbox { view.tick >= terms.ticks } else { view.phase == Phase::Over };
        over.then(|| {
            let merits: Vec<_> = self.to_move().iter().map(|seat| merits(view, terms, seat.0)).collect();
            Outcome::ranked_by(&merits, self.to_move().iter().map(|seat| self.score(seat)).collect())
        })
    }

    fn is_cooperative(settings: &Settings) -> bool {
        settings.mode.0 == Some(Mode::Quest)
    }

    fn won(&self, _seat: Seat) -> Option<bool> {
        (self.world.terms.mode == Mode::Quest).then_some(self.was_survived)
    }

    fn message_to_json(message: &Message<Briefing, View>) -> Vec<Vec<u8>> {
        protocol::message_to_json(message)
    }

    fn action_from_json(reply: &[u8]) -> serde_json::Result<Action> {
        Self::reply_from_json(reply).0
    }

    fn reply_from_json(reply: &[u8]) -> (serde_json::Result<Action>, Vec<Shape>) {
        protocol::reply_from_json(reply)
    }

    fn action_to_json(action: &Action) -> serde_json::Value {
        protocol::action_to_json(*action)
    }

    fn message_schema() -> schemars::Schema {
        protocol::message_schema()
    }

    fn action_schema() -> schemars::Schema {
        protocol::action_schema()
    }
}
