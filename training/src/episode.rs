//! One episode, as a run of single actions: a turn is played once every learner that moves in it has acted.

use std::sync::Arc;

use fuelpit_core::{Game, Message, Refusal, Rng, Seat, Seats, Seed};
use pyo3::PyResult;

use crate::encoders::{Action, Encoder, Layout, Parts};
use crate::input::Input;
use crate::interface::{Episode, Starter};
use crate::reward::Reward;
use crate::setup::{Order, Setup};
use crate::table::{Table, pack, unpack};
use crate::{runtime_error, value_error};

pub(crate) struct StarterOf<E: Encoder> {
    setup: Arc<Setup<E::Game>>,
    layout: Arc<Layout>,
}

#[derive(Clone)]
struct EpisodeOf<E: Encoder> {
    setup: Arc<Setup<E::Game>>,
    layout: Arc<Layout>,
    table: Table<E::Game>,
    /// By seat, as of `scene`.
    encoders: Arc<[E]>,
    scene: u32,
    /// For the turn that is about to be played.
    pending: Vec<Action<E>>,
    log: Vec<u8>,
    /// Since the last turn that the learners acted in.
    refusals: Vec<Refusal>,
    /// What the first position that a learner saw was worth.
    baseline: Vec<f64>,
}

impl<E: Encoder> StarterOf<E> {
    pub(crate) fn open(order: Order) -> PyResult<Box<dyn Starter>> {
        let (setup, sample) = Setup::new(order)?;
        let layout = encoders::<E>(&setup, &sample)[0].layout();
        Ok(Box::new(Self { setup: Arc::new(setup), layout: Arc::new(layout) }))
    }
}

fn encoders<E: Encoder>(setup: &Setup<E::Game>, game: &E::Game) -> Arc<[E]> {
    let encoder = |seat| E::new(game.briefing(seat, &setup.settings.fuel), &setup.settings.game);
    Seats::all(setup.entrants.len()).iter().map(encoder).collect()
}

impl<E: Encoder> Starter for StarterOf<E> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn start(&self, seed: Seed, openings: &[Option<String>]) -> PyResult<Box<dyn Episode>> {
        let table = Table::new(&self.setup, seed)?;
        let mut episode = EpisodeOf::<E> {
            setup: Arc::clone(&self.setup),
            layout: Arc::clone(&self.layout),
            encoders: encoders(&self.setup, table.game()),
            scene: table.game().scene(),
            table,
            pending: Vec::new(),
            log: Vec::new(),
            refusals: Vec::new(),
            baseline: vec![0.0; self.setup.entrants.len()],
        };
        let mut rng = Rng::new(seed, "opening");
        for seat in self.setup.learners_to_move(episode.table.game()) {
            match (episode.encoders[seat.index()].opening(&mut rng), openings.get(seat.index())) {
                (Some(_), Some(Some(reply))) => episode.push(episode.decode(seat, &Input::Reply(reply.clone()))?)?,
                (Some(drawn), _) => episode.push(drawn)?,
                (None, Some(Some(_))) => return Err(value_error(format!("{} has no teams to declare", E::NAME))),
                (None, _) => {}
            }
        }
        episode.log.clear();
        if self.setup.reward != Reward::Outcome {
            episode.baseline = self.setup.worth(episode.table.game());
        }
        Ok(Box::new(episode))
    }
}

impl<E: Encoder> EpisodeOf<E> {
    /// The learners that have yet to act in this turn.
    fn waiting(&self) -> impl Iterator<Item = Seat> {
        let game = self.table.game();
        let movers = (!self.setup.has_ended(game, self.table.turns())).then(|| self.setup.learners_to_move(game));
        movers.into_iter().flatten().skip(self.pending.len())
    }

    fn decode(&self, seat: Seat, input: &Input) -> PyResult<Action<E>> {
        match input {
            Input::Choices(choices) => Ok(self.encoders[seat.index()].action(|| self.table.game().view(seat), choices)),
            Input::Reply(json) => E::Game::action_from_json(json.as_bytes())
                .map_err(|error| value_error(format!("the reply is not an action of {}: {error}", E::Game::TITLE))),
        }
    }

    fn push(&mut self, action: Action<E>) -> PyResult<()> {
        pack::<E::Game>(&action, &mut self.log);
        self.pending.push(action);
        if self.setup.learners_to_move(self.table.game()).count() > self.pending.len() {
            return Ok(());
        }
        self.refusals = self.table.play(&self.pending)?;
        self.pending.clear();
        let game = self.table.game();
        if game.scene() != self.scene {
            (self.encoders, self.scene) = (encoders(&self.setup, game), game.scene());
        }
        Ok(())
    }
}

impl<E: Encoder> Episode for EpisodeOf<E> {
    fn copy(&self) -> Box<dyn Episode> {
        Box::new(self.clone())
    }

    fn next_seat(&self) -> Option<Seat> {
        self.waiting().next()
    }

    fn act(&mut self, inputs: &[Input]) -> PyResult<()> {
        let actions = self.waiting().zip(inputs).map(|(seat, input)| self.decode(seat, input));
        let actions = actions.collect::<PyResult<Vec<_>>>()?;
        if actions.len() < inputs.len() {
            return Err(runtime_error("the episode has ended; call reset()"));
        }
        // Only the last can play a turn. If the machine fails then, the whole call can be made again.
        let (pending, logged) = (self.pending.len(), self.log.len());
        actions.into_iter().try_for_each(|action| self.push(action)).inspect_err(|_| {
            self.pending.truncate(pending);
            self.log.truncate(logged);
        })
    }

    fn log(&self) -> &[u8] {
        &self.log
    }

    fn catch_up(&mut self, mut log: &[u8]) -> PyResult<()> {
        while !log.is_empty() {
            let action = unpack::<E::Game>(&mut log).filter(|_| self.next_seat().is_some());
            self.push(action.ok_or_else(|| value_error("the saved episode does not fit this game and its bots"))?)?;
        }
        Ok(())
    }

    fn observe(&self, seat: Seat, observation: &mut [f32], mask: &mut [i8]) {
        let (encoder, view) = (&self.encoders[seat.index()], self.table.game().view(seat));
        encoder.observe(&view, &mut Parts::new(&self.layout, observation));
        if self.waiting().any(|waiting| waiting == seat) {
            encoder.mask(&view, mask);
        }
        mask.iter_mut().step_by(self.layout.choices).for_each(|nothing| *nothing = 1);
    }

    fn returns(&self) -> Vec<f64> {
        self.setup.worth(self.table.game()).iter().zip(&self.baseline).map(|(now, then)| now - then).collect()
    }

    fn is_game_over(&self) -> bool {
        self.table.game().outcome().is_some()
    }

    fn scores(&self) -> Vec<i64> {
        Seats::all(self.encoders.len()).iter().map(|seat| self.table.game().score(seat)).collect()
    }

    fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    fn fault(&self) -> Option<&str> {
        self.table.fault()
    }

    fn briefing(&self, seat: Seat) -> Vec<Vec<u8>> {
        E::Game::message_to_json(&Message::Briefing(self.table.game().briefing(seat, &self.setup.settings.fuel)))
    }

    fn message(&self, seat: Seat) -> Vec<Vec<u8>> {
        E::Game::message_to_json(&Message::Turn(self.table.game().view(seat)))
    }

    fn reply(&self, seat: Seat, input: &Input) -> PyResult<String> {
        Ok(E::Game::action_to_json(&self.decode(seat, input)?).to_string())
    }

    fn replay(&mut self) -> PyResult<Vec<u8>> {
        Ok(self.table.replay(self.encoders.len())?.to_bytes())
    }
}
