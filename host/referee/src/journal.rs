//! Writes one seat's journal, within limits that keep any bot from bloating a replay.

use std::fmt::Display;

use fuelpit_core::replay::{Briefed, Journal, Note};
use fuelpit_core::text::{grouped, inert, quoted};
use fuelpit_core::{Encoding, Game, Shape};
use fuelpit_sandbox::{Allowance, Output, limits};

use crate::stray_keys::StrayKeys;

const KIB: usize = 1 << 10;

/// The bytes that one kind of content may take in a turn and in a match.
struct Room {
    per_turn: usize,
    per_match: usize,
    used: usize,
    /// Whether the author has been told that the match's limit is reached.
    is_closed: bool,
}

impl Room {
    const fn new(per_turn: usize, per_match: usize) -> Self {
        Self { per_turn, per_match, used: 0, is_closed: false }
    }

    fn left(&self) -> usize {
        if self.is_closed { 0 } else { self.per_turn.min(self.per_match.saturating_sub(self.used)) }
    }

    /// As much of a reply as fits, as text.
    fn take_reply(&mut self, reply: &[u8], is_packed: bool) -> Option<String> {
        let kept = &reply[..reply.len().min(if is_packed { self.left() / 3 } else { self.left() })];
        let mut text = match is_packed {
            _ if kept.is_empty() => return None,
            true => kept.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "),
            false => inert(&String::from_utf8_lossy(kept)),
        };
        if kept.len() < reply.len() {
            text += &format!("\n[arena] cut off: the reply had {} bytes", grouped(reply.len() as u64));
        }
        self.used += text.len();
        Some(text)
    }

    /// Says which limit cut `what` short, unless the author knows. `had` is what was left as the turn began.
    fn explain_cut(&mut self, what: &str, had: usize) -> Option<String> {
        if had == self.per_turn {
            return Some(format!("{what} cut off: the limit is {} KiB a turn", self.per_turn / KIB));
        }
        let is_news = !std::mem::replace(&mut self.is_closed, true);
        is_news.then(|| format!("{what} cut off for the rest of the match: the limit is {} KiB", self.per_match / KIB))
    }
}

/// Each kind has its own room, so that a flood of one cannot crowd out the reason for a fault.
pub(crate) struct JournalWriter {
    journal: Journal,
    log: Room,
    drawings: Room,
    remarks: Room,
    faults: Room,
    bad_replies: Room,
    odd_replies: Room,
    stray_keys: StrayKeys,
}

impl JournalWriter {
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self {
            journal: Journal { packed: encoding == Encoding::Packed, ..Journal::default() },
            log: Room::new(16 * KIB, 1024 * KIB),
            drawings: Room::new(32 * KIB, 2048 * KIB),
            remarks: Room::new(KIB, 512 * KIB),
            faults: Room::new(16 * KIB, 256 * KIB),
            bad_replies: Room::new(4 * KIB, 64 * KIB),
            odd_replies: Room::new(4 * KIB, 16 * KIB),
            stray_keys: StrayKeys::default(),
        }
    }

    pub(crate) fn allowance(&self, fuel: u64) -> Allowance {
        Allowance { fuel, log_bytes: self.log.left(), drawing_bytes: self.drawings.left() }
    }

    pub(crate) fn bill(&mut self, turn: u32, fuel: u64) {
        match self.journal.fuel.last_mut() {
            Some((last, total)) if *last == turn => *total += fuel,
            _ => self.journal.fuel.push((turn, fuel)),
        }
    }

    pub(crate) fn briefed(&mut self, briefing: Briefed) {
        self.journal.briefings.push(briefing);
    }

    /// Keeps a reply that is not an action.
    pub(crate) fn bad_reply(&mut self, turn: u32, reply: &[u8]) {
        if let Some(text) = self.bad_replies.take_reply(reply, self.journal.packed) {
            self.note(turn).reply = text;
        }
    }

    /// Keeps a reply that is an action only if the game ignored part of it.
    pub(crate) fn good_reply<G: Game>(&mut self, turn: u32, reply: &[u8]) {
        if !self.journal.packed
            && self.odd_replies.left() > 0
            && let Some(key) = self.stray_keys.first_in::<G>(reply)
            && let Some(text) = self.odd_replies.take_reply(reply, false)
        {
            self.note(turn).reply = text;
            self.remark(turn, format_args!("ignored the unknown key {} in the reply", quoted(&key)));
        }
    }

    /// Keeps what a call left for its author.
    pub(crate) fn keep(&mut self, turn: u32, output: &Output) {
        let had = self.allowance(0);
        if !output.log.is_empty() {
            let text = tidy(&String::from_utf8_lossy(&output.log));
            self.log.used += text.len();
            self.note(turn).log.push_str(&text);
        }
        for drawing in &output.drawings {
            // As in the sandbox, an empty one takes room too.
            self.drawings.used += drawing.len().max(1);
            match Shape::list_from_json(drawing) {
                Ok(shapes) => self.note(turn).shapes.extend(shapes),
                Err(error) => self.remark(turn, format_args!("skipped a drawing: {error}")),
            }
        }

        let cuts = [
            output.log_was_cut.then(|| self.log.explain_cut("log", had.log_bytes)),
            output.drawings_were_cut.then(|| self.drawings.explain_cut("drawings", had.drawing_bytes)),
        ];
        for cut in cuts.into_iter().flatten().flatten() {
            self.write_remark(turn, &cut);
        }
        if output.memory_was_refused {
            self.remark(turn, format_args!("refused more memory: the limit is {} MiB", limits::MEMORY_BYTES >> 20));
        }
    }

    /// Keeps shapes that came in a reply, as if the bot had passed them to `draw`.
    pub(crate) fn draw(&mut self, turn: u32, shapes: Vec<Shape>) {
        if shapes.is_empty() {
            return;
        }
        let (bytes, had) = (serde_json::to_vec(&shapes).expect("shapes are plain data").len(), self.drawings.left());
        if bytes <= had {
            self.drawings.used += bytes;
            self.note(turn).shapes.extend(shapes);
        } else if let Some(cut) = self.drawings.explain_cut("drawings", had) {
            self.write_remark(turn, &cut);
        }
    }

    /// Adds a line of the arena's own to the log.
    pub(crate) fn remark(&mut self, turn: u32, remark: impl Display) {
        match self.remarks.left() {
            0 => {
                if let Some(cut) = self.remarks.explain_cut("the arena's remarks", 0) {
                    self.write_remark(turn, &cut);
                }
            }
            left => {
                let remark = tidy(&remark.to_string());
                self.write_remark(turn, &remark[..remark.floor_char_boundary(left)]);
            }
        }
    }

    pub(crate) fn fault(&mut self, turn: u32, details: &str) {
        let details = tidy(details.trim_end());
        let kept = &details[..details.floor_char_boundary(self.faults.left())];
        if !kept.is_empty() {
            self.faults.used += kept.len();
            kept.clone_into(&mut self.note(turn).fault);
        }
    }

    pub(crate) fn finish(self) -> Journal {
        self.journal
    }

    fn write_remark(&mut self, turn: u32, remark: &str) {
        let line = format!("[arena] {remark}\n");
        self.remarks.used += line.len();
        self.note(turn).log.push_str(&line);
    }

    fn note(&mut self, turn: u32) -> &mut Note {
        let notes = &mut self.journal.notes;
        let note = notes.pop_if(|last| last.turn == turn).unwrap_or(Note { turn, ..Note::default() });
        notes.push_mut(note)
    }
}

fn tidy(text: &str) -> String {
    inert(&text.replace("\r\n", "\n"))
}
