//! A server's cells. Every method blocks until its job has ended.

mod conversation;
mod live;
mod process;
mod supervisor;
mod supply;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fuelpit_catalog::Entry;
use fuelpit_sandbox::{Sandbox, hash_of};

use self::conversation::Conversation;
pub use self::live::LiveGame;
use self::process::Cell;
use self::supervisor::{Ending, attend};
pub use self::supervisor::{Failure, Limits};
pub use self::supply::Shelf;
use self::supply::Supply;
use crate::inside::Setup;
use crate::wire::{Job, ToCell};
use crate::{Admitted, Confinement, Order, Played};

pub struct Options {
    /// A program that calls [`serve_parent`](crate::serve_parent) when given `argument`.
    pub program: PathBuf,
    pub argument: &'static str,
    /// Only its compiler and its cache are used.
    pub sandbox: Sandbox,
    /// Puts the interpreter into that cache. If it fails, each cell makes its own.
    pub prepare_python: fn(),
    pub limits: Limits,
    /// How many idle cells to keep, with the bots that they have loaded.
    pub spare_cells: usize,
}

pub struct Cells {
    options: Arc<Options>,
    /// The one that worked last is on top.
    idle: Mutex<Vec<Cell>>,
}

impl Cells {
    pub fn new(options: Options) -> Self {
        Self { options: Arc::new(options), idle: Mutex::default() }
    }

    /// Has a cell try to read a file that exists, to open a socket and to start a program.
    pub fn inspect(&self, secret: Option<&Path>) -> Result<Confinement, Failure> {
        // JSON takes only Unicode, and any other file shows as much.
        let secret = secret.filter(|secret| secret.to_str().is_some()).unwrap_or(&self.options.program).to_owned();
        Ok(self.run(Job::Inspect { secret }, None, Supply::without_files(&self.options))?.into_product()?.0)
    }

    pub fn admit(&self, file: &[u8], game: &Entry) -> Result<Admitted, Failure> {
        let (hash, shelf) = (hash_of(file), |_: &str| Ok(file.to_vec()));
        let job = Job::Admit { rules: game.rules.to_string(), hash: hash.clone() };
        Ok(self.run(job, None, Supply::new(&self.options, &shelf, vec![hash]))?.into_product()?.0)
    }

    /// A watched match is slower, but a failure can name a suspect. Only a rated one is searched for lopsided gifts.
    pub fn play(&self, order: &Order, shelf: Shelf, is_watched: bool, is_rated: bool) -> Result<Played, Failure> {
        let job = Job::Play { order: order.clone(), is_watched, seeks_gifts: is_rated };
        self.run(job, None, Supply::new(&self.options, shelf, order.files()))?.into_played(order.seats.len())
    }

    /// Checks a replay that another machine has made for this order. If it is wrong, it is `Rejected`.
    pub fn verify(&self, order: &Order, replay: Vec<u8>, is_rated: bool) -> Result<Played, Failure> {
        let job = Job::Verify { order: order.clone(), seeks_gifts: is_rated };
        self.run(job, Some(replay), Supply::without_files(&self.options))?.into_played(order.seats.len())
    }

    /// Starts a live game in a new cell, at full priority. Returns the job's answer to the `opening` note.
    fn converse(
        &self,
        job: Job,
        opening: Vec<u8>,
        order: &Order,
        shelf: Shelf,
    ) -> Result<(Conversation, Vec<u8>), Failure> {
        let mut cell = self.start(true)?;
        cell.send(ToCell::Job(job), Vec::new());
        cell.send(ToCell::Note, opening);
        let answer = attend(&mut cell, Supply::new(&self.options, shelf, order.files()), self.options.limits)?;
        Ok((Conversation { cell, seats: order.seats.len(), options: Arc::clone(&self.options) }, answer.into_note()?))
    }

    fn run(&self, job: Job, note: Option<Vec<u8>>, supply: Supply) -> Result<Ending, Failure> {
        let Options { limits, spare_cells, .. } = *self.options;
        let mut cell = self.take_idle().map_or_else(|| self.start(false), Ok)?;
        cell.send(ToCell::Job(job), Vec::new());
        if let Some(note) = note {
            cell.send(ToCell::Note, note);
        }
        let outcome = attend(&mut cell, supply, limits);

        let is_sound = matches!(outcome, Ok(Ending::Done(..)) | Err(Failure::Rejected(_)));
        // An older one could reach its rlimit within one job's time.
        let is_young = u128::from(cell.lifetime_cpu_millis) < limits.cpu_time.as_millis();
        let mut idle = self.idle();
        if is_sound && is_young && idle.len() < spare_cells {
            idle.push(cell);
        }
        outcome
    }

    fn take_idle(&self) -> Option<Cell> {
        let mut idle = self.idle();
        idle.retain_mut(Cell::is_alive);
        idle.pop()
    }

    fn start(&self, is_urgent: bool) -> io::Result<Cell> {
        let setup = Setup { cpu_seconds: 2 * self.options.limits.cpu_time.as_secs() + 5, is_urgent };
        Cell::start(Command::new(&self.options.program).arg(self.options.argument), setup)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Cell>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
