//! A game with the shapes that Miners lacks: many seats, one move at a time, rounds with briefings of their own, a
//! protocol of its own in JSON, and faults that do not end the game.

use std::ops::RangeInclusive;

use fuelpit_core::{
    Events, Extent, FaultKind, FuelBudget, Game, Message, Outcome, Rules, Seat, Seats, Seed, SettingsError,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Seats take turns to add the length of a word, up to 9, to their score. A fault costs 100.
#[derive(Clone, Serialize)]
pub(crate) struct Relay {
    settings: Settings,
    turn: u32,
    scores: Vec<i64>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Settings {
    turns: u32,
    round: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { turns: 12, round: 1_000_000 }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Now {
    now: u32,
}

impl Game for Relay {
    const RULES: Rules = Rules::new("relay@1");
    const TITLE: &str = "Relay";
    const SUMMARY: &str = "A game for tests.";
    const SEATS: RangeInclusive<usize> = 1..=20;
    const FUEL: FuelBudget =
        FuelBudget { start: 7_000_000, bank: 1_000_000, turn: 500_000, max_turn: 1_200_000, grace: 3000 };

    type Settings = Settings;
    type Briefing = Now;
    type View = Now;
    type Action = String;
    type Event = ();

    fn new(settings: &Settings, seats: usize, _: Seed) -> Result<Self, SettingsError> {
        Ok(Self { settings: settings.clone(), turn: 0, scores: vec![0; seats] })
    }

    fn extent(settings: &Settings, _seats: usize) -> Extent {
        Extent { turns: settings.turns.into(), scenes: u64::from(settings.turns / settings.round) + 1 }
    }

    fn to_move(&self) -> Seats {
        Seats::only(Seat((self.turn as usize % self.scores.len()) as u8))
    }

    fn briefing(&self, _: Seat, _: &FuelBudget) -> Now {
        Now { now: self.scene() }
    }

    fn scene(&self) -> u32 {
        self.turn / self.settings.round
    }

    fn view(&self, _: Seat) -> Now {
        Now { now: self.turn + 1 }
    }

    fn fault(&mut self, seat: Seat, _: FaultKind) {
        self.scores[seat.index()] -= 100;
    }

    fn step(&mut self, words: &[String], events: &mut Events<()>) {
        for (seat, word) in self.to_move().iter().zip(words) {
            match word.len() {
                length @ ..=9 => self.scores[seat.index()] += length as i64,
                _ => events.refuse(seat, "that word is too long"),
            }
        }
        self.turn += 1;
    }

    fn score(&self, seat: Seat) -> i64 {
        self.scores[seat.index()]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.turn == self.settings.turns).then(|| Outcome::ranked_by(&self.scores, self.scores.clone()))
    }

    fn message_to_json(message: &Message<Now, Now>) -> Vec<Vec<u8>> {
        let mut documents = vec![message.to_json()];
        if let Message::Briefing(_) = message {
            documents.insert(0, br#"{"type":"hello"}"#.into());
        }
        documents
    }
}

fuelpit_core::conformance_suite!(@each Relay: a_recorded_match_verifies both_encodings_round_trip games_end_under_any_faults);
