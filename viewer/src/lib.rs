//! Plays replays in a browser: the engine re-simulates the match, and a painter draws it on a canvas.
//!
//! - `playback` is pure: it verifies a replay, seeks in it and sums it up.
//! - `shell` is the page around the board, and names no game.
//! - `live` shows a game while people play it.
//! - `painters` has the `Painter` trait and one implementation a game.
//! - `canvas` is the drawing kit that they share.
//! - `studio` checks a VGDL game as it is written.

mod canvas;
mod live;
mod painters;
mod playback;
mod shell;
mod sorting;
mod studio;

pub use shell::{Handle, mount};
pub use studio::{Mistake, check_vgdl, vgdl_games, vgdl_texts};
