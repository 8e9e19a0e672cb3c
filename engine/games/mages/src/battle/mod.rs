//! Rounds, the order of moves, and who wins. A briefing and a view together hold all of a [`Battle`].

mod casting;
mod checks;

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use fuelpit_core::{Events, Rng, Seat};
use serde::Serialize;

use self::casting::Casting;
use crate::{Action, Book, Event, Mage, MageId, Stat};

pub(crate) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// Where a battle gets its chance from.
pub(crate) trait Rolls {
    /// A number in `0..bound`.
    fn below(&mut self, bound: u32) -> u32;
}

impl Rolls for Rng {
    fn below(&mut self, bound: u32) -> u32 {
        Self::below(self, bound)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Battle {
    pub(crate) round: u32,
    pub(crate) rounds: u32,
    /// The conscious mages who have yet to move in this round. It is empty before the battle and after it.
    pub(crate) queue: Vec<MageId>,
    pub(crate) teams: [Vec<Mage>; 2],
}

impl Battle {
    pub(crate) fn new(rounds: u32) -> Self {
        Self { round: 0, rounds, queue: Vec::new(), teams: Default::default() }
    }

    pub(crate) fn begin(&mut self, teams: [Vec<Mage>; 2]) {
        self.teams = teams;
        self.open_round();
        self.find_next_mover();
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.round > 0
    }

    pub(crate) fn mover(&self) -> Option<MageId> {
        self.queue.first().copied()
    }

    /// Plays the move of the first mage in the queue.
    pub(crate) fn play(&mut self, action: &Action, book: &Book, rolls: &mut impl Rolls, events: &mut Events<Event>) {
        let Some(caster) = self.mover() else { return };
        match *action {
            Action::Cast { spell, target } => match self.check(book, caster, spell, target) {
                Ok((spell, aim)) => {
                    events.emit(Event::Cast { mage: caster, spell: spell.name, target });
                    Casting { battle: self, book, spell, caster, rolls, events }.resolve(aim);
                }
                Err(reason) => checks::report(book, &self[caster], spell, reason, events),
            },
            Action::Team(_) => {
                events.refuse(caster.seat, "a team, which can be declared only in the first turn");
                events.emit(Event::Passed { mage: caster });
            }
            Action::Pass => events.emit(Event::Passed { mage: caster }),
        }
        self.queue.remove(0);
        self.find_next_mover();
    }

    fn find_next_mover(&mut self) {
        self.queue.retain(|&mage| self.teams[mage.seat.index()][usize::from(mage.slot)].is_conscious());
        if self.winner_by_knockout().is_some() {
            self.queue.clear();
        } else if self.queue.is_empty() && self.round < self.rounds {
            self.open_round();
        }
    }

    /// Fastest first. Ties go to the lower slot, and then to seat 0.
    fn open_round(&mut self) {
        self.round += 1;
        let mut queue = std::mem::take(&mut self.queue);
        queue.extend(self.teams.iter().flatten().filter(|mage| mage.is_conscious()).map(|mage| mage.id));
        queue.sort_by_key(|&mage| (Reverse(self[mage].stat(Stat::Speed)), mage.slot, mage.seat));
        self.queue = queue;
    }

    pub(crate) fn winner(&self) -> Option<Seat> {
        (self.has_begun() && self.queue.is_empty())
            .then(|| self.winner_by_knockout().unwrap_or_else(|| self.winner_on_health()))
    }

    /// A double knockout goes to seat 0.
    fn winner_by_knockout(&self) -> Option<Seat> {
        SEATS.into_iter().find(|&seat| !self.teams[opponent(seat).index()].iter().any(Mage::is_conscious))
    }

    /// A tie goes to seat 1.
    fn winner_on_health(&self) -> Seat {
        let [first, second] = SEATS;
        if self.health_shares(first) > self.health_shares(second) { first } else { second }
    }

    pub(crate) fn health_shares(&self, seat: Seat) -> f64 {
        self.teams[seat.index()].iter().map(Mage::health_share).sum()
    }
}

fn opponent(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Index<MageId> for Battle {
    type Output = Mage;

    fn index(&self, mage: MageId) -> &Mage {
        &self.teams[mage.seat.index()][usize::from(mage.slot)]
    }
}

impl IndexMut<MageId> for Battle {
    fn index_mut(&mut self, mage: MageId) -> &mut Mage {
        &mut self.teams[mage.seat.index()][usize::from(mage.slot)]
    }
}
