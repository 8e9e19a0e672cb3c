use fuelpit_vgdl::Dice;

use super::{Action, Direction, Kind, Point};
use crate::{Rng, Seat};

/// A position that can be played on. A clone meets the same luck as its original; a [`fork`](Self::fork) does not.
///
/// A method that takes a [`Seat`] panics if the game has no such seat.
pub struct State(pub(super) fuelpit_vgdl::State);

/// A living sprite in a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// Never used again in the game.
    pub id: u32,
    /// Its exact type.
    pub kind: Kind,
    /// Its top-left corner, in pixels.
    pub position: Point,
    /// [`Direction::NONE`] if it faces nowhere.
    pub facing: Direction,
    /// 0 in a game without health.
    pub health: i32,
}

impl State {
    /// A copy whose chance is seeded afresh from `rng`.
    pub fn fork(&self, rng: &mut Rng) -> Self {
        let mut fork = self.clone();
        fork.reseed(rng);
        fork
    }

    /// Seeds its chance afresh. After [`clone_from`](Clone::clone_from), this makes a fork in memory that is reused.
    pub fn reseed(&mut self, rng: &mut Rng) {
        self.0.set_dice(Dice::quick(rng.next_u64()));
    }

    /// Plays one tick, asking `action_of` for each seat's action. It does nothing once the game is over.
    pub fn advance(&mut self, mut action_of: impl FnMut(Seat) -> Action) {
        let mut actions = [Action::Nil; 2];
        let actions = &mut actions[..self.0.players().len()];
        actions.iter_mut().zip(0..).for_each(|(action, seat)| *action = action_of(Seat(seat)));
        self.0.advance(actions);
    }

    /// The number of the tick to be played, from 0.
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The running score.
    pub fn score(&self, seat: Seat) -> i64 {
        self.0.players()[seat.index()].score
    }

    /// `None` until the game is over. Both players may win, or both lose.
    pub fn won(&self, seat: Seat) -> Option<bool> {
        self.0.players()[seat.index()].won
    }

    /// What a seat can do now. [`Action::Nil`] is always the first.
    pub fn actions(&self, seat: Seat) -> &'static [Action] {
        self.0.actions(seat.index())
    }

    /// `None` once it is dead.
    pub fn avatar(&self, seat: Seat) -> Option<Sprite> {
        self.0.avatar(seat.index()).filter(|avatar| avatar.is_alive()).map(Sprite::of)
    }

    /// What a seat's avatar holds any of, and how much.
    pub fn resources(&self, seat: Seat) -> impl Iterator<Item = (Kind, i32)> {
        self.0.avatar(seat.index()).into_iter().flat_map(|avatar| self.0.resources(avatar))
    }

    /// The sprites of exactly this type, oldest first.
    pub fn sprites(&self, kind: Kind) -> impl Iterator<Item = Sprite> {
        self.0.sprites_of(kind).map(Sprite::of)
    }

    /// The sprites among a type's [members](super::Model::members), as a termination counts them.
    pub fn count(&self, kind: Kind) -> usize {
        self.0.count(kind)
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Sprite {
    fn of(&fuelpit_vgdl::Sprite { id, kind, position, facing, health, .. }: &fuelpit_vgdl::Sprite) -> Self {
        Self { id, kind, position, facing, health }
    }
}
