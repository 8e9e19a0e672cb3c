//! Decides when a game with people in it takes its next turn, and when it has waited for them long enough.

use std::collections::BTreeMap;
use std::time::Duration;

use fuelpit_core::Seat;
use fuelpit_core::live::Pace;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use crate::state::{Person, Phase, Presence, State};
use crate::{Move, Position, Room};

/// Before a real-time game starts or resumes. The pages count it down.
const GET_READY: Duration = Duration::from_secs(3);
/// How far behind its schedule a real-time game may fall and still catch up.
const SLACK: Duration = Duration::from_millis(20);
/// Enough to reload a page.
const GRACE: Duration = Duration::from_secs(30);

/// How long a game waits for people.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For a move, and for friends to take their seats.
    pub idle: Duration,
}

impl Patience {
    /// For a lost connection to come back.
    pub fn grace(self) -> Duration {
        GRACE.min(self.idle)
    }
}

/// Why a game has nobody left to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the game was given up")]
    GivenUp,
    #[error("the connection was lost for more than {} seconds", .0.as_secs())]
    Dropped(Duration),
    #[error("no move was made for {} seconds", .0.as_secs())]
    Idle(Duration),
    #[error("a seat was still open after {} seconds", .0.as_secs())]
    Unfilled(Duration),
}

pub struct Timekeeper {
    room: Room,
    changes: watch::Receiver<State>,
    schedule: Schedule,
}

struct Schedule {
    patience: Patience,
    opened: Instant,
    has_begun: bool,
    /// When people were last given something to do.
    asked: Instant,
    next_tick: Instant,
    /// When each seat last played.
    played: BTreeMap<Seat, Instant>,
}

#[derive(Debug, PartialEq, Eq)]
enum Next {
    Turn(Vec<(Seat, Move)>),
    /// Or until the room changes.
    WaitUntil(Instant),
    Stop(Stop),
}

impl Timekeeper {
    pub fn new(room: Room, patience: Patience) -> Self {
        room.0.send_modify(|state| {
            state.idle_limit = Some(patience.idle);
            state.edition += 1;
        });
        Self { changes: room.0.subscribe(), room, schedule: Schedule::new(patience, Instant::now()) }
    }

    /// Shows the first position, or the one that the last moves led to.
    pub fn show(&mut self, position: Position) {
        self.room.0.send_modify(|state| self.schedule.show(state, position, Instant::now()));
    }

    /// Waits until a turn is due, and returns people's moves for it. It may be cancelled.
    pub async fn next_turn(&mut self) -> Result<Vec<(Seat, Move)>, Stop> {
        loop {
            self.changes.mark_unchanged();
            let mut next = None;
            self.room.0.send_if_modified(|state| {
                let edition = state.edition;
                next = Some(self.schedule.review(state, Instant::now()));
                state.edition != edition
            });
            match next.expect("the closure has run") {
                Next::Turn(moves) => return Ok(moves),
                Next::Stop(stop) => return Err(stop),
                Next::WaitUntil(deadline) => _ = timeout_at(deadline, self.changes.changed()).await,
            }
        }
    }
}

impl Schedule {
    fn new(patience: Patience, now: Instant) -> Self {
        Self { patience, opened: now, has_begun: false, asked: now, next_tick: now, played: BTreeMap::new() }
    }

    fn show(&mut self, state: &mut State, position: Position, now: Instant) {
        if let Pace::Turns { .. } = state.pace {
            self.played.extend(state.shown.iter().flat_map(|shown| &shown.to_move).map(|&seat| (seat, now)));
            self.asked = now;
        }
        state.show(position);
    }

    fn review(&mut self, state: &mut State, now: Instant) -> Next {
        let overdue: Vec<_> = self.deadlines(state).filter(|&(_, deadline, _)| deadline <= now).collect();
        let mut stop = Stop::GivenUp;
        for (seat, _, reason) in overdue {
            if let Stop::Unfilled(_) = reason {
                return Next::Stop(reason);
            }
            state.person(seat).set(Presence::Out);
            state.edition += 1;
            stop = reason;
        }
        if !state.people().any(|(_, person)| person.is_here() || person.presence == Presence::Away) {
            return Next::Stop(stop);
        }

        self.start_or_pause(state, now);
        match self.turn_due(state, now) {
            Some(due) if due <= now => {
                if let Pace::RealTime { ticks_per_second } = state.pace {
                    let last_tick = if now - due > SLACK { now } else { due };
                    self.next_tick = last_tick + Duration::from_secs(1) / ticks_per_second;
                }
                Next::Turn(state.take_moves())
            }
            due => {
                let deadlines = self.deadlines(state).map(|(_, deadline, _)| deadline);
                Next::WaitUntil(deadlines.chain(due).min().unwrap_or(now + self.patience.idle))
            }
        }
    }

    /// When each person that the game waits for runs out of time, and what that would mean.
    fn deadlines(&self, state: &State) -> impl Iterator<Item = (Seat, Instant, Stop)> {
        let (idle, grace) = (self.patience.idle, self.patience.grace());
        let has_vacancy = state.people().any(|(_, person)| person.presence == Presence::Vacant);
        state.people().filter_map(move |(seat, person)| match person.presence {
            Presence::Vacant => Some((seat, self.opened + idle, Stop::Unfilled(idle))),
            // A phone drops its connection while its owner sends the invitation.
            Presence::Away if !has_vacancy => Some((seat, person.stirred + grace, Stop::Dropped(grace))),
            Presence::Here(_) if state.phase == Phase::Playing && owes_a_move(state, seat, person) => {
                Some((seat, person.acted.max(self.asked) + idle, Stop::Idle(idle)))
            }
            _ => None,
        })
    }

    /// A game begins when all are here. In real time, it pauses while none is.
    fn start_or_pause(&mut self, state: &mut State, now: Instant) {
        let may_play = if !self.has_begun {
            state.shown.is_some() && state.people().all(|(_, it)| it.is_here() || it.presence == Presence::Out)
        } else {
            matches!(state.pace, Pace::Turns { .. }) || state.people().any(|(_, person)| person.is_here())
        };
        if may_play != (state.phase == Phase::Playing) {
            state.enter_phase(if may_play { Phase::Playing } else { Phase::Waiting });
            (self.has_begun, self.asked, self.next_tick) = (true, now, now + GET_READY);
        }
    }

    /// `None` while it depends on a person.
    fn turn_due(&self, state: &State, now: Instant) -> Option<Instant> {
        let shown = state.shown.as_ref().filter(|_| state.phase == Phase::Playing)?;
        let Pace::Turns { bot_pause_ms } = state.pace else { return Some(self.next_tick) };
        if state.people().any(|(seat, person)| person.presence != Presence::Out && owes_a_move(state, seat, person)) {
            return None;
        }
        let bots = shown.to_move.iter().filter(|seat| state.places[seat.index()].person.is_none());
        let last_action = bots.filter_map(|seat| self.played.get(seat)).max();
        Some(last_action.map_or(now, |&last| last + Duration::from_millis(bot_pause_ms.into())))
    }
}

fn owes_a_move(state: &State, seat: Seat, person: &Person) -> bool {
    person.inputs.is_empty() && state.shown.as_ref().is_some_and(|shown| shown.to_move.contains(&seat))
}

#[cfg(test)]
mod tests;
