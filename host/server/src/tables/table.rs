//! One table, and who sits at it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::{Game, Seat};
use fuelpit_live::{Room, Sitter};

use crate::code::Code;
use crate::problem::{Problem, Result};
use crate::store::{Bot, Person, User};

pub(crate) struct Table {
    /// Random, so that a link never leads to another game after a restart.
    pub(crate) id: String,
    /// Whoever has it may take an open seat.
    key: Code,
    pub(crate) game: &'static Entry,
    pub(crate) host_id: i64,
    /// The competition that decides who may see it.
    pub(crate) competition_id: Option<i64>,
    /// Whether it is played under that competition's rules too, and is not only private to it.
    pub(crate) is_competition_game: bool,
    pub(crate) room: Room,
    seats: Mutex<Vec<Occupant>>,
}

#[derive(Clone)]
pub(crate) enum Occupant {
    HouseBot(String),
    Bot(Box<Bot>),
    Person(Person),
    Vacant,
}

impl Occupant {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::HouseBot(name) => name,
            Self::Bot(bot) => &bot.name,
            Self::Person(person) => &person.name,
            Self::Vacant => "open seat",
        }
    }

    pub(crate) fn is_vacant(&self) -> bool {
        matches!(self, Self::Vacant)
    }

    fn is(&self, user: &User) -> bool {
        matches!(self, Self::Person(person) if person.user_id == user.id)
    }

    fn sitter(&self) -> Sitter {
        let name = self.name().to_owned();
        match self {
            Self::HouseBot(_) | Self::Bot(_) => Sitter::Bot(name),
            Self::Person(_) => Sitter::Person(name),
            Self::Vacant => Sitter::Vacant(name),
        }
    }
}

impl Table {
    pub(crate) fn new(
        game: &'static Entry,
        host: &User,
        competition_id: Option<i64>,
        is_competition_game: bool,
        seats: Vec<Occupant>,
    ) -> Result<Self> {
        struct NewRoom;

        impl Visitor for NewRoom {
            type Output = Room;

            fn visit<G: Game>(self) -> Room {
                Room::new::<G>()
            }
        }

        let random = |characters| Code::random(characters).map_err(Problem::internal);
        let (id, key, room) = (random(10)?.as_str().to_lowercase(), random(16)?, game.visit(NewRoom));
        room.lay(seats.iter().map(Occupant::sitter));
        Ok(Self { id, key, game, host_id: host.id, competition_id, is_competition_game, room, seats: seats.into() })
    }

    pub(crate) fn seats(&self) -> Vec<Occupant> {
        self.lock().clone()
    }

    pub(crate) fn seat_of(&self, user: Option<&User>) -> Option<Seat> {
        let user = user?;
        self.lock().iter().position(|occupant| occupant.is(user)).map(|index| Seat(index as u8))
    }

    pub(crate) fn path(&self) -> String {
        format!("/tables/{}", self.id)
    }

    pub(crate) fn has_vacancy(&self) -> bool {
        self.lock().iter().any(Occupant::is_vacant)
    }

    /// For those who have a seat, while another is open.
    pub(crate) fn invitation(&self, user: Option<&User>) -> Option<String> {
        self.seat_of(user).filter(|_| self.has_vacancy()).map(|_| format!("{}?key={}", self.path(), self.key.as_str()))
    }

    pub(crate) fn has_key(&self, key: &str) -> bool {
        Code::typed(key) == self.key
    }

    /// Gives a user the first open seat, unless they have one already.
    pub(crate) fn seat(&self, user: &User) -> Result<()> {
        let mut seats = self.lock();
        if seats.iter().any(|occupant| occupant.is(user)) {
            return Ok(());
        }
        let full = || Problem::conflict("every seat at this game is taken, but you can watch it");
        let index = seats.iter().position(Occupant::is_vacant).ok_or_else(full)?;
        let person = Person::new(user, self.competition_id);
        self.room.reserve(Seat(index as u8), person.name.clone());
        seats[index] = Occupant::Person(person);
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Occupant>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
