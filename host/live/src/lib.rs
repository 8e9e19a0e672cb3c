//! What lies between a game in progress and the people who play or watch it. It knows no sockets and no bots.
//!
//! Whoever steps the game shows each [`Position`] in a [`Room`], and takes people's [`Move`]s from it. Each connection
//! is a [`Guest`] of the room. A room holds only the present, so a slow guest skips positions and nothing piles up.
//!
//! This crate is internal, and may change in any release.

mod frame;
mod guest;
mod input;
mod position;
mod room;
mod state;
mod timekeeper;

pub use self::frame::{End, error_frame};
pub use self::guest::{BadFrame, Guest, News, Wish};
pub use self::input::Move;
pub use self::position::{Position, Reporter};
pub use self::room::{Room, RoomIsFull, Sitter};
pub use self::timekeeper::{Patience, Stop, Timekeeper};
