//! A game's rules as data: immutable, and shared by all of its states.

mod builder;
mod class;
mod dialect;
mod effect;
mod interaction;
mod plan;
mod sprite_type;
mod termination;

use std::collections::BTreeMap;
use std::ops::Index;

pub use self::builder::Builder;
pub use self::class::{
    Aim, Avatar, Batch, Chaser, Class, Flicker, Motion, Pursuit, Resource, Spawner, Steering, Wanderer, Weapon,
};
pub use self::dialect::{Dialect, UnknownDialect};
pub use self::effect::{Amount, Effect, Test, Transform};
pub use self::interaction::{Interaction, Party};
pub(crate) use self::plan::{Chain, Plan};
pub use self::sprite_type::{Category, Kind, Look, SpriteType};
pub use self::termination::{Comparison, Condition, Count, Termination};
use crate::Diagnostic;

/// How the rules of one tick take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    /// One after another, each seeing what the last has done.
    #[default]
    Ordered,
    /// All at once, so that their order does not matter.
    Simultaneous,
}

/// A game, without a level. It comes from [`Rules::parse`] or a [`Builder`].
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) header: Header,
    types: Vec<SpriteType>,
    /// What each character of a level creates, or why it cannot.
    pub(crate) mapping: BTreeMap<char, Result<Vec<Kind>, Diagnostic>>,
    interactions: Vec<Interaction>,
    terminations: Vec<Termination>,
    pub(crate) plan: Plan,
}

/// What the first line of a description says.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) name: Option<String>,
    pub(crate) schedule: Schedule,
    pub(crate) dialect: Dialect,
    pub(crate) block: Option<i32>,
    pub(crate) players: usize,
    pub(crate) counters: usize,
    /// The exact types that paths lead around.
    pub(crate) obstacles: Vec<Kind>,
}

impl Rules {
    pub fn name(&self) -> Option<&str> {
        self.header.name.as_deref()
    }

    pub fn schedule(&self) -> Schedule {
        self.header.schedule
    }

    pub fn dialect(&self) -> Dialect {
        self.header.dialect
    }

    pub fn players(&self) -> usize {
        self.header.players
    }

    /// By [`Kind`]: `wall`, `avatar`, then the others as they are first declared.
    pub fn types(&self) -> &[SpriteType] {
        &self.types
    }

    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + Clone + use<> {
        (0..self.types.len() as u16).map(Kind)
    }

    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.kinds().find(|&kind| self[kind].name == name)
    }

    /// The exact types that a rule about `kind` applies to: itself, its descendants and, in GVGAI, its ancestors.
    #[inline]
    pub fn members(&self, kind: Kind) -> &[Kind] {
        &self.plan.members[kind.index()]
    }

    /// Every type, from the lowest to the one that is drawn on top.
    pub fn draw_order(&self) -> &[Kind] {
        &self.plan.draw_order
    }

    /// The most that a sprite can hold of a resource.
    pub fn resource_cap(&self, resource: Kind) -> i32 {
        match self[resource].class {
            Class::Resource(Resource { cap: Some(cap), .. }) => cap,
            _ => self.dialect().usual_cap(),
        }
    }

    /// In the order written, with one for each pair of names.
    pub fn interactions(&self) -> &[Interaction] {
        &self.interactions
    }

    pub fn terminations(&self) -> &[Termination] {
        &self.terminations
    }
}

impl Index<Kind> for Rules {
    type Output = SpriteType;

    #[inline]
    fn index(&self, kind: Kind) -> &SpriteType {
        &self.types[kind.index()]
    }
}
