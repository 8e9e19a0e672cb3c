//! Archers, rules version 1: its messages and buttons, and the rules themselves. `docs/games/archers.md` has them in
//! words.
//!
//! Sizes and distances are in pixels (px). Exact positions and speeds are in units (u), [`UNIT`] to the pixel. y is up,
//! and both axes wrap. A bot is briefed again at the start of each round.
//!
//! | To find | Use |
//! |---|---|
//! | Your archer, while it lives | [`View::archer`] |
//! | Whom to shoot | [`foes`] |
//! | The short way from one point to another | [`Vec2::to`] |
//! | Whether a box is in a wall | [`Grid::overlaps`] |
//! | A quick guess at a shot, or at when to catch one | [`aim`], [`ticks_until_hit`] |
//! | What will really happen | [`World`] |
//!
//! A [`View`] holds everything but the generator, and a [`World`] plays on from it with the referee's own code:
//!
//! ```
//! use fuelpit_sdk::archers::{Action, Archers, Briefing, View, World};
//! use fuelpit_sdk::{Bot, export_bot};
//!
//! /// Stands still, unless something else would keep it alive for longer.
//! struct Survivor {
//!     seat: u8,
//!     world: World,
//! }
//!
//! impl Bot for Survivor {
//!     type Game = Archers;
//!
//!     fn new(briefing: Briefing) -> Self {
//!         Self { seat: briefing.seat.0, world: World::new(&briefing, View::default(), 0) }
//!     }
//!
//!     fn turn(&mut self, view: View) -> Action {
//!         let ticks_alive = |&action: &Action| {
//!             let mut actions = [Action::NONE; 4];
//!             actions[usize::from(self.seat)] = action;
//!             self.world.restore(&view);
//!             let lives = |_: &u32| {
//!                 self.world.step(&actions);
//!                 self.world.view().archer(self.seat).is_some()
//!             };
//!             (0..15).take_while(lives).count()
//!         };
//!         [Action::DODGE, Action::JUMP, Action::NONE].into_iter().max_by_key(ticks_alive).unwrap_or_default()
//!     }
//! }
//!
//! export_bot!(Survivor);
//! ```

mod sight;
#[cfg(test)]
mod tests;

pub use fuelpit_archers::{
    Action, Archer, ArcherState, Archers, Arrow, ArrowState, ArrowType, Body, Briefing, CELL, Cause, ChestType, Color,
    Costume, Death, Entity, Family, Grid, HEIGHT, Id, ItemType, Kind, Level, Look, Mode, Orbs, Phase, Placement,
    Player, Quiver, Rect, RoundEnd, Route, State, SubType, Team, Terms, Theme, Timers, UNIT, Variant, Vec2, View,
    WIDTH, Wave, World,
};
pub use sight::{DIRECTIONS, aim, foes, ticks_until_hit};
