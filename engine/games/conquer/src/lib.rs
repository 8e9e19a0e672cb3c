//! Conquer: 2 to 20 players take turns to buy troops, move them and throw dice for the countries of a map.
//!
//! `docs/games/conquer.md` has the rules. They are methods of [`View`], so a bot looks ahead with the code that
//! referees it. The types that bots see are laid out positionally in packed messages, so they are frozen with the
//! rules version.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod action;
mod clock;
mod columns;
mod dice;
mod event;
mod forward;
mod game;
mod invalid;
mod listing;
mod map;
mod messages;
mod rules;
mod settings;
#[cfg(test)]
mod tests;

pub use action::{Action, Amount};
pub use dice::{Dice, Losses, Throw};
pub use event::Event;
pub use game::Conquer;
pub use invalid::Invalid;
pub use map::{Country, Map};
pub use messages::{Briefing, Player, View};
pub use settings::{Economy, IncomeSettings, Settings, Terms};
