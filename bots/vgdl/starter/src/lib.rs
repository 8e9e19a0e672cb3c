//! Tries each action in a few random futures, and takes the one whose futures went best. It plays any game without
//! knowing what it is about. Copy it to start a bot of your own.
//!
//! It leaves you plenty to improve: it wanders when no points lie within its short sight, it fears any place where a
//! random walk would die, and it uses very little of its fuel.

use fuelpit_sdk::vgdl::{Action, Briefing, Model, State, Vgdl, View};
use fuelpit_sdk::{Bot, Outcome, Rng, Seat, export_bot, fuel_left, log};

/// How many futures each action gets, and how many ticks each is played for.
const SAMPLES: usize = 12;
const DEPTH: usize = 10;
/// A point is worth this much less for each tick that it takes to get.
const PATIENCE: f64 = 0.9;
/// What winning or losing is worth, in points.
const VICTORY: f64 = 100.0;

pub struct Starter {
    seat: Seat,
    /// The referee's own engine, loaded with this match's rules.
    model: Model,
    rng: Rng,
}

impl Bot for Starter {
    type Game = Vgdl;

    fn new(briefing: Briefing) -> Self {
        Self { seat: briefing.seat, model: Model::new(&briefing), rng: fuelpit_sdk::rng() }
    }

    fn turn(&mut self, view: View) -> Action {
        let now = self.model.state(&view, &mut self.rng);
        // A tick of one game may cost a hundred times that of another, so watch the fuel and keep half in hand.
        let reserve = fuel_left() / 2;
        // Each total starts as a tiny random number, which breaks ties.
        let mut totals: Vec<_> =
            view.actions.iter().map(|&action| (action, f64::from(self.rng.below(1000)) * 1e-9)).collect();
        for _ in 0..SAMPLES {
            for (action, total) in &mut totals {
                if fuel_left() > reserve {
                    *total += self.sample(&now, *action);
                }
            }
        }
        totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Action::Nil, |(action, _)| action)
    }

    fn game_over(&mut self, outcome: Outcome) {
        log!("Final score: {}.", outcome.scores[self.seat.index()]);
    }
}

impl Starter {
    /// Plays `first` and then random actions, and adds up what they gain.
    fn sample(&mut self, now: &State, first: Action) -> f64 {
        // A fork has luck of its own: its monsters will not move as the real ones do.
        let mut future = now.fork(&mut self.rng);
        let (mut gain, mut weight) = (0.0, 1.0);
        for tick in 0..DEPTH {
            let before = self.worth(&future);
            future.advance(|seat| match self.rng.pick(now.actions(seat)) {
                _ if seat == self.seat && tick == 0 => first,
                random => random.copied().unwrap_or_default(),
            });
            gain += weight * (self.worth(&future) - before);
            weight *= PATIENCE;
        }
        gain
    }

    /// How good a position is for us. This is the place to start: add health, resources, or nearness to a prize.
    fn worth(&self, state: &State) -> f64 {
        let result = match state.won(self.seat) {
            Some(true) => VICTORY,
            Some(false) => -VICTORY,
            None => 0.0,
        };
        state.score(self.seat) as f64 + result
    }
}

export_bot!(Starter);
