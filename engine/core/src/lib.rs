//! What every game shares: the [`Game`] trait, seeded generators, the state hash, settings and replays.
//!
//! Nothing here reads a clock, a file or a hash map's order, so the host and the browser agree on every state.
//!
//! This crate is internal, but for what `fuelpit-sdk` re-exports: see `docs/compatibility.md`.

mod census;
mod clock;
#[cfg(feature = "conformance")]
pub mod conformance;
pub mod deflate;
mod events;
mod fault;
mod forward;
mod fuel;
mod game;
mod hash;
pub mod json;
pub mod live;
mod message;
mod pack;
mod random;
pub mod replay;
mod seat;
mod seed;
pub mod settings;
mod shape;
pub mod text;

pub use census::Census;
pub use clock::Clock;
pub use events::{Events, Refusal};
pub use fault::FaultKind;
pub use forward::ForwardModel;
pub use fuel::FuelBudget;
pub use game::{Extent, Game, Outcome, Payment, Rules, start};
pub use hash::StateHash;
pub use message::{BadReply, Encoding, Message};
pub use random::Rng;
pub use seat::{Seat, Seats};
pub use seed::Seed;
pub use settings::SettingsError;
pub use shape::Shape;
