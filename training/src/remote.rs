//! A match with sandboxed bots, which need a thread with a large stack.
//!
//! A running bot cannot be copied. But it is deterministic, so a new thread that is fed the same history reaches the
//! very same state, with the bot's memory and fuel. A copy therefore has no thread until it needs one.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use fuelpit_core::replay::Replay;
use fuelpit_core::{Events, Game, Refusal, Seats, Seed};
use fuelpit_referee::{Match, Table};
use fuelpit_sandbox::{BotThread, HostFault};
use pyo3::PyResult;

use crate::setup::Setup;
use crate::table::{Portable, pack, unpack};
use crate::{runtime_error, value_error};

pub(crate) struct Remote<G: Game> {
    setup: Arc<Setup<G>>,
    seed: Seed,
    /// The learners' actions so far, packed.
    history: Vec<u8>,
    position: Arc<Position<G>>,
    worker: Option<Worker<G>>,
}

pub(crate) struct Position<G> {
    pub(crate) game: G,
    pub(crate) turns: u32,
    pub(crate) fault: Option<String>,
}

/// Its thread ends when this is dropped.
struct Worker<G> {
    requests: Sender<Request<G>>,
    /// A forked process has the channel, but not the thread.
    process: u32,
}

/// Where some turns have led, and what the rules skipped in them.
type Played<G> = (Position<G>, Vec<Refusal>);

enum Request<G> {
    Play(Vec<u8>, Sender<Result<Played<G>, HostFault>>),
    Finish(Sender<Replay>),
}

impl<G: Portable> Remote<G> {
    pub(crate) fn new(setup: Arc<Setup<G>>, seed: Seed) -> PyResult<Self> {
        let (worker, position) = Worker::start(&setup, seed, Vec::new())?;
        Ok(Self { setup, seed, history: Vec::new(), position: Arc::new(position), worker: Some(worker) })
    }

    pub(crate) fn position(&self) -> &Position<G> {
        &self.position
    }

    /// If the machine fails, nothing has changed, and the call can be made again.
    pub(crate) fn play(&mut self, actions: &[G::Action]) -> PyResult<Vec<Refusal>> {
        let mut packed = Vec::new();
        actions.iter().for_each(|action| pack::<G>(action, &mut packed));
        let worker = self.take_worker()?;
        let (position, refusals) = worker.play(packed.clone())?;
        self.history.extend(packed);
        (self.position, self.worker) = (Arc::new(position), Some(worker));
        Ok(refusals)
    }

    /// This uses the thread up, so any later call starts another.
    pub(crate) fn replay(&mut self) -> PyResult<Replay> {
        self.take_worker()?.ask(Request::Finish)
    }

    fn take_worker(&mut self) -> PyResult<Worker<G>> {
        match self.worker.take().filter(|worker| worker.process == std::process::id()) {
            Some(worker) => Ok(worker),
            None => Ok(Worker::start(&self.setup, self.seed, self.history.clone())?.0),
        }
    }
}

impl<G: Game> Clone for Remote<G> {
    fn clone(&self) -> Self {
        let Self { setup, seed, history, position, .. } = self;
        Self { setup: setup.clone(), seed: *seed, history: history.clone(), position: position.clone(), worker: None }
    }
}

impl<G: Portable> Worker<G> {
    fn start(setup: &Arc<Setup<G>>, seed: Seed, history: Vec<u8>) -> PyResult<(Self, Position<G>)> {
        let (setup, (requests, inbox), (report, started)) = (Arc::clone(setup), channel(), channel());
        let work = move |thread: &BotThread| {
            let table = Table::new(Match { seed, settings: &setup.changes, entrants: &setup.entrants }, thread);
            match table {
                Ok(table) => {
                    drop(report);
                    serve(table, &setup, &inbox);
                }
                Err(error) => drop(report.send(error)),
            }
        };
        BotThread::spawn("bots", work).map_err(runtime_error)?;
        if let Ok(error) = started.recv() {
            return Err(value_error(error));
        }
        let worker = Self { requests, process: std::process::id() };
        let (position, _) = worker.play(history)?;
        Ok((worker, position))
    }

    fn play(&self, actions: Vec<u8>) -> PyResult<Played<G>> {
        self.ask(|answer| Request::Play(actions, answer))?.map_err(runtime_error)
    }

    fn ask<T>(&self, request: impl FnOnce(Sender<T>) -> Request<G>) -> PyResult<T> {
        let (sender, answer) = channel();
        // A request that cannot be sent is dropped with its sender, which ends the wait.
        drop(self.requests.send(request(sender)));
        answer.recv().map_err(|_| runtime_error("the thread that runs the bots has ended"))
    }
}

fn serve<G: Game>(mut table: Table<G>, setup: &Setup<G>, requests: &Receiver<Request<G>>) {
    for request in requests {
        match request {
            Request::Play(actions, answer) => drop(answer.send(play(&mut table, setup, &actions))),
            Request::Finish(answer) => return drop(answer.send(table.finish())),
        }
    }
}

/// Plays until a learner is to move and `actions` has none left for it.
fn play<G: Game>(table: &mut Table<G>, setup: &Setup<G>, mut actions: &[u8]) -> Result<Played<G>, HostFault> {
    let (mut events, mut refusals) = (Events::refusals_only(), Vec::new());
    while !setup.has_ended(table.game(), table.recorder().next_turn() - 1)
        && (!actions.is_empty() || setup.learners_to_move(table.game()).next().is_none())
    {
        table.step(&mut events, |_| unpack::<G>(&mut actions).expect("a turn's actions come together"))?;
        refusals.extend_from_slice(events.refusals());
    }
    let recorder = table.recorder();
    let fault = Seats::all(setup.entrants.len()).iter().find_map(|seat| {
        let (name, cause) = (&setup.entrants[seat.index()].name, &recorder.faults(seat).first()?.message);
        Some(format!("the bot {name} in seat {seat} {cause}; save the replay to read its log"))
    });
    Ok((Position { game: recorder.game().clone(), turns: recorder.next_turn() - 1, fault }, refusals))
}
