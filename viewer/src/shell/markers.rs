//! Faults and key events, above the timeline. Together they are one tab stop, and the arrow keys move among them.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::dom::Node;
use super::remote::{Command, Remote, turn_of};
use super::share_of;
use crate::painters::{Headline, Programme, Weight};

/// Markers closer than this share of the timeline would overlap.
const SPACING: f64 = 0.02;

pub(super) struct Markers {
    row: Node,
    /// In order of turn.
    shown: Vec<(u32, Node)>,
    tab_stop: Option<usize>,
}

impl Markers {
    pub(super) fn new(track: &Node, remote: &Remote) -> Self {
        let row = track.add("div", "markers").set("role", "toolbar").set("aria-label", "Faults and key events");
        remote.seek_on_click(&row);
        remote.on(row.element(), "keydown", |event: &KeyboardEvent| {
            let marker: Element = event.target()?.unchecked_into();
            let next = match event.key().as_str() {
                "ArrowLeft" => marker.previous_element_sibling(),
                "ArrowRight" => marker.next_element_sibling(),
                _ => return None,
            };
            event.prevent_default();
            Node::of(next.as_ref()?).focus();
            turn_of(&next?).map(Command::Seek)
        });
        Self { row, shown: Vec::new(), tab_stop: None }
    }

    pub(super) fn fill(&mut self, programme: &Programme) {
        for (turn, headline) in spaced(&programme.headlines, programme.last_turn()) {
            let is_fault = headline.weight == Weight::Fault;
            let what = if is_fault { "Fault in turn" } else { "Turn" };
            let label = format!("{what} {turn}: {} {}", programme.name(headline.seat), headline.text);
            let marker = self.row.add_button("marker").set("value", turn).set("title", label).set("tabindex", -1);
            marker.tint(headline.seat).var("share", share_of(*turn, programme.last_turn()));
            marker.flag("viewer-alarm", is_fault);
            self.shown.push((*turn, marker));
        }
    }

    pub(super) fn show_turn(&mut self, turn: u32) {
        let Some(last) = self.shown.len().checked_sub(1) else { return };
        let next = self.shown.partition_point(|&(at, _)| at < turn).min(last);
        if let Some(earlier) = self.tab_stop.replace(next) {
            self.shown[earlier].1.set("tabindex", -1);
        }
        self.shown[next].1.set("tabindex", 0);
    }
}

/// The nearest turn with a fault or a key event, whether or not there was room for its marker.
pub(super) fn neighbour(headlines: &[(u32, Headline)], turn: u32, is_forwards: bool) -> Option<u32> {
    let mut turns = headlines.iter().filter(|(_, headline)| headline.weight != Weight::Minor).map(|&(at, _)| at);
    if is_forwards { turns.find(|&at| at > turn) } else { turns.rfind(|&at| at < turn) }
}

/// As many as fit, in order of turn. Faults get their places first.
fn spaced(headlines: &[(u32, Headline)], turns: u32) -> Vec<&(u32, Headline)> {
    let gap = ((f64::from(turns) * SPACING) as u32).max(1);
    let mut placed: Vec<&(u32, Headline)> = Vec::new();
    for weight in [Weight::Fault, Weight::Major] {
        for entry in headlines.iter().filter(|(_, headline)| headline.weight == weight) {
            let index = placed.partition_point(|(at, _)| at + gap <= entry.0);
            if placed.get(index).is_none_or(|(at, _)| *at >= entry.0 + gap) {
                placed.insert(index, entry);
            }
        }
    }
    placed
}

#[cfg(test)]
mod tests {
    use fuelpit_core::Seat;

    use super::*;

    fn headlines() -> [(u32, Headline); 6] {
        use Weight::{Fault, Major, Minor};
        [(100, Major), (119, Major), (120, Major), (300, Minor), (495, Major), (500, Fault)]
            .map(|(turn, weight)| (turn, Headline { seat: Seat(0), text: String::new(), weight }))
    }

    #[test]
    fn markers_keep_their_distance_and_a_fault_displaces_an_event() {
        assert!(spaced(&headlines(), 1000).iter().map(|(turn, _)| *turn).eq([100, 120, 500]));
    }

    #[test]
    fn keys_reach_the_events_that_have_no_marker() {
        let jumps = [(100, true), (120, true), (500, false), (100, false)];
        let reached = jumps.map(|(turn, is_forwards)| neighbour(&headlines(), turn, is_forwards));
        assert_eq!(reached, [Some(119), Some(495), Some(495), None]);
    }
}
