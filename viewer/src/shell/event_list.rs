use std::ops::Range;

use web_sys::HtmlElement;

use super::dom::Node;
use super::remote::Remote;
use crate::painters::{Programme, Weight};

/// A long match has more headlines than a page can bear, so the list holds those around the current turn.
const MAX_ROWS: usize = 400;
/// The list moves on when the current turn comes this near to either end.
const MARGIN: usize = 40;

pub(super) struct EventList {
    list: Node,
    rows: Vec<Node>,
    /// The headlines that have rows.
    window: Range<usize>,
    /// How many headlines have happened, once any turn has been shown.
    past: Option<usize>,
}

impl EventList {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let list = parent.add_panel("events", "Events").add("ol", "event-list").set("aria-label", "Events");
        remote.seek_on_click(&list);
        Self { list, rows: Vec::new(), window: 0..0, past: None }
    }

    pub(super) fn show(&mut self, programme: &Programme, turn: u32) {
        let past = programme.headlines.partition_point(|&(at, _)| at <= turn);
        if self.past.replace(past) == Some(past) {
            return;
        }
        self.list.flag("viewer-quiet", programme.headlines.is_empty());
        let window = window_around(past, programme.headlines.len(), self.window.clone());
        if window != self.window {
            self.window = window;
            self.fill(programme);
        }
        for (index, row) in self.window.clone().zip(&self.rows) {
            row.flag("viewer-past", index < past);
        }
        // Rows must not slide away from under the pointer.
        if !self.list.element().matches(":hover").unwrap_or(false) {
            let latest = self.rows.get((past - self.window.start).saturating_sub(1));
            let top = latest.map_or(0, |row| row.cast::<HtmlElement>().offset_top());
            self.list.element().set_scroll_top(top - self.list.element().client_height() / 2);
        }
    }

    fn fill(&mut self, programme: &Programme) {
        self.list.clear();
        self.rows.clear();
        for (turn, headline) in &programme.headlines[self.window.clone()] {
            let row = self.list.add("li", "row").add_button("event").set("value", turn);
            row.flag("viewer-major", headline.weight == Weight::Major);
            row.flag("viewer-faulty", headline.weight == Weight::Fault);
            row.add("span", "event-turn").text(turn);
            let text = row.add("span", "event-text");
            text.add_name(headline.seat, programme.name(headline.seat));
            text.add("span", "phrase").text(format_args!(" {}", headline.text));
            self.rows.push(row);
        }
    }
}

fn window_around(index: usize, count: usize, current: Range<usize>) -> Range<usize> {
    if current.start <= index.saturating_sub(MARGIN) && (index + MARGIN).min(count) <= current.end {
        return current;
    }
    let start = index.saturating_sub(MAX_ROWS / 2).min(count.saturating_sub(MAX_ROWS));
    start..count.min(start + MAX_ROWS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_list_is_shown_whole() {
        assert_eq!(window_around(0, 90, 0..0), 0..90);
        assert_eq!(window_around(90, 90, 0..90), 0..90);
    }

    #[test]
    fn a_long_list_moves_only_near_its_ends() {
        assert_eq!(window_around(300, 9000, 0..400), 0..400);
        assert_eq!(window_around(380, 9000, 0..400), 180..580);
        assert_eq!(window_around(9000, 9000, 0..400), 8600..9000);
    }
}
