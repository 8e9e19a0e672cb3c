//! Links to a turn, which end in `#turn=N`.

use wasm_bindgen::JsValue;
use web_sys::Event;

use super::dom::window;
use super::remote::{Command, Remote};
use crate::playback::Playhead;

const PREFIX: &str = "#turn=";

pub(super) fn linked_turn() -> Option<u32> {
    parse(&window().location().hash().ok()?)
}

pub(super) fn listen(remote: &Remote) {
    remote.on(&window(), "hashchange", |_: &Event| linked_turn().map(Command::Seek));
}

/// Makes the page's URL name the turn while paused, and none while playing.
pub(super) fn follow(playhead: &Playhead) {
    name_turn((!playhead.is_playing()).then(|| playhead.turn()));
}

pub(super) fn name_turn(turn: Option<u32>) {
    let (Ok(address), Ok(history)) = (window().location().href(), window().history()) else { return };
    let address = with_turn(&address, turn);
    // A browser may refuse, and the viewer works as well without.
    let _ = history.replace_state_with_url(&history.state().unwrap_or(JsValue::NULL), "", Some(&address));
}

fn parse(hash: &str) -> Option<u32> {
    let digits = hash.strip_prefix(PREFIX)?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

fn with_turn(address: &str, turn: Option<u32>) -> String {
    let page = address.split_once('#').map_or(address, |(page, _)| page);
    turn.map_or_else(|| page.to_owned(), |turn| format!("{page}{PREFIX}{turn}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_number_names_a_turn() {
        assert_eq!(["#turn=0", "#turn=42", "#turn=99999999999"].map(parse), [0, 42, u32::MAX].map(Some));
        assert_eq!(["", "#rules", "#turn=", "#turn=-1", "#turn=4x"].map(parse), [None; 5]);
    }

    #[test]
    fn a_link_keeps_the_query_and_replaces_the_fragment() {
        assert_eq!(with_turn("/matches/7?a=b#turn=1", Some(20)), "/matches/7?a=b#turn=20");
        assert_eq!(with_turn("/matches/7#turn=1", None), "/matches/7");
    }
}
