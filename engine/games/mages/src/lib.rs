//! Mages: each bot declares a team of mages, which then take turns to cast spells from a book.
//!
//! `docs/games/mages.md` has the rules. The types that bots see are laid out positionally in packed messages, so
//! they are frozen with the rules version.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod action;
mod attack;
mod battle;
mod book;
mod event;
mod forward;
mod game;
mod mage;
mod messages;
mod muster;
mod name;
mod settings;
#[cfg(test)]
mod tests;

pub use action::{Action, Recruit, Target};
pub use attack::Attack;
pub use book::{Book, Effect, Effectiveness, Element, Spell};
pub use event::{Event, Fumble};
pub use game::Mages;
pub use mage::{Mage, MageId, Stages, Stat, Stats};
pub use messages::{Briefing, Situation, Status, View};
pub use name::Name;
pub use settings::Settings;
