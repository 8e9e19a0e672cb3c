//! The page around the board. It names no game.
//!
//! Every input becomes a `Command`; the `Viewer` obeys it, and then each part shows the new state.

mod banner;
mod camera;
mod chart;
mod clip;
mod debugger;
mod desk;
mod dom;
mod drawings;
mod event_list;
mod handle;
mod icons;
mod keys;
mod link;
mod listeners;
mod markers;
mod notice;
mod remote;
mod scoreboard;
mod socket;
mod stage;
mod tooltip;
mod transport;
mod viewer;

use fuelpit_core::replay::ReplayError;

pub(crate) use self::dom::Node;
pub use self::handle::{Handle, mount};
pub(crate) use self::scoreboard::{Scoreboard, Standing};
pub(crate) use self::stage::Stage;

/// How much of its page a viewer takes over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The keyboard, dropped files, and the URL's `#turn=`.
    Page,
    /// A page that shows a file which its URL does not name.
    File,
    /// Only what happens within it.
    Pane,
    /// Only the scoreboard and the board, in a loop.
    Compact,
}

fn alert(parent: &Node, title: &str, text: &str) {
    let alert = parent.add("div", "alert").set("role", "alert");
    alert.add("strong", "alert-title").text(title);
    alert.add("p", "alert-text").text(text);
}

fn sentence(error: &ReplayError) -> String {
    let mut sentence = format!("{error}.");
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    sentence
}

/// `-1234` as `-1,234`.
fn signed(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", fuelpit_core::text::grouped(number.unsigned_abs()))
}

/// How far along a timeline of `turns` a turn lies, from 0 to 1.
fn share_of(turn: u32, turns: u32) -> f64 {
    f64::from(turn) / f64::from(turns.max(1))
}
