//! The page around the board. It names no game.
//!
//! Every input becomes a `Command`; the `Viewer` obeys it, and then each part shows the new state.

mod banner;
mod camera;
mod chart;
mod desk;
mod dom;
mod drawings;
mod event_list;
mod icons;
mod keys;
mod link;
mod log;
mod remote;
mod scoreboard;
mod stage;
mod tooltip;
mod transport;
mod viewer;

use fuelpit_core::replay::ReplayError;
use web_sys::HtmlElement;

pub(crate) use self::dom::Node;
use self::remote::{Command, Remote};
pub(crate) use self::scoreboard::{Scoreboard, Standing};
pub(crate) use self::stage::Stage;
use self::viewer::Viewer;
use crate::painters::Show;
use crate::playback::Verdict;

pub(crate) fn mount(root: &HtmlElement, show: Result<Show, ReplayError>, compact: bool) {
    let root = Node::of(root);
    root.clear();
    root.set("data-turn", 0).set("data-turns", 0).set("data-playing", false).toggle("data-hash", false);
    let app = root.add("div", "app");
    app.flag("viewer-compact", compact);
    let state = show.map_err(|error| sentence(&error)).and_then(|show| start(&root, &app, show, compact));
    let state = state.unwrap_or_else(|reason| {
        app.clear();
        alert(&app, "The replay cannot be shown", &reason);
        "error"
    });
    root.set("data-state", state);
}

/// Returns the `data-state`.
fn start(root: &Node, app: &Node, show: Show, compact: bool) -> Result<&'static str, String> {
    // The part that goes full screen. A mismatch must be seen there too.
    let theatre = app.add("div", "theatre");
    let Verdict { turns, hash, mismatch } = &show.programme.verdict;
    root.set("data-turns", turns).set("data-hash", hash);
    let state = mismatch.as_ref().map_or("verified", |error| {
        let recorded = show.programme.replay.header.turns;
        let limit = format!("Only the first {turns} of its {recorded} turns are shown, and not its result.");
        alert(&theatre, "The replay failed verification", &format!("{} {limit}", sentence(error)));
        "mismatch"
    });

    let remote = Remote::default();
    let viewer = Viewer::new(root, app, &theatre, show, compact, &remote);
    remote.connect(viewer.ok_or("This browser did not provide a canvas to draw on.")?);
    remote.send(Command::Redraw);
    Ok(state)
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
