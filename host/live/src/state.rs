//! All that a room holds: who is in it, the latest position, and people's inputs.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fuelpit_core::live::Pace;
use fuelpit_core::{Game, Rules, Seat};
use tokio::time::Instant;

use crate::frame::{SeatStatus, ToPage};
use crate::input::Inputs;
use crate::{Move, Position, Sitter, Wish};

pub(crate) type GuestId = u64;

pub(crate) struct State {
    pub(crate) rules: Rules,
    pub(crate) pace: Pace,
    pub(crate) read_move: fn(&[u8]) -> serde_json::Result<Move>,
    pub(crate) idle_limit: Option<Duration>,
    pub(crate) phase: Phase,
    /// By seat.
    pub(crate) places: Vec<Place>,
    /// In order of arrival. A guest that another has displaced is no longer here.
    pub(crate) guests: BTreeMap<GuestId, Wish>,
    pub(crate) arrivals: GuestId,
    /// Rises whenever a guest's `table` frame may have changed.
    pub(crate) edition: u64,
    pub(crate) shown: Option<Shown>,
    /// The `end` frame of the last game. It outlasts the start of the next, so that no guest misses it.
    pub(crate) end: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Waiting,
    Playing,
    /// Another game may follow.
    Over,
    Closed,
}

pub(crate) struct Place {
    pub(crate) name: String,
    /// `None` for a bot.
    pub(crate) person: Option<Person>,
}

pub(crate) struct Person {
    pub(crate) presence: Presence,
    pub(crate) inputs: Inputs,
    /// When they last arrived or went away.
    pub(crate) stirred: Instant,
    /// Coming back does not count, or a page that keeps reconnecting would hold its game for ever.
    pub(crate) acted: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Nobody has claimed the seat.
    Vacant,
    Here(GuestId),
    Away,
    /// For good. The seat plays the default action.
    Out,
}

pub(crate) struct Shown {
    pub(crate) turn: u32,
    pub(crate) to_move: Vec<Seat>,
    /// By audience, with `None` for spectators.
    pub(crate) frames: BTreeMap<Option<Seat>, Frames>,
}

#[derive(Clone)]
pub(crate) struct Frames {
    pub(crate) briefing: Arc<[u8]>,
    pub(crate) turn: Arc<[u8]>,
}

impl From<Sitter> for Place {
    fn from(sitter: Sitter) -> Self {
        let now = Instant::now();
        let person = |presence| Some(Person { presence, inputs: Inputs::default(), stirred: now, acted: now });
        match sitter {
            Sitter::Bot(name) => Self { name, person: None },
            Sitter::Person(name) => Self { name, person: person(Presence::Away) },
            Sitter::Vacant(name) => Self { name, person: person(Presence::Vacant) },
        }
    }
}

impl Person {
    /// It lets go of their keys.
    pub(crate) fn set(&mut self, presence: Presence) {
        *self = Self { presence, inputs: Inputs::default(), stirred: Instant::now(), acted: self.acted };
    }

    pub(crate) fn is_here(&self) -> bool {
        matches!(self.presence, Presence::Here(_))
    }
}

impl State {
    pub(crate) fn new<G: Game>() -> Self {
        Self {
            rules: G::RULES,
            pace: G::PACE,
            read_move: Move::from_json::<G>,
            idle_limit: None,
            phase: Phase::Waiting,
            places: Vec::new(),
            guests: BTreeMap::new(),
            arrivals: 0,
            edition: 0,
            shown: None,
            end: None,
        }
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.places.iter().zip(0..).filter_map(|(place, seat)| Some((Seat(seat), place.person.as_ref()?)))
    }

    pub(crate) fn people_mut(&mut self) -> impl Iterator<Item = (Seat, &mut Person)> {
        self.places.iter_mut().zip(0..).filter_map(|(place, seat)| Some((Seat(seat), place.person.as_mut()?)))
    }

    /// The seat must be a person's.
    pub(crate) fn person(&mut self, seat: Seat) -> &mut Person {
        self.places[seat.index()].person.as_mut().expect("only people's seats are given to guests")
    }

    pub(crate) fn seat_of(&self, guest: GuestId) -> Option<Seat> {
        self.people().find(|(_, person)| person.presence == Presence::Here(guest)).map(|(seat, _)| seat)
    }

    pub(crate) fn enter_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.edition += 1;
    }

    /// Frees the seats of guests who have gone, and gives free seats to the guests who wish for them.
    pub(crate) fn seat_guests(&mut self) {
        for index in 0..self.places.len() {
            let wants_it = |&(&guest, &wish): &(&GuestId, &Wish)| {
                [Wish::Seat(Seat(index as u8)), Wish::AnySeat].contains(&wish) && self.seat_of(guest).is_none()
            };
            let heir = self.guests.iter().find(wants_it).map(|(&guest, _)| Presence::Here(guest));
            let Some(person) = &mut self.places[index].person else { continue };
            match (person.presence, heir) {
                (Presence::Here(guest), _) if !self.guests.contains_key(&guest) => {
                    person.set(heir.unwrap_or(Presence::Away));
                    self.edition += 1;
                }
                (Presence::Away, Some(heir)) => {
                    person.set(heir);
                    self.edition += 1;
                }
                _ => {}
            }
        }
    }

    pub(crate) fn show(&mut self, Position { turn, to_move, sights }: Position) {
        let mut earlier = self.shown.take().map(|shown| shown.frames).unwrap_or_default();
        let frames = sights.into_iter().filter_map(|sight| {
            let briefing = sight.briefing.map(Arc::from).or_else(|| Some(earlier.remove(&sight.seat)?.briefing))?;
            Some((sight.seat, Frames { briefing, turn: sight.turn.into() }))
        });
        self.shown = Some(Shown { turn, to_move, frames: frames.collect() });
        if let Pace::Turns { .. } = self.pace {
            // A second click may have come while the first was being played.
            self.people_mut().for_each(|(_, person)| person.inputs = Inputs::default());
        }
    }

    pub(crate) fn take_moves(&mut self) -> Vec<(Seat, Move)> {
        self.people_mut().filter_map(|(seat, person)| Some((seat, person.inputs.take()?))).collect()
    }

    pub(crate) fn table_frame(&self, you: Option<Seat>) -> String {
        let seats = self.places.iter().map(|Place { name, person }| SeatStatus {
            name,
            by_hand: person.is_some(),
            present: person.as_ref().is_none_or(Person::is_here),
            vacant: person.as_ref().is_some_and(|person| person.presence == Presence::Vacant),
            out: person.as_ref().is_some_and(|person| person.presence == Presence::Out),
        });
        let frame = ToPage::Table {
            rules: self.rules.as_str(),
            you,
            seats: seats.collect(),
            ticks_per_second: match self.pace {
                Pace::RealTime { ticks_per_second } => Some(ticks_per_second),
                Pace::Turns { .. } => None,
            },
            started: self.phase == Phase::Playing,
            idle_seconds: self.idle_limit.map(|limit| limit.as_secs()),
        };
        frame.to_json()
    }
}
