//! Plays replays in a browser: the engine re-simulates the match, and a painter draws it on a canvas.
//!
//! - `playback` is pure: it verifies a replay, seeks in it and sums it up.
//! - `shell` is the page around the board, and names no game.
//! - `live` shows a game while people play it.
//! - `painters` has the `Painter` trait and one implementation a game.
//! - `canvas` is the drawing kit that they share.
//! - `canvas` is the drawing kit that the last two share.
//! - `studio` checks a VGDL game as it is written.

mod canvas;
mod live;
mod painters;
mod playback;
mod shell;
mod studio;

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// Replaces the contents of `root` with a viewer for the `.fpr` file `replay`, or with the reason why there is none.
///
/// A `compact` viewer has only the scoreboard and the board. It loops, and leaves the URL and the keyboard alone.
///
/// `root` reports on the viewer through these attributes:
///
/// | Attribute | Value |
/// |---|---|
/// | `data-state` | `verified`, `mismatch` or `error` |
/// | `data-turn` | The turn on show; 0 is the start |
/// | `data-turns` | The last turn that can be shown |
/// | `data-playing` | `true` or `false` |
/// | `data-hash` | The hash of the last state that this engine computed |
#[wasm_bindgen]
pub fn mount(root: &HtmlElement, replay: &[u8], compact: bool) {
    shell::mount(root, painters::open(replay), compact);
}
