//! A room, from the side of one page.

use std::sync::Arc;

use fuelpit_core::Seat;
use fuelpit_core::live::Pace;
use fuelpit_core::text::inert;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::frame::FromPage;
use crate::input::{Input, Inputs};
use crate::state::{Frames, GuestId, Phase, Presence, State};
use crate::{Move, Room};

const DISPLACED: &str = "your seat is now played from another page";
const SECRET: &str = "the players of this game have secrets from each other, so it can be watched only once it is over";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Seat(Seat),
    /// Any person's seat that is free, now or later. The guest watches meanwhile.
    AnySeat,
    Watch,
}

/// What to do with a guest's connection.
#[derive(Debug, PartialEq, Eq)]
pub enum News {
    Text(String),
    Binary(Arc<[u8]>),
    /// Close it, for this reason, which coming again would not mend.
    Refusal(&'static str),
    /// Close it, since the game is over.
    Farewell,
}

#[derive(Debug, thiserror::Error)]
pub enum BadFrame {
    #[error("that is not a frame: {}", brief(.0))]
    Unreadable(serde_json::Error),
    #[error("that is not an action: {}", brief(.0))]
    NotAnAction(serde_json::Error),
    #[error("you are watching this game, not playing it")]
    NoSeat,
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("an action must name the turn that it answers")]
    NoTurn,
}

/// An error may quote the frame.
fn brief(error: &serde_json::Error) -> String {
    let text = error.to_string();
    inert(&text[..text.floor_char_boundary(300)])
}

/// Dropping it leaves the room, but does not give up a seat.
pub struct Guest {
    room: Room,
    id: GuestId,
    changes: watch::Receiver<State>,
    told: Told,
}

/// What a guest has been sent last.
#[derive(Default)]
struct Told {
    edition: Option<u64>,
    frames: Option<Frames>,
    end: Option<Arc<str>>,
}

impl Guest {
    pub(crate) fn new(room: Room, id: GuestId) -> Self {
        let mut changes = room.0.subscribe();
        // The end of a game that is long gone is no news.
        let end = Some(changes.borrow()).filter(|state| state.phase != Phase::Closed).and_then(|it| it.end.clone());
        changes.mark_changed();
        Self { room, id, changes, told: Told { end, ..Told::default() } }
    }

    /// Waits for a change, and returns what brings the page up to date. It may be cancelled.
    pub async fn news(&mut self) -> Vec<News> {
        self.changes.changed().await.expect("a guest keeps its room");
        self.told.catch_up(&self.changes.borrow_and_update(), self.id)
    }

    /// Takes a text frame from the page.
    pub fn hear(&self, frame: &str) -> Result<(), BadFrame> {
        match serde_json::from_str(frame).map_err(BadFrame::Unreadable)? {
            FromPage::Act { action, turn, once } => {
                let read = self.changes.borrow().read_move;
                let played = read(action.to_string().as_bytes()).map_err(BadFrame::NotAnAction)?;
                self.in_seat(|state, seat| act(state, seat, played, turn, once))
            }
            FromPage::Leave => self.in_seat(|state, seat| {
                state.person(seat).set(Presence::Out);
                state.edition += 1;
                Ok(true)
            }),
        }
    }

    /// `change` returns whether anyone has to be woken.
    fn in_seat(&self, change: impl FnOnce(&mut State, Seat) -> Result<bool, BadFrame>) -> Result<(), BadFrame> {
        let mut outcome = Ok(false);
        self.room.0.send_if_modified(|state| {
            outcome = state.seat_of(self.id).ok_or(BadFrame::NoSeat).and_then(|seat| change(state, seat));
            matches!(outcome, Ok(true))
        });
        outcome.map(drop)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.room.0.send_modify(|state| {
            state.guests.remove(&self.id);
            state.seat_guests();
        });
    }
}

/// Returns whether the game may have been waiting for it.
fn act(state: &mut State, seat: Seat, played: Move, turn: Option<u32>, once: bool) -> Result<bool, BadFrame> {
    let is_turn_based = matches!(state.pace, Pace::Turns { .. });
    if is_turn_based {
        let turn = turn.ok_or(BadFrame::NoTurn)?;
        match &state.shown {
            Some(shown) if turn < shown.turn => return Ok(false),
            Some(shown) if turn == shown.turn && shown.to_move.contains(&seat) => {}
            _ => return Err(BadFrame::OutOfTurn),
        }
        // While others think, a person may change their mind.
        state.person(seat).inputs = Inputs::default();
    }
    let person = state.person(seat);
    person.inputs.push(if once || is_turn_based { Input::Once(played) } else { Input::Hold(played) });
    person.acted = Instant::now();
    Ok(is_turn_based)
}

impl Told {
    fn catch_up(&mut self, state: &State, id: GuestId) -> Vec<News> {
        if !state.guests.contains_key(&id) {
            return vec![News::Refusal(DISPLACED)];
        }
        let (seat, mut news) = (state.seat_of(id), Vec::new());
        let is_over = matches!(state.phase, Phase::Over | Phase::Closed);
        if !is_over {
            news.extend(self.end(state));
        }
        if self.edition.replace(state.edition) != Some(state.edition) {
            news.push(News::Text(state.table_frame(seat)));
        }
        match state.shown.as_ref().map(|shown| shown.frames.get(&seat)) {
            Some(Some(frames)) => news.extend(self.position(frames)),
            // One who has just left their seat stays to hear how the game ends.
            Some(None) if self.frames.is_none() && !is_over => news.push(News::Refusal(SECRET)),
            _ => {}
        }
        news.extend(self.end(state));
        news.extend((state.phase == Phase::Closed).then_some(News::Farewell));
        news
    }

    fn position(&mut self, frames: &Frames) -> impl Iterator<Item = News> {
        let told = self.frames.replace(frames.clone());
        let (briefing, turn) = told.map(|told| (told.briefing, told.turn)).unzip();
        let unless_told = |(frame, told): (&Arc<[u8]>, Option<Arc<[u8]>>)| {
            told.is_none_or(|told| !Arc::ptr_eq(&told, frame)).then(|| News::Binary(Arc::clone(frame)))
        };
        [(&frames.briefing, briefing), (&frames.turn, turn)].into_iter().filter_map(unless_told)
    }

    fn end(&mut self, state: &State) -> Option<News> {
        let end = state.end.as_ref()?;
        let told = self.end.replace(Arc::clone(end));
        told.is_none_or(|told| !Arc::ptr_eq(&told, end)).then(|| News::Text(end.to_string()))
    }
}
