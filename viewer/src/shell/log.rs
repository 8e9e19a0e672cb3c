use fuelpit_core::Seat;
use fuelpit_core::replay::{Journal, Note};
use fuelpit_core::text::{grouped, inert};
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

use super::dom::Node;
use super::drawings::Drawings;
use super::remote::{Command, Remote};
use crate::painters::Programme;

/// One bot's journal, a turn at a time.
pub(super) struct Log {
    seat: Seat,
    previous: Node,
    next: Node,
    show_drawings: Node,
    caption: Node,
    text: Node,
    fault: Node,
}

impl Log {
    /// `None` if the replay holds no journal.
    pub(super) fn new(parent: &Node, programme: &Programme, remote: &Remote) -> Option<Self> {
        let seats: Vec<_> = programme.seats().filter(|&seat| journal(programme, seat).is_some()).collect();
        let has_notes = |seat: &&Seat| journal(programme, **seat).is_some_and(|journal| !journal.notes.is_empty());
        let has_faults = |seat: &&Seat| !programme.result.seats[seat.index()].faults.is_empty();
        let seat = *seats.iter().find(has_faults).or(seats.iter().find(has_notes)).or(seats.first())?;

        let panel = parent.add_panel("log", "Log").set("aria-label", "Log");
        let tools = panel.add("div", "tools");
        let chooser = tools.add("select", "chooser").set("aria-label", "Whose log");
        for &choice in &seats {
            let option =
                chooser.add("option", "option").text(format_args!("Seat {choice}: {}", programme.name(choice)));
            option.toggle("selected", choice == seat);
        }
        let select = chooser.cast::<HtmlSelectElement>().clone();
        remote.on(chooser.element(), "change", move |_: &Event| {
            seats.get(usize::try_from(select.selected_index()).ok()?).copied().map(Command::ShowLog)
        });

        let add_button = |text, label, command| {
            let button = tools.add_button("tool").text(text).set("aria-label", label).set("title", label);
            remote.on_click(&button, command);
            button
        };
        let previous = add_button("‹ Previous", "Previous log", Command::PreviousLog);
        let next = add_button("Next ›", "Next log", Command::NextLog);
        let label = tools.add("label", "switch");
        let show_drawings = label.add("input", "checkbox").set("type", "checkbox").set("checked", "");
        label.add("span", "label").text("Drawings");
        remote.on(show_drawings.element(), "change", |_: &Event| Some(Command::Redraw));

        let caption = panel.add("p", "caption");
        let page = panel.add("div", "page").set("tabindex", 0);
        let (text, fault) = (page.add("pre", "log-text"), page.add("pre", "fault-cause"));
        Some(Self { seat, previous, next, show_drawings, caption, text, fault })
    }

    pub(super) fn choose(&mut self, seat: Seat) {
        self.seat = seat;
    }

    /// The nearest turns before and after `turn` that have something to read.
    pub(super) fn neighbours(&self, programme: &Programme, turn: u32) -> (Option<u32>, Option<u32>) {
        let notes = journal(programme, self.seat).map_or(&[][..], |journal| &journal.notes);
        neighbours(notes, turn, programme.verdict.turns)
    }

    pub(super) fn drawings<'a>(&self, programme: &'a Programme, turn: u32) -> Option<Drawings<'a>> {
        let shapes = &journal(programme, self.seat)?.note(turn)?.shapes;
        self.show_drawings.cast::<HtmlInputElement>().checked().then_some(Drawings { seat: self.seat, shapes })
    }

    pub(super) fn show(&self, programme: &Programme, turn: u32) {
        let Some(journal) = journal(programme, self.seat) else { return };
        let when = if turn == 0 { "Start-up".to_owned() } else { format!("Turn {turn}") };
        match journal.fuel_in(turn) {
            Some(fuel) => self.caption.text(format_args!("{when} used {} compute fuel", grouped(fuel))),
            None => self.caption.text(when),
        };
        let note = journal.note(turn);
        self.text.text(note.map(|note| inert(&note.log)).unwrap_or_default());
        let faults = &programme.result.seats[self.seat.index()].faults;
        self.fault.text(match faults.iter().find(|fault| fault.turn == turn) {
            Some(fault) => format!("The bot {}", fault.message),
            None => note.map(|note| inert(&note.fault)).unwrap_or_default(),
        });
        // Not `disabled`: that would drop the keyboard's focus at the last entry.
        let (previous, next) = self.neighbours(programme, turn);
        self.previous.set("aria-disabled", previous.is_none());
        self.next.set("aria-disabled", next.is_none());
    }
}

fn journal(programme: &Programme, seat: Seat) -> Option<&Journal> {
    programme.replay.journals[seat.index()].as_ref()
}

fn neighbours(notes: &[Note], turn: u32, last: u32) -> (Option<u32>, Option<u32>) {
    let written = notes.iter().filter(|note| !(note.log.is_empty() && note.fault.is_empty())).map(|note| note.turn);
    (written.clone().rfind(|&at| at < turn), written.take_while(|&at| at <= last).find(|&at| at > turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jumps_skip_turns_with_nothing_to_read_and_unverified_ones() {
        let note = |(turn, log): (u32, &str)| Note { turn, log: log.into(), ..Note::default() };
        let notes = [(0, "hello"), (3, ""), (5, "here"), (7, ""), (9, "bye")].map(note);
        assert_eq!(neighbours(&notes, 5, 100), (Some(0), Some(9)));
        assert_eq!(neighbours(&notes, 0, 4), (None, None));
    }
}
