//! Miners: two players mine ore and fuel on a mirrored grid, build ships and buildings, and fight.
//!
//! `docs/games/miners.md` has the rules. The types that bots see are laid out positionally in packed messages, so
//! they are frozen with the rules version.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod board;
mod event;
mod forward;
mod game;
mod grid;
mod map;
mod messages;
mod order;
mod phases;
mod pieces;
mod settings;
#[cfg(test)]
mod tests;
mod twister;

pub use event::{Event, Loss, Piece};
pub use game::Miners;
pub use grid::{Direction, Grid, Pos};
pub use messages::{Briefing, View};
pub use order::{Order, Work};
pub use pieces::{Building, Deposit, Id, Kind, Player, Resource, Ship, Site, Stock};
pub use settings::{
    BaseStats, Between, DepositSettings, LengthSettings, MapSettings, Settings, ShipStats, SiteStats, StartSettings,
    TurretStats, Weapon,
};
