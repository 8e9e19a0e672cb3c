//! Jumps between the turns in which one kind of thing happened to a bot.

use fuelpit_core::Seat;
use fuelpit_core::replay::Journal;
use fuelpit_core::text::grouped;
use web_sys::{Event, HtmlSelectElement};

use super::Request;
use crate::painters::Programme;
use crate::playback::Ledger;
use crate::shell::dom::Node;
use crate::shell::remote::{Command, Remote};

/// The first that a bot has any of is chosen for it.
const NAMES: [&str; 5] = ["Faults", "Refusals", "Logs", "Drawings", "Moves"];

pub(super) struct Trails {
    chooser: Node,
    /// Backwards, then forwards.
    buttons: [Node; 2],
    /// By name, each in order.
    turns: [Vec<u32>; NAMES.len()],
    /// The index that `fill` last set, and the one that the user last chose instead.
    filled: Option<usize>,
    wanted: Option<usize>,
}

impl Trails {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let tools = parent.add("div", "tools");
        let chooser = tools.add("select", "chooser").set("aria-label", "Jump between");
        remote.on(chooser.element(), "change", |_: &Event| Some(Command::Debugger(Request::Refresh)));
        let buttons = [("‹ Previous", false), ("Next ›", true)].map(|(text, is_forwards)| {
            let button = tools.add_button("tool").text(text);
            remote.on_click(&button, Command::Debugger(Request::Jump { is_forwards }));
            button
        });
        Self { chooser, buttons, turns: Default::default(), filled: None, wanted: None }
    }

    pub(super) fn fill(&mut self, programme: &Programme, seat: Seat, journal: &Journal, ledger: &Ledger) {
        self.turns = [
            programme.result.seats[seat.index()].faults.iter().map(|fault| fault.turn).collect(),
            programme.refusals[seat.index()].clone(),
            journal.notes.iter().filter(|note| !note.log.is_empty()).map(|note| note.turn).collect(),
            journal.notes.iter().filter(|note| !note.shapes.is_empty()).map(|note| note.turn).collect(),
            ledger.entries().iter().map(|entry| entry.turn).collect(),
        ];
        self.wanted = self.chosen().filter(|&index| Some(index) != self.filled).or(self.wanted);
        self.chooser.clear();
        for (name, turns) in NAMES.iter().zip(&mut self.turns) {
            turns.retain(|&turn| turn <= programme.last_turn());
            self.chooser.add("option", "option").text(format_args!("{name} ({})", grouped(turns.len() as u64)));
        }
        let first = self.turns.iter().position(|turns| !turns.is_empty()).unwrap_or(0);
        // The user's own choice outlasts the end of the check, and a change to a seat that has any of that kind.
        let index = *self.filled.insert(self.wanted.filter(|&index| !self.turns[index].is_empty()).unwrap_or(first));
        self.chooser.cast::<HtmlSelectElement>().set_selected_index(index as i32);
    }

    fn chosen(&self) -> Option<usize> {
        self.chooser.cast::<HtmlSelectElement>().selected_index().try_into().ok()
    }

    pub(super) fn neighbour(&self, turn: u32, is_forwards: bool) -> Option<u32> {
        let turns = self.turns.get(self.chosen()?)?;
        match is_forwards {
            true => turns.get(turns.partition_point(|&at| at <= turn)).copied(),
            false => turns[..turns.partition_point(|&at| at < turn)].last().copied(),
        }
    }

    pub(super) fn show(&self, turn: u32) {
        for (button, is_forwards) in self.buttons.iter().zip([false, true]) {
            // Not `disabled`: that would drop the keyboard's focus at the last entry.
            button.set("aria-disabled", self.neighbour(turn, is_forwards).is_none());
        }
    }
}
