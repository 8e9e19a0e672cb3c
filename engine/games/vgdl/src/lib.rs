//! VGDL: grid games that are written as text, or with a [`Builder`], and played by one engine.
//!
//! [`Rules`] and a level make a [`World`], which starts a [`State`]. A state is plain data, and
//! [`step`](State::step) leaves it untouched, so futures can be branched and played in any order.
//!
//! ```
//! use fuelpit_vgdl::{Action, Dice, Rules, World};
//!
//! let rules = Rules::parse(
//!     "BasicGame
//!        SpriteSet
//!          goal > Door
//!        LevelMapping
//!          g > goal
//!        InteractionSet
//!          goal avatar > killSprite scoreChange=1
//!        TerminationSet
//!          SpriteCounter stype=goal win=True",
//! )?;
//! let start = World::new(rules, ".Ag")?.start(Dice::quick(1));
//! let [(left, _), (right, _)] = [Action::Left, Action::Right].map(|action| start.step(&[action]));
//! assert_eq!([left.players()[0].won, right.players()[0].won], [None, Some(true)]);
//! # Ok::<(), fuelpit_vgdl::Diagnostic>(())
//! ```
//!
//! `docs/vgdl-language.md` describes the language. The types that bots see are laid out positionally in packed
//! messages, so they are frozen with the rules version.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod action;
pub mod butterflies;
mod diagnostic;
mod dice;
mod event;
mod forward;
mod game;
mod geometry;
mod level;
mod library;
mod limits;
mod messages;
mod observe;
mod restore;
mod rules;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod tick;
mod world;

pub use action::{Action, UnknownAction};
pub use diagnostic::{Checked, Diagnostic, Severity};
pub use dice::Dice;
pub use event::{Event, Subject};
pub use game::Vgdl;
pub use geometry::{Direction, Point};
pub use library::built_in_games;
pub use limits::Runaway;
pub use messages::{
    AvatarView, Bookkeeping, Briefing, Collision, Details, Note, PlayerView, Sighting, Timer, Topic, TypeFacts, View,
};
pub use rules::{
    Aim, Amount, Avatar, Batch, Builder, Category, Chaser, Class, Comparison, Condition, Count, Dialect, Effect,
    Flicker, Interaction, Kind, Look, Motion, Party, Pursuit, Resource, Rules, Schedule, Spawner, SpriteType, Steering,
    Termination, Test, Transform, UnknownDialect, Wanderer, Weapon,
};
pub use settings::{Generator, Settings};
pub use state::{Player, Sprite, State};
pub use world::World;
