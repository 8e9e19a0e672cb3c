//! Sees one job through, and decides when its cell has died or stalled, and whose doing that was.

use std::collections::BTreeMap;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use fuelpit_core::Seat;
use fuelpit_core::text::inert;
use serde::de::DeserializeOwned;

use super::process::Cell;
use super::supply::Supply;
use crate::Played;
use crate::order::Summary;
use crate::wire::{FromCell, Setback, ToCell};

/// On a busy machine, a job may wait this many times as long as it may compute.
const WALL_TIME_FACTOR: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For one job.
    pub cpu_time: Duration,
    /// How long a cell may go without a pulse.
    pub silence: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu_time: Duration::from_secs(600), silence: Duration::from_secs(20) }
    }
}

/// Why a job came to nothing. A `suspect` is known only in a watched match.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The rest of a sentence that starts with the file's name.
    #[error("{0}")]
    Rejected(String),
    /// The suspect is the seat whose bot was running.
    #[error("{cause}")]
    Trouble { cause: String, suspect: Option<Seat> },
    /// The suspect is the seat whose bot took most of the time.
    #[error("it took more than the {} s of CPU time that one match may have", limit.as_secs())]
    TooSlow { limit: Duration, suspect: Option<Seat> },
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Trouble { cause: format!("a process for bots could not be started: {error}"), suspect: None }
    }
}

/// How a stretch of a cell's work ended.
pub(super) enum Ending {
    /// The job waits for a note in return.
    Note(Vec<u8>),
    Done(serde_json::Value, Vec<u8>),
}

impl Ending {
    pub(super) fn into_note(self) -> Result<Vec<u8>, Failure> {
        if let Self::Note(note) = self { Ok(note) } else { Err(out_of_turn()) }
    }

    pub(super) fn into_product<T: DeserializeOwned>(self) -> Result<(T, Vec<u8>), Failure> {
        let Self::Done(value, body) = self else { return Err(out_of_turn()) };
        Ok((serde_json::from_value(value).map_err(|_| out_of_turn())?, body))
    }

    /// Ladders and tournaments index a result by seat, so one of another size must never be stored.
    pub(super) fn into_played(self, seats: usize) -> Result<Played, Failure> {
        let (Summary { result, gifts }, replay) = self.into_product()?;
        if result.seats.len() != seats || gifts.iter().any(|gift| gift.from.max(gift.to).index() >= seats) {
            return Err(out_of_turn());
        }
        Ok(Played { result, gifts, replay })
    }
}

fn out_of_turn() -> Failure {
    Failure::Trouble { cause: "the bots' process gave an answer of the wrong kind".to_owned(), suspect: None }
}

/// Serves a cell until it has done its job or waits for a note.
pub(super) fn attend(cell: &mut Cell, mut supply: Supply, limits: Limits) -> Result<Ending, Failure> {
    let deadline = Instant::now() + limits.cpu_time.max(limits.silence) * WALL_TIME_FACTOR;
    let mut stopwatch = Stopwatch::new();
    let cause = loop {
        if Instant::now() > deadline {
            // It has not used up its CPU time, so the machine is too busy, whichever bot happens to be running.
            return Err(Failure::Trouble { cause: "the bots' process made no headway".to_owned(), suspect: None });
        }
        let (head, body) = match cell.inbox.recv_timeout(limits.silence) {
            Ok(frame) => frame,
            Err(RecvTimeoutError::Timeout) => break "the bots' process stalled".to_owned(),
            Err(RecvTimeoutError::Disconnected) => break format!("the bots' process died ({})", cell.epitaph()),
        };
        match head {
            FromCell::Pulse { cpu_millis } if Duration::from_millis(cpu_millis) > limits.cpu_time => {
                return Err(Failure::TooSlow { limit: limits.cpu_time, suspect: stopwatch.slowest() });
            }
            FromCell::Pulse { .. } => {}
            FromCell::Request(request) => match supply.answer(request, &body) {
                Ok(body) => cell.send(ToCell::Answer(Ok(())), body),
                Err(setback) => cell.send(ToCell::Answer(Err(setback)), Vec::new()),
            },
            FromCell::Keep { key } => supply.keep(&key, &body),
            FromCell::Running(seat) => stopwatch.switch_to(seat),
            FromCell::Note => return Ok(Ending::Note(body)),
            FromCell::Done { outcome, lifetime_cpu_millis } => {
                cell.lifetime_cpu_millis = lifetime_cpu_millis;
                match outcome {
                    Ok(value) => return Ok(Ending::Done(value, body)),
                    Err(Setback::Rejected(reason)) => return Err(Failure::Rejected(inert(&reason))),
                    Err(Setback::Trouble(cause)) => break inert(&cause),
                }
            }
        }
    };
    Err(Failure::Trouble { cause, suspect: stopwatch.running })
}

/// Shares out a match's time between its bots and, as `None`, the rules.
struct Stopwatch {
    running: Option<Seat>,
    since: Instant,
    totals: BTreeMap<Option<Seat>, Duration>,
}

impl Stopwatch {
    fn new() -> Self {
        Self { running: None, since: Instant::now(), totals: BTreeMap::new() }
    }

    fn switch_to(&mut self, seat: Option<Seat>) {
        *self.totals.entry(self.running).or_default() += self.since.elapsed();
        (self.running, self.since) = (seat, Instant::now());
    }

    /// Nobody, unless one bot took more than everything else together.
    fn slowest(mut self) -> Option<Seat> {
        self.switch_to(None);
        let all: Duration = self.totals.values().sum();
        self.totals.into_iter().find(|&(_, time)| time > all / 2)?.0
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_result_with_other_seats_than_its_match_is_refused() {
        let seat = json!({"name": "bot", "rank": 1, "score": 0, "fuel": 0, "faults": []});
        let result = json!({
            "rules": "miners@1", "seed": "1", "turns": 1, "hash": "0000000000000000", "metered": true, "seats": [seat]
        });
        let is_taken = |gifts, seats| {
            Ending::Done(json!({"result": result, "gifts": gifts}), Vec::new()).into_played(seats).is_ok()
        };
        assert!(is_taken(json!([]), 1));
        assert!(!is_taken(json!([]), 2) && !is_taken(json!([[0, 1, 5, 0]]), 1));
    }
}
