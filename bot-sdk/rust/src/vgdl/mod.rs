//! VGDL, rules version 1: its messages and actions, and a forward model. `docs/games/vgdl.md` describes the games.
//!
//! A [`Model`] reads the rules in the briefing, and turns each [`View`] into a [`State`] that plays on with the
//! referee's own code. Its chance is its own, so a bot can sample futures but cannot foresee the real one.
//!
//! ```
//! use fuelpit_sdk::Rng;
//! use fuelpit_sdk::vgdl::{Action, Model, View};
//!
//! /// The action that pays the most at once, in one sample of the next tick.
//! fn richest_action(model: &Model, view: &View, rng: &mut Rng) -> Option<Action> {
//!     let now = model.state(view, rng);
//!     view.actions.iter().copied().max_by_key(|&action| {
//!         let mut future = now.fork(rng);
//!         future.advance(|seat| if seat == view.seat { action } else { Action::Nil });
//!         future.score(view.seat)
//!     })
//! }
//! ```

mod model;
mod state;

pub use fuelpit_vgdl::{
    Action, AvatarView, Briefing, Category, Collision, Details, Dialect, Direction, Kind, PlayerView, Point, Sighting,
    TypeFacts, Vgdl, View,
};
pub use model::{Ending, Model, Rule};
pub use state::{Sprite, State};
