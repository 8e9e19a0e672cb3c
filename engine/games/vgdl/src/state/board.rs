use std::ops::Index;

use serde::Serialize;

use super::{Layer, Notes};
use crate::{Action, Kind, Rules, Runaway, Sprite, Timer, Topic, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Player {
    /// The running score, without the rise to 1 that a winner gets in a match's result.
    pub score: i64,
    /// `None` until the game is over.
    pub won: Option<bool>,
    pub last_action: Action,
    /// The type and id of its avatar.
    pub(crate) avatar: Option<(Kind, u32)>,
}

/// A sprite's place in its layer. It holds until marked sprites are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Handle {
    pub(crate) kind: Kind,
    pub(crate) index: u16,
}

/// All that changes in a game but its generator.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Board {
    pub(crate) tick: u32,
    pub(crate) players: [Player; limits::PLAYERS],
    /// By type.
    pub(crate) layers: Vec<Layer>,
    pub(crate) next_id: u32,
    pub(crate) notes: Notes,
    /// The next one to fire is the last.
    pub(crate) timers: Vec<Timer>,
    pub(crate) counters: Vec<i32>,
    pub(crate) held: bool,
    pub(crate) runaway: Option<Runaway>,
    #[serde(skip)]
    pub(crate) population: usize,
    #[serde(skip)]
    pub(crate) work: u64,
}

impl Board {
    #[inline]
    pub(crate) fn layer(&self, kind: Kind) -> &Layer {
        &self.layers[kind.index()]
    }

    /// Those of an exact type that exist now. The iterator does not borrow the board.
    #[inline]
    pub(crate) fn handles(&self, kind: Kind) -> impl Iterator<Item = Handle> + use<> {
        (0..self.layer(kind).len() as u16).map(move |index| Handle { kind, index })
    }

    pub(crate) fn find(&self, kind: Kind, id: u32) -> Option<Handle> {
        self.handles(kind).find(|&handle| self[handle].id == id)
    }

    #[inline]
    pub(crate) fn avatar(&self, player: usize) -> Option<Handle> {
        self.players[player].avatar.and_then(|(kind, id)| self.find(kind, id))
    }

    /// How many sprites these types have, killed ones too.
    #[inline]
    pub(crate) fn total(&self, kinds: &[Kind]) -> usize {
        kinds.iter().map(|&kind| self.layer(kind).len()).sum()
    }

    /// How many living members a type has, between ticks.
    pub(crate) fn living(&self, rules: &Rules, kind: Kind) -> usize {
        let living = |&member: &Kind| match self.layer(member).sprites() {
            avatars if rules[member].is_avatar() => avatars.iter().filter(|avatar| avatar.is_alive()).count(),
            sprites => sprites.len(),
        };
        rules.members(kind).iter().map(living).sum()
    }

    pub(crate) fn holding(&self, sprite: &Sprite, resource: Kind) -> i32 {
        self.notes.get(sprite.id, Topic::Resource(resource.0))
    }

    /// Among timers that are due together, the latest to be scheduled fires first.
    pub(crate) fn schedule(&mut self, timer: Timer) {
        self.timers.insert(self.timers.partition_point(|other| other.due >= timer.due), timer);
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.players[0].won.is_some()
    }

    fn with_layers(&self, layers: Vec<Layer>) -> Self {
        Self {
            layers,
            notes: self.notes.clone(),
            timers: self.timers.clone(),
            counters: self.counters.clone(),
            ..*self
        }
    }
}

impl Index<Handle> for Board {
    type Output = Sprite;

    #[inline]
    fn index(&self, handle: Handle) -> &Sprite {
        &self.layer(handle.kind).sprites()[usize::from(handle.index)]
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        self.with_layers(self.layers.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        let mut layers = std::mem::take(&mut self.layers);
        layers.clone_from(&source.layers);
        *self = source.with_layers(layers);
    }
}
