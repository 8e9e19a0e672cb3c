//! Cells: the confined child processes in which a server admits and plays bots. `docs/security.md` has the promises.
//!
//! A cell has two pipes and nothing else. It asks its parent for each file, and the parent trusts nothing that it asks.
//!
//! - `outside` runs in the server: it keeps the cells, supplies them, and notices when one dies or stalls.
//! - `inside` runs in a cell, and does the jobs.
//! - `wire` is what passes between them.

mod confinement;
mod engine;
mod inside;
mod order;
mod outside;
mod wire;

pub use self::confinement::{Confinement, Layers, Reach, confine};
pub use self::engine::engine;
pub use self::inside::serve_parent;
pub use self::order::{Admitted, BotSource, Order, Past, Played, Seating};
pub use self::outside::{Cells, Failure, Limits, LiveGame, Options, Shelf};
