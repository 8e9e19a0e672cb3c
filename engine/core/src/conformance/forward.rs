//! Message -> state -> step must agree with the engine.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Table;
use crate::replay::{Playback, Replay};
use crate::{Events, ForwardModel, Rng, Seat, Seats, Seed, StateHash};

/// Reading a briefing can be slow, so the turns between these only restore a view.
const TURNS_BETWEEN_REBUILDS: usize = 50;

/// A model that knows a match only from its messages.
struct Shadow<G: ForwardModel> {
    seats: Vec<Seat>,
    /// As they came at the start of the scene, by seat.
    briefings: Vec<G::Briefing>,
    scene: Option<u32>,
    /// By seat.
    models: Vec<Option<G>>,
    turn: usize,
    rng: Rng,
}

impl<G: ForwardModel> Shadow<G> {
    fn new(seats: usize) -> Self {
        let (seats, rng) = (Seats::all(seats).iter().collect(), Rng::new(Seed(0), "shadow"));
        Self { seats, briefings: Vec::new(), scene: None, models: Vec::new(), turn: 0, rng }
    }

    /// Checks one turn from the view of one seat. The seats take turns at that, whether or not they move.
    fn check(&mut self, real: &G, actions: &[G::Action]) {
        let (turn, seat) = (self.turn, self.seats[self.turn % self.seats.len()]);
        self.turn += 1;
        if self.scene.replace(real.scene()) != Some(real.scene()) {
            self.briefings = self.seats.iter().map(|&seat| as_sent(&real.briefing(seat, &G::FUEL))).collect();
            self.models = vec![None; self.seats.len()];
        }

        let view = as_sent(&real.view(seat));
        let model = match &mut self.models[seat.index()] {
            Some(model) if !turn.is_multiple_of(TURNS_BETWEEN_REBUILDS) => {
                model.restore(&view, &mut self.rng);
                model
            }
            stale => stale.insert(G::from_view(&self.briefings[seat.index()], &view, &mut self.rng)),
        };
        assert!(model.outcome().is_none(), "the sample ends the game before turn {turn}");
        assert_eq!(model.fork(&mut self.rng).view(seat), view, "before turn {turn}");

        model.copy_hidden(real);
        assert_eq!(StateHash::of(model), StateHash::of(real), "before turn {turn}");
        let mut real = real.clone();
        real.step(actions, &mut Events::refusals_only());
        let mut actions = actions.iter().cloned();
        model.advance(|_, _| actions.next().expect("the same seats move"));
        let facts = |game: &G| (StateHash::of(game), game.view(seat), game.to_move(), game.outcome(), game.won(seat));
        assert_eq!(facts(model), facts(&real), "after turn {turn}");
    }
}

fn as_sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).expect("messages pack")).expect("messages read back")
}

pub fn the_forward_model_follows_arbitrary_matches<G: ForwardModel>() {
    for mut table in Table::<G>::each().take(2) {
        let mut shadow = Shadow::new(table.seats);
        while let Some(actions) = table.draw() {
            shadow.check(&table.game, &actions);
            table.step(&actions);
        }
    }
}

/// Few arbitrary actions are legal, so this follows a match between real bots.
pub fn the_forward_model_follows_a_replay<G: ForwardModel>(file: &[u8]) {
    let replay = Replay::from_bytes(file).expect("the replay opens");
    let mut playback = Playback::<G>::new(&replay).expect("the replay starts");
    let mut shadow = Shadow::new(replay.header.seats.len());
    let mut before = playback.game().clone();
    while let Some(actions) = playback.advance(&replay, &mut Events::refusals_only()).expect("the replay verifies") {
        shadow.check(&before, &actions);
        before.clone_from(playback.game());
    }
    assert_eq!(shadow.turn, replay.header.turns as usize);
}
