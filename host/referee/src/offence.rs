//! Puts faults into words.

use fuelpit_core::text::grouped;
use fuelpit_core::{BadReply, FaultKind};
use fuelpit_sandbox::{BotFault, Trap, limits};

pub(crate) struct Offence {
    pub(crate) kind: FaultKind,
    /// Follows the bot's name to make a sentence. It is public, so it holds none of the bot's own text.
    pub(crate) cause: String,
    /// For the bot's owner.
    pub(crate) details: String,
}

impl Offence {
    /// `allowed` is the fuel that the turn or the start-up had in all.
    pub(crate) fn in_sandbox(fault: BotFault, allowed: u64, memory_was_refused: bool) -> Self {
        let (kind, mut cause, details) = match fault {
            BotFault::OutOfFuel { backtrace } => (
                FaultKind::OutOfFuel,
                format!("ran out of fuel: it used all {} that it had", grouped(allowed)),
                backtrace,
            ),
            BotFault::Trap(Trap { cause, last_words, backtrace }) => {
                let last_words = last_words.map(|words| words + "\n").unwrap_or_default();
                (FaultKind::Trap, format!("trapped: {cause}"), last_words + &backtrace)
            }
            BotFault::Exit(code) => {
                let how = code.map(|code| format!(" with code {code}")).unwrap_or_default();
                (FaultKind::Exit, format!("exited{how} before the game was over"), String::new())
            }
            BotFault::TimedOut => (FaultKind::OutOfFuel, "did not answer in time".to_owned(), String::new()),
            BotFault::Error(text) => (FaultKind::Error, "reported an error".to_owned(), text),
        };
        if memory_was_refused {
            cause = format!("reached the memory limit of {} MiB, and then {cause}", limits::MEMORY_BYTES >> 20);
        }
        Self { kind, cause, details }
    }

    pub(crate) fn bad_reply(error: &BadReply) -> Self {
        Self {
            kind: FaultKind::BadReply,
            cause: "sent a reply that is not an action".to_owned(),
            details: error.to_string(),
        }
    }

    pub(crate) fn unanswered() -> Self {
        let cause =
            "read on without answering; it must write one line to stdout for each turn, and flush it".to_owned();
        Self { kind: FaultKind::BadReply, cause, details: String::new() }
    }

    pub(crate) fn reply_too_long(bytes: usize) -> Self {
        let [bytes, limit] = [bytes, limits::REPLY_BYTES].map(|count| grouped(count as u64));
        let cause = format!("sent a reply of {bytes} bytes, but the limit is {limit}");
        Self { kind: FaultKind::BadReply, cause, details: String::new() }
    }

    pub(crate) fn replay_is_full() -> Self {
        let cause = "sent more in this match than its share of a replay can hold".to_owned();
        Self { kind: FaultKind::BadReply, cause, details: String::new() }
    }

    pub(crate) fn in_start_up(self) -> Self {
        Self { cause: format!("{} (in start-up)", self.cause), ..self }
    }
}
