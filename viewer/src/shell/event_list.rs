//! The match's headlines. There may be many thousands, and laying out even a few hundred would make a seek slow, so the
//! list has rows only around the current turn and adds more as it is scrolled.

use std::collections::VecDeque;
use std::ops::Range;

use fuelpit_core::text::grouped;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::dom::Node;
use super::remote::{Command, Remote};
use crate::painters::{Programme, Weight};

/// The rows on either side of the current turn. Together they are more than the list is tall.
const REACH: usize = 12;
/// Play adds rows up to this number, and then starts afresh.
const MAX_ROWS: usize = 100;
/// Scrolling to within this many pixels of an end adds rows there.
const EDGE: i32 = 60;

pub(super) struct EventList {
    list: Node,
    /// Those of the headlines in `window`.
    rows: VecDeque<Row>,
    window: Range<usize>,
    /// How many headlines have happened, once any turn has been shown.
    past: Option<usize>,
    /// The one row that Tab reaches. The arrow keys lead to the others.
    tab_stop: Option<Node>,
}

struct Row {
    item: Node,
    button: Node,
    turn: Node,
    name: Node,
    phrase: Node,
}

impl EventList {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let list = parent.add_panel("events", "Events").add("ol", "event-list").set("aria-label", "Events");
        remote.seek_on_click(&list);
        remote.on(list.element(), "scroll", |_: &Event| Some(Command::ScrollEvents));
        remote.on(list.element(), "keydown", |event: &KeyboardEvent| {
            let item = event.target()?.unchecked_into::<Element>().parent_element()?;
            let next = match event.key().as_str() {
                "ArrowUp" => item.previous_element_sibling(),
                "ArrowDown" => item.next_element_sibling(),
                _ => return None,
            };
            event.prevent_default();
            let _ = next?.first_element_child()?.unchecked_into::<HtmlElement>().focus();
            None
        });
        Self { list, rows: VecDeque::new(), window: 0..0, past: None, tab_stop: None }
    }

    pub(super) fn show(&mut self, programme: &Programme, turn: u32) {
        let past = programme.headlines.partition_point(|&(at, _)| at <= turn);
        if self.past.replace(past) == Some(past) {
            return;
        }
        self.list.flag("viewer-quiet", programme.headlines.is_empty());
        // Rows must not slide away from under the pointer.
        let [is_hovered, had_focus] =
            [":hover", ":focus-within"].map(|state| self.list.element().matches(state) == Ok(true));
        let wanted = around(past, programme.headlines.len());
        let starts_afresh = !is_worth_growing(&self.window, &wanted, is_hovered);
        if starts_afresh {
            // A browser takes far longer to style a new row than to give an old one other words.
            self.rows.drain(wanted.len().min(self.rows.len())..).for_each(|row| row.item.element().remove());
            self.window = wanted.start..wanted.start + self.rows.len();
            self.window.clone().zip(&self.rows).for_each(|(index, row)| row.fill(programme, index));
        }
        self.grow(programme, &wanted);
        for (index, row) in self.window.clone().zip(&self.rows) {
            row.button.flag("viewer-past", index < past);
        }

        let Some(row) = self.rows.get((past - self.window.start).saturating_sub(1)) else { return };
        let latest = &row.button;
        if let Some(earlier) = self.tab_stop.replace(latest.clone()) {
            earlier.set("tabindex", -1);
        }
        latest.set("tabindex", 0);
        if had_focus && starts_afresh {
            latest.focus();
        }
        if !is_hovered {
            let list = self.list.element();
            list.set_scroll_top(latest.cast::<HtmlElement>().offset_top() - list.client_height() / 2);
        }
    }

    pub(super) fn follow_scroll(&mut self, programme: &Programme) {
        let list = self.list.element();
        let reach = |room: i32| if room < EDGE { 2 * REACH } else { 0 };
        let start = self.window.start.saturating_sub(reach(list.scroll_top()));
        let end = self.window.end + reach(list.scroll_height() - list.scroll_top() - list.client_height());
        self.grow(programme, &(start..end.min(programme.headlines.len())));
    }

    /// What is in view stays where it is.
    fn grow(&mut self, programme: &Programme, wanted: &Range<usize>) {
        if wanted.start < self.window.start {
            let list = self.list.element().clone();
            let from_bottom = list.scroll_height() - list.scroll_top();
            while wanted.start < self.window.start {
                self.window.start -= 1;
                let row = self.add_row(programme, self.window.start);
                self.list.prepend(&row.item);
                self.rows.push_front(row);
            }
            list.set_scroll_top(list.scroll_height() - from_bottom);
        }
        while self.window.end < wanted.end {
            self.rows.push_back(self.add_row(programme, self.window.end));
            self.window.end += 1;
        }
    }

    fn add_row(&self, programme: &Programme, index: usize) -> Row {
        let item = self.list.add("li", "row");
        let button = item.add_button("event").set("tabindex", -1);
        button.flag("viewer-past", Some(index) < self.past);
        let (turn, text) = (button.add("span", "event-turn"), button.add("span", "event-text"));
        let row = Row { item, button, turn, name: text.add("bdi", "name"), phrase: text.add("span", "phrase") };
        row.fill(programme, index);
        row
    }
}

impl Row {
    fn fill(&self, programme: &Programme, index: usize) {
        let (turn, headline) = &programme.headlines[index];
        self.button.set("value", turn);
        self.button.flag("viewer-major", headline.weight == Weight::Major);
        self.button.flag("viewer-faulty", headline.weight == Weight::Fault);
        self.turn.text(grouped((*turn).into()));
        self.name.show_name(headline.seat, programme.name(headline.seat));
        self.phrase.text(format_args!(" {}", headline.text));
    }
}

fn around(index: usize, count: usize) -> Range<usize> {
    let start = index.saturating_sub(REACH).min(count.saturating_sub(2 * REACH));
    start..count.min(start + 2 * REACH)
}

fn is_worth_growing(window: &Range<usize>, wanted: &Range<usize>, is_hovered: bool) -> bool {
    let touches = wanted.start <= window.end && window.start <= wanted.end;
    touches && (is_hovered || window.len() <= MAX_ROWS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_rows_are_wanted_at_the_ends_as_in_the_middle() {
        assert_eq!([0, 500, 9000].map(|index| around(index, 9000)), [0..24, 488..512, 8976..9000]);
        assert_eq!(around(3, 5), 0..5);
    }

    #[test]
    fn a_leap_or_a_long_list_starts_afresh() {
        assert!(is_worth_growing(&(0..24), &(10..34), false));
        assert!(!is_worth_growing(&(0..24), &(488..512), false));
        assert_eq!([false, true].map(|is_hovered| is_worth_growing(&(0..101), &(80..104), is_hovered)), [false, true]);
    }
}
