//! Archers: a one-screen platformer at 60 ticks a second, for one to four archers.
//!
//! `docs/games/archers.md` has the rules. A [`View`] is all that changes, and a [`World`] steps one, so a bot looks
//! ahead with the code that referees it. The types that bots see are laid out positionally in packed messages, so they
//! are frozen with the rules version.
//!
//! Sizes and distances are in pixels (px). Exact positions and speeds are in units (u), 256 to the pixel. y is up, and
//! both axes wrap.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod action;
mod event;
mod forward;
mod game;
mod geometry;
mod level;
mod model;
mod names;
pub mod protocol;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod world;

pub use action::Action;
pub use event::{Cause, Death, Event, Jump};
pub use game::Archers;
pub use geometry::{HEIGHT, Rect, UNIT, Vec2, WIDTH};
pub use level::{CELL, Grid, LEVELS, Level, LevelError, Placement, Theme};
pub use model::{
    Archer, ArcherState, Arrow, ArrowState, ArrowType, Body, Briefing, ChestType, Color, Costume, Entity, Family, Id,
    ItemType, Kind, Look, Mode, Orbs, Phase, Player, Quiver, RoundEnd, Route, State, SubType, Team, Terms, Timers,
    Variant, View, Wave,
};
pub use settings::{Listed, MAX_ENTITIES, MAX_SEATS, MAX_TICKS, ModeChoice, Revive, Settings, Solids};
pub use world::World;
