//! A room, from the side of whoever steps the game.

use fuelpit_core::{Game, Seat};
use tokio::sync::watch;
use tokio::time::Instant;

use crate::frame::ToPage;
use crate::state::{Person, Phase, Place, Presence, State};
use crate::{End, Guest, Move, Position, Wish};

/// Two classes. Whoever has a seat gets in regardless.
const MOST_GUESTS: usize = 64;

/// A handle: its clones are the same room.
#[derive(Clone)]
pub struct Room(pub(crate) watch::Sender<State>);

/// Who has a seat, by name.
pub enum Sitter {
    Bot(String),
    Person(String),
    /// Until [`Room::reserve`] names a person.
    Vacant(String),
}

#[derive(Debug, thiserror::Error)]
#[error("this game already has {MOST_GUESTS} people watching, which is the limit")]
pub struct RoomIsFull;

impl Room {
    pub fn new<G: Game>() -> Self {
        Self(watch::Sender::new(State::new::<G>()))
    }

    /// A guest who wishes for a certain seat displaces any other who did, whose connection may well be dead.
    pub fn enter(&self, wish: Wish) -> Result<Guest, RoomIsFull> {
        let mut admitted = Err(RoomIsFull);
        self.0.send_if_modified(|state| {
            if let Wish::Seat(_) = wish {
                state.guests.retain(|_, other| *other != wish);
            } else if state.guests.len() >= MOST_GUESTS {
                return false;
            }
            state.arrivals += 1;
            state.guests.insert(state.arrivals, wish);
            state.seat_guests();
            admitted = Ok(state.arrivals);
            true
        });
        admitted.map(|id| Guest::new(self.clone(), id))
    }

    /// Sets the table for a new game.
    pub fn lay(&self, sitters: impl IntoIterator<Item = Sitter>) {
        self.0.send_modify(|state| {
            state.places = sitters.into_iter().map(Place::from).collect();
            state.shown = None;
            state.enter_phase(Phase::Waiting);
            state.seat_guests();
        });
    }

    /// Keeps a vacant seat for a person who is about to enter.
    pub fn reserve(&self, seat: Seat, name: String) {
        self.0.send_modify(|state| {
            state.places[seat.index()] = Sitter::Person(name).into();
            // Those who stepped out while they waited get their full time to come back.
            let away = state.people_mut().filter(|(_, person)| person.presence == Presence::Away);
            away.for_each(|(_, person)| person.stirred = Instant::now());
            state.edition += 1;
        });
    }

    /// Starts a game that waits for nobody. A [`Timekeeper`](crate::Timekeeper) starts the others.
    pub fn start(&self) {
        self.0.send_modify(|state| state.enter_phase(Phase::Playing));
    }

    pub fn show(&self, position: Position) {
        self.0.send_modify(|state| state.show(position));
    }

    /// Whether any person is in a seat.
    pub fn is_played(&self) -> bool {
        self.0.borrow().people().map(|(_, person)| person).any(Person::is_here)
    }

    /// People's moves for one turn. A seat that is left out plays the default action.
    pub fn take_moves(&self) -> Vec<(Seat, Move)> {
        let mut moves = Vec::new();
        self.0.send_if_modified(|state| {
            moves = state.take_moves();
            false
        });
        moves
    }

    /// Ends the game. The guests stay for the next one.
    pub fn end(&self, end: &End) {
        self.finish(end, Phase::Over);
    }

    /// Ends the game, and sends the guests home.
    pub fn close(&self, end: &End) {
        self.finish(end, Phase::Closed);
    }

    /// Resolves once the room has no guests.
    pub async fn emptied(&self) {
        _ = self.0.subscribe().wait_for(|state| state.guests.is_empty()).await;
    }

    fn finish(&self, end: &End, phase: Phase) {
        self.0.send_modify(|state| (state.end, state.phase) = (Some(ToPage::End(end).to_json().into()), phase));
    }
}
