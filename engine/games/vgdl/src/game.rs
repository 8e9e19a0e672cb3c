use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fuelpit_core::live::Pace;
use fuelpit_core::{Events, Extent, FaultKind, FuelBudget, Game, Outcome, Seat, Seats, Seed, SettingsError};
use serde::Serialize;

use crate::observe::{Observer, Remembered};
use crate::{Action, Briefing, Event, Player, Settings, State, View, limits};

/// How many of the latest collisions a view lists.
const COLLISIONS: usize = 32;

/// A match of a VGDL game.
#[derive(Clone, Debug, Serialize)]
pub struct Vgdl {
    #[serde(rename = "position")]
    pub(crate) state: State,
    /// Written out.
    #[serde(skip)]
    pub(crate) settings: Arc<Settings>,
    #[serde(skip)]
    pub(crate) collisions: VecDeque<Remembered>,
}

impl Vgdl {
    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.state
    }

    fn observer(&self, seat: Seat) -> Observer<'_> {
        Observer { state: &self.state, seat, conceal: self.settings.conceal }
    }

    fn remember(&mut self, collision: Remembered) {
        if self.collisions.len() == COLLISIONS {
            self.collisions.pop_front();
        }
        self.collisions.push_back(collision);
    }
}

impl Game for Vgdl {
    const RULES: fuelpit_core::Rules = fuelpit_core::Rules::new("vgdl@1");
    const TITLE: &str = "VGDL";
    const SUMMARY: &str = "Arcade and puzzle games written as text, for bots that can play any of them.";
    const SEATS: RangeInclusive<usize> = 1..=limits::PLAYERS;
    const USUAL_SEATS: usize = 1;
    // Two bots that spend it all in each of 2,001 ticks use 0.95T.
    const FUEL: FuelBudget = FuelBudget {
        start: 5_000_000_000,
        bank: 10_000_000_000,
        turn: 200_000_000,
        max_turn: 5_000_000_000,
        grace: 30_000_000,
    };
    const PACE: Pace = Pace::RealTime { ticks_per_second: 8 };

    type Settings = Settings;
    type Briefing = Briefing;
    type View = View;
    type Action = Action;
    type Event = Event;

    fn new(settings: &Settings, seats: usize, seed: Seed) -> Result<Self, SettingsError> {
        let world = settings.world(seed)?;
        let players = world.rules().players();
        if seats != players {
            let title = world.rules().name().unwrap_or("this game").to_owned();
            return Err(SettingsError::Seats { title, allowed: players..=players, given: seats });
        }
        let state = world.start(settings.dice(seed));
        Ok(Self { state, settings: Arc::new(settings.written_out(seed)?), collisions: VecDeque::new() })
    }

    fn settings_to_keep(settings: &Settings, seed: Seed) -> Settings {
        settings.written_out(seed).unwrap_or_else(|_| settings.clone())
    }

    fn extent(settings: &Settings, _seats: usize) -> Extent {
        Extent { turns: u64::from(settings.last_tick) + 1, scenes: 1 }
    }

    fn to_move(&self) -> Seats {
        Seats::all(self.state.players().len())
    }

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Briefing {
        let (world, observer) = (self.state.world(), self.observer(seat));
        Briefing {
            seat,
            name: world.rules().name().map(str::to_owned),
            rules: self.settings.game.0.clone(),
            dialect: world.rules().dialect(),
            level: observer.level(),
            columns: world.columns() as u32,
            rows: world.rows() as u32,
            block: world.block() as u32,
            last_tick: world.last_tick(),
            conceal: self.settings.conceal,
            types: observer.types(),
            fuel: *fuel,
            view: self.view(seat),
        }
    }

    fn view(&self, seat: Seat) -> View {
        self.observer(seat).view(self.collisions.iter())
    }

    fn has_secrets(&self) -> bool {
        self.settings.conceal && self.state.players().len() > 1
    }

    fn reveals(&self, event: &Event, seat: Seat) -> bool {
        self.observer(seat).witnesses(event)
    }

    /// A fault costs that tick's action and nothing more.
    fn fault(&mut self, _seat: Seat, _kind: FaultKind) {}

    fn step(&mut self, actions: &[Action], events: &mut Events<Event>) {
        for (seat, action) in self.to_move().iter().zip(actions) {
            let alive = self.state.avatar(seat.index()).is_some_and(|avatar| avatar.is_alive());
            if alive && !self.state.actions(seat.index()).contains(action) {
                events.refuse(seat, format_args!("your avatar has no action {action}, so it counts as nil"));
            }
        }
        let (tick, mut happened) = (self.state.tick(), Vec::new());
        self.state.advance_recording(actions, &mut happened);
        for event in happened {
            if let Event::Collided { a, b, shot } = event {
                self.remember(Remembered { tick, sprites: [a, b], shot });
            }
            events.emit(event);
        }
    }

    fn map_name(&self) -> Option<String> {
        self.state.world().rules().name().map(str::to_owned)
    }

    /// A winner has at least 1 point, as in GVGAI.
    fn score(&self, seat: Seat) -> i64 {
        let Player { score, won, .. } = self.state.players()[seat.index()];
        if won == Some(true) { score.max(1) } else { score }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.is_over().then(|| {
            let merits: Vec<_> = self.to_move().iter().map(|seat| (self.won(seat), self.score(seat))).collect();
            Outcome::ranked_by(&merits, merits.iter().map(|&(_, score)| score).collect())
        })
    }

    fn won(&self, seat: Seat) -> Option<bool> {
        self.state.players()[seat.index()].won
    }

    fn remark(&self) -> Option<String> {
        self.state
            .runaway()
            .map(|runaway| format!("The game was stopped in tick {}: {runaway}.", self.state.tick() - 1))
    }

    fn action_from_json(reply: &[u8]) -> serde_json::Result<Action> {
        Action::from_json(reply)
    }
}
