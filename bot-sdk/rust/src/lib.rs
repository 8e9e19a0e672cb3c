//! Write a fuelpit bot in Rust: implement [`Bot`], name it in [`export_bot!`], and build a `cdylib` for
//! `wasm32-unknown-unknown`.
//!
//! ```
//! use fuelpit_sdk::miners::{Briefing, Kind, Miners, Order, View};
//! use fuelpit_sdk::{Bot, export_bot, log};
//!
//! struct Shipyard;
//!
//! impl Bot for Shipyard {
//!     type Game = Miners;
//!
//!     fn new(_: Briefing) -> Self {
//!         Shipyard
//!     }
//!
//!     fn turn(&mut self, view: View) -> Vec<Order> {
//!         log!("{} in stock", view.me().stock);
//!         view.me().bases().map(|base| Order::to(base.id).build(Kind::Miner)).collect()
//!     }
//! }
//!
//! export_bot!(Shipyard);
//! ```
//!
//! To look ahead, build the game itself from a view: see [`ForwardModel`], and `docs/forward-models.md`.
//!
//! A bot also builds natively, for its author's own tests. There, [`log!`] writes to stderr, [`draw`] does nothing
//! and [`fuel_left`] never falls.
//!
//! What these pages show stays in later releases, and each game's module stays with its rules version. What they hide,
//! and the crates beneath this one, may change: see `docs/compatibility.md`.
#![warn(missing_docs)]

pub mod archers;
mod arena;
pub mod conquer;
#[doc(hidden)]
pub mod export;
pub mod mages;
pub mod miners;
pub mod vgdl;

pub use fuelpit_core::{ForwardModel, FuelBudget, Game, Outcome, Rng, Seat, Seats, Seed, Shape};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/forward-models.md")]
struct ForwardModelsPage;

/// A player of one game. The arena creates it anew for each match.
pub trait Bot: Sized + 'static {
    /// The game that it plays, such as [`miners::Miners`].
    type Game: Game;

    /// Called before the first turn, and paid for by the `fuel.start` budget.
    fn new(briefing: <Self::Game as Game>::Briefing) -> Self;

    /// Called when a game briefs its bots again, as Mages does once both teams are known. By default the bot starts
    /// afresh; override this to keep what it remembers.
    fn brief_again(&mut self, briefing: <Self::Game as Game>::Briefing) {
        *self = Self::new(briefing);
    }

    /// Called whenever it is this bot's move. A panic is a fault, and its message goes into the log.
    fn turn(&mut self, view: <Self::Game as Game>::View) -> <Self::Game as Game>::Action;

    /// Called when the game is over. It can log, but not change the result.
    fn game_over(&mut self, outcome: Outcome) {
        let _ = outcome;
    }
}

/// Adds a line to this turn's log, with the arguments of `println!`.
#[macro_export]
macro_rules! log {
    ($($argument:tt)+) => {
        $crate::log(&::std::format!($($argument)+))
    };
}

/// Adds a line to this turn's log, which only the bot's owner sees.
pub fn log(line: &str) {
    arena::log(line.as_bytes());
}

/// Draws on this turn of the replay, for the bot's owner only.
pub fn draw(shape: &Shape) {
    if let Ok(json) = serde_json::to_vec(shape) {
        arena::draw(&json);
    }
}

/// The fuel that this turn may still use, the bank included. A bot that reaches 0 has faulted.
pub fn fuel_left() -> u64 {
    arena::fuel_left()
}

/// A generator seeded from the match and the seat, so the same match plays the same way again.
///
/// Each call starts the same stream: make one in [`Bot::new`] and keep it.
pub fn rng() -> Rng {
    Rng::new(Seed(arena::seed().into()), "bot")
}
