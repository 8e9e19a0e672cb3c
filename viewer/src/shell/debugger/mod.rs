//! One bot's side of the match, a turn at a time. It opens only on seats whose journals the replay holds.

mod fuel;
mod json_text;
mod json_tree;
mod sheet;
mod trails;
mod transcript;

use fuelpit_core::Seat;
use fuelpit_core::replay::Journal;
use fuelpit_core::text::{grouped, inert};
use web_sys::{Event, HtmlInputElement, HtmlSelectElement};

use self::fuel::FuelPanel;
use self::trails::Trails;
use self::transcript::Transcript;
use super::dom::Node;
use super::drawings::Drawings;
use super::notice::Notice;
use super::remote::{Command, Remote};
use crate::painters::{Board, Programme};
use crate::playback::Ledger;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    /// Follows the chosen trail to its next turn.
    Jump { is_forwards: bool },
    /// Copies the transcript's sheet of this index.
    Copy(usize),
    /// Something was folded, unfolded or chosen.
    Refresh,
}

pub(super) struct Debugger {
    seat: Seat,
    ledger: Ledger,
    chooser: Node,
    show_drawings: Node,
    trails: Trails,
    caption: Node,
    /// Leads back to the bot's last move, in a turn that was not its own.
    last_move: Node,
    fault: Node,
    refusals: Node,
    log: Node,
    transcript: Transcript,
    fuel: FuelPanel,
    notice: Notice,
}

impl Debugger {
    pub(super) fn add_panel(parent: &Node) -> Node {
        parent.flag("viewer-debugging", true);
        parent.add_panel("debugger", "Debugger").set("aria-label", "Debugger")
    }

    /// `None` if the replay holds no journal.
    pub(super) fn new(panel: &Node, programme: &Programme, remote: &Remote) -> Option<Self> {
        let seats: Vec<_> = programme.seats().filter(|&seat| programme.journal(seat).is_some()).collect();
        let has_notes = |seat: &&Seat| !journal(programme, **seat).notes.is_empty();
        let has_faults = |seat: &&Seat| !programme.result.seats[seat.index()].faults.is_empty();
        let seat = *seats.iter().find(has_faults).or(seats.iter().find(has_notes)).or(seats.first())?;

        let tools = panel.add("div", "tools");
        let chooser = add_chooser(&tools, &seats, programme, remote);
        let label = tools.add("label", "switch");
        let show_drawings = label.add("input", "checkbox").set("type", "checkbox").set("checked", "");
        label.add("span", "label").text("Drawings");
        remote.on(show_drawings.element(), "change", |_: &Event| Some(Command::Redraw));
        let trails = Trails::new(panel, remote);

        let page = panel.add("div", "page");
        let caption = page.add("p", "turn");
        let last_move = page.add_button("link");
        remote.seek_on_click(&last_move);
        let fault = page.add("pre", "fault-cause");
        let refusals = page.add("ul", "refusals").set("aria-label", "Refused");
        let fold = page.add("details", "sheet").set("open", "");
        fold.add("summary", "sheet-title").text("Log");
        let log = fold.add("pre", "log-text");
        let transcript = Transcript::new(&page, remote);
        remote.on(page.element(), "toggle", |_: &Event| Some(Command::Debugger(Request::Refresh)));

        let (fuel, notice, ledger) = (FuelPanel::new(panel, remote), Notice::new(panel), Ledger::default());
        let mut debugger = Self {
            seat,
            ledger,
            chooser,
            show_drawings,
            trails,
            caption,
            last_move,
            fault,
            refusals,
            log,
            transcript,
            fuel,
            notice,
        };
        debugger.choose(seat, programme);
        Some(debugger)
    }

    /// The replay must hold the seat's journal.
    pub(super) fn choose(&mut self, seat: Seat, programme: &Programme) {
        self.seat = seat;
        self.ledger = Ledger::new(journal(programme, seat), programme.budget);
        self.chooser.cast::<HtmlSelectElement>().set_value(&seat.to_string());
        self.survey(programme);
    }

    /// Sums up the seat's match, as far as that has been checked.
    pub(super) fn survey(&mut self, programme: &Programme) {
        self.trails.fill(programme, self.seat, journal(programme, self.seat), &self.ledger);
        self.fuel.plot(programme, self.seat, &self.ledger);
    }

    /// Returns the turn to go to, if any.
    pub(super) fn obey(&mut self, request: Request, turn: u32) -> Option<u32> {
        match request {
            Request::Jump { is_forwards } => return self.trails.neighbour(turn, is_forwards),
            Request::Copy(sheet) => self.notice.say(match self.notice.copy(self.transcript.text(sheet)) {
                true => "Copied",
                false => "This browser refused to copy",
            }),
            Request::Refresh => {}
        }
        None
    }

    pub(super) fn drawings<'a>(&self, programme: &'a Programme, turn: u32) -> Option<Drawings<'a>> {
        let shapes = &journal(programme, self.seat).note(turn)?.shapes;
        self.show_drawings.cast::<HtmlInputElement>().checked().then_some(Drawings { seat: self.seat, shapes })
    }

    pub(super) fn show(&mut self, programme: &Programme, board: &dyn Board, turn: u32) {
        let (seat, journal) = (self.seat, journal(programme, self.seat));
        self.caption.text(self.caption_of(programme, board, turn));

        let earlier = self.ledger.latest(turn).map(|entry| entry.turn).filter(|&at| at < turn);
        self.last_move.toggle("hidden", earlier.is_none());
        if let Some(at) = earlier {
            self.last_move.set("value", at).text(format_args!("Go to its last move, in turn {}", grouped(at.into())));
        }

        let note = journal.note(turn);
        let faults = &programme.result.seats[seat.index()].faults;
        self.fault.text(match faults.binary_search_by_key(&turn, |fault| fault.turn) {
            Ok(index) => format!("The bot {}", faults[index].message),
            Err(_) => note.map(|note| inert(&note.fault)).unwrap_or_default(),
        });

        let mut log = note.map(|note| note.log.clone()).unwrap_or_default();
        self.refusals.clear();
        for reason in board.refusals(seat) {
            self.refusals.add("li", "refusal").text(format_args!("Refused: {}", inert(reason)));
            log = log.replacen(&format!("[arena] skipped: {reason}\n"), "", 1);
        }
        self.log.text(inert(&log));

        self.transcript.show(programme, board, seat, &self.ledger, turn);
        self.trails.show(turn);
        self.fuel.show(&self.ledger, turn);
    }

    fn caption_of(&self, programme: &Programme, board: &dyn Board, turn: u32) -> String {
        let when = if turn == 0 { "Start-up".to_owned() } else { format!("Turn {}", grouped(turn.into())) };
        let journal = journal(programme, self.seat);
        let spending = match turn {
            0 => journal.fuel_in(0).map(|used| (used, programme.budget.start)),
            _ => self.ledger.entry(turn).map(|entry| (entry.used, entry.allowed)),
        };
        match spending {
            Some((used, allowed)) if programme.is_metered(self.seat) => {
                format!("{when} used {} fuel of the {} allowed", grouped(used), grouped(allowed))
            }
            None if turn > 0 && board.action(self.seat).is_none() => format!("{when} was not this seat's move"),
            _ => when,
        }
    }
}

fn add_chooser(parent: &Node, seats: &[Seat], programme: &Programme, remote: &Remote) -> Node {
    let chooser = parent.add("select", "chooser").set("aria-label", "Seat to debug");
    for &seat in seats {
        chooser.add("option", "option").set("value", seat).text(format_args!("Seat {seat}: {}", programme.name(seat)));
    }
    let (select, seats) = (chooser.cast::<HtmlSelectElement>().clone(), seats.to_vec());
    remote.on(chooser.element(), "change", move |_: &Event| {
        seats.get(usize::try_from(select.selected_index()).ok()?).copied().map(Command::Debug)
    });
    chooser
}

fn journal(programme: &Programme, seat: Seat) -> &Journal {
    programme.journal(seat).expect("the debugger opens only on a seat with a journal")
}
