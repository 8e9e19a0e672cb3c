//! A game in progress.

mod board;
mod cells;
mod layer;
mod notes;
mod sprite;

use serde::Serialize;

pub use self::board::Player;
pub(crate) use self::board::{Board, Handle};
pub(crate) use self::cells::Cell;
pub(crate) use self::layer::Layer;
pub(crate) use self::notes::Notes;
pub use self::sprite::Sprite;
pub(crate) use self::sprite::pixels;
use crate::tick::{Scratch, Tick};
use crate::{Action, Dice, Event, Kind, Rules, Runaway, Topic, World};

/// A position, with its generator. A clone is cheap, and plays on exactly as its original would; give it
/// [other dice](Self::set_dice) to sample another future. `clone_from` reuses memory, and is cheaper still.
#[derive(Debug, Serialize)]
pub struct State {
    pub(crate) board: Board,
    dice: Dice,
    #[serde(skip)]
    world: World,
    #[serde(skip)]
    scratch: Scratch,
}

impl State {
    pub(crate) fn new(world: World, board: Board, dice: Dice) -> Self {
        Self { board, dice, world, scratch: Scratch::default() }
    }

    /// The next state, and what happened on the way to it. This one is left as it is.
    pub fn step(&self, actions: &[Action]) -> (Self, Vec<Event>) {
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.advance_recording(actions, &mut events);
        (next, events)
    }

    /// Plays a tick in place, given an action for each player. A missing one is `Nil`. Once the game is over, nothing
    /// happens.
    pub fn advance(&mut self, actions: &[Action]) {
        self.begin_tick(None).play(actions);
    }

    /// As [`advance`](Self::advance), and appends what happens to `events`.
    pub(crate) fn advance_recording(&mut self, actions: &[Action], events: &mut Vec<Event>) {
        self.begin_tick(Some(events)).play(actions);
    }

    pub(crate) fn begin_tick<'a>(&'a mut self, events: Option<&'a mut Vec<Event>>) -> Tick<'a> {
        Tick::new(&self.world, &mut self.board, &mut self.dice, &mut self.scratch, events)
    }

    pub(crate) fn dice(&self) -> &Dice {
        &self.dice
    }

    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn rules(&self) -> &Rules {
        self.world.rules()
    }

    /// How many ticks have been played, which is also the number of the next.
    pub fn tick(&self) -> u32 {
        self.board.tick
    }

    pub fn is_over(&self) -> bool {
        self.board.is_over()
    }

    /// The limit that ended the game, if one did.
    pub fn runaway(&self) -> Option<Runaway> {
        self.board.runaway
    }

    pub fn players(&self) -> &[Player] {
        &self.board.players[..self.rules().players()]
    }

    /// A player's avatar, alive or dead. `None` once it has been removed.
    pub fn avatar(&self, player: usize) -> Option<&Sprite> {
        self.players().get(player).and_then(|_| self.board.avatar(player)).map(|avatar| &self.board[avatar])
    }

    /// What a player can do now. `Nil` is always the first.
    pub fn actions(&self, player: usize) -> &'static [Action] {
        let living = self.avatar(player).filter(|avatar| avatar.is_alive());
        living.map_or(&[Action::Nil], |avatar| self.rules()[avatar.kind].actions())
    }

    /// The living sprites, in drawing order.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.rules().draw_order().iter().flat_map(|&kind| self.sprites_of(kind))
    }

    /// The living sprites of an exact type, oldest first.
    pub fn sprites_of(&self, kind: Kind) -> impl Iterator<Item = &Sprite> {
        self.board.layer(kind).sprites().iter().filter(|sprite| sprite.is_alive())
    }

    /// How many living [members](Rules::members) a type has, as terminations count them.
    pub fn count(&self, kind: Kind) -> usize {
        self.board.living(self.rules(), kind)
    }

    /// Each resource that a sprite holds any of, and how much.
    pub fn resources(&self, sprite: &Sprite) -> impl Iterator<Item = (Kind, i32)> + use<'_> {
        self.board.notes.of(sprite.id).iter().filter_map(|note| match note.topic {
            Topic::Resource(kind) => Some((Kind(kind), note.value)),
            _ => None,
        })
    }

    pub(crate) fn counters(&self) -> &[i32] {
        &self.board.counters
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self::new(self.world.clone(), self.board.clone(), self.dice.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        (self.world, self.dice) = (source.world.clone(), source.dice.clone());
    }
}
