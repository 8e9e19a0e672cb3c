//! Who plays whom, and what the results mean. `docs/leagues.md` has the rules.
//!
//! Everything here is a function of its arguments, so the server, `fuelpit league` and `fuelpit verify` agree.
//!
//! This crate is internal, and may change in any release.

mod bout;
pub mod bundle;
pub mod comparison;
mod ladder;
mod rating;
mod secret;
mod tournament;

pub use bout::{BoutResult, Played, Seating};
pub use ladder::{Contender, Ladder};
pub use rating::{Rating, fit};
pub use secret::{commitment, derive_seed};
pub use tournament::{
    Cell, Fixture, Format, MatchId, Meeting, MeetingId, Plan, PlanError, Progress, Results, Side, Slot, Source, Stage,
    Standing, Tournament, Verdict, Withdrawal,
};

/// An index into the caller's list: a tournament's entries, or the bot versions that are rated.
pub type Player = usize;
