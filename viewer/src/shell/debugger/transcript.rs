//! What the arena and a bot said to each other. Messages are not recorded: they are made again from the state, by the
//! code that made them for the referee. Each sheet says how what it shows relates to the bytes that were sent.

use fuelpit_core::Seat;
use fuelpit_core::text::grouped;

use super::sheet::{Content, Sheet};
use crate::painters::{Board, Programme};
use crate::playback::{Ledger, Letter};
use crate::shell::dom::Node;
use crate::shell::remote::Remote;

const TITLES: [&str; 5] = ["Message received", "Reply as sent", "Action played", "Briefing", "Last message"];

pub(super) struct Transcript {
    /// By title.
    sheets: [Sheet; TITLES.len()],
}

impl Transcript {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let sheets = std::array::from_fn(|index| Sheet::new(parent, TITLES[index], index, remote));
        sheets[..3].iter().for_each(Sheet::unfold);
        Self { sheets }
    }

    pub(super) fn text(&self, sheet: usize) -> &str {
        self.sheets[sheet].text()
    }

    pub(super) fn show(&mut self, programme: &Programme, board: &dyn Board, seat: Seat, ledger: &Ledger, turn: u32) {
        let [message, reply, action, briefing, end] = &mut self.sheets;
        let journal = super::journal(programme, seat);
        let form =
            if journal.packed { "Sent as postcard; this is the same value in JSON." } else { "Exactly as sent." };
        let letter = |letter, preface: &str| {
            let documents = board.documents(programme, seat, letter, journal.packed);
            let form = if documents.is_empty() { "This game's JSON protocol sends nothing here." } else { form };
            Content::Json(format!("{preface}{form}"), documents)
        };

        let played = board.action(seat);
        let was_asked = ledger.entry(turn).is_some();
        let is_faulted = programme.result.seats[seat.index()].faults.iter().any(|fault| fault.turn == turn);
        message.show(played.is_some().then_some((seat, turn)), &|| match was_asked {
            true => letter(Letter::Turn, "The board shows what followed. "),
            false if journal.briefings.is_empty() => Content::words("None: no bot of the arena's played this seat."),
            false if is_faulted => Content::words("None: the bot faulted before it was sent this turn's message."),
            false => Content::words("None: the bot had been retired."),
        });

        let sent = journal.note(turn).map(|note| note.reply.as_str()).filter(|text| !text.is_empty());
        reply.show(sent.map(|_| (seat, turn)), &|| {
            let why = match (is_faulted, journal.packed) {
                (true, true) => "These bytes, in hexadecimal, are not an action.",
                (true, false) => "This is not an action.",
                (false, _) => "Part of this was ignored; the log says which.",
            };
            Content::Text(why.into(), sent.unwrap_or_default().into())
        });

        action.show(played.is_some().then_some((seat, turn)), &|| {
            let (json, is_default) = played.clone().unwrap_or_default();
            let origin = match (is_faulted, was_asked, is_default) {
                (true, ..) => "The default action, because of the fault.",
                (false, true, true) => "The default action: the bot replied with it, or did not reply.",
                (false, true, false) => "The bot's reply, as the arena read it.",
                (false, false, _) => "As the replay records it.",
            };
            Content::Json(origin.into(), vec![json])
        });

        let briefed = journal.briefings.iter().rfind(|briefed| briefed.turn <= turn).or(journal.briefings.first());
        let briefed = briefed.map(|briefed| briefed.turn).filter(|&turn| turn <= programme.checked);
        briefing.show(briefed.map(|turn| (seat, turn)), &|| {
            let turn = briefed.unwrap_or_default();
            letter(Letter::Briefing(turn), &format!("Came before turn {}. ", grouped(turn.into())))
        });

        let is_told = programme.is_verified() && turn == programme.last_turn() && programme.was_told_the_end(seat);
        end.show(is_told.then_some((seat, turn)), &|| letter(Letter::End, "Came after the game. "));
    }
}
