//! Collects what a bot sends during one call, and keeps no more of it than the limits allow.

use std::mem::take;

use crate::{BotFault, SourceMap, limits};

/// What one call may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub fuel: u64,
    pub log_bytes: usize,
    pub drawing_bytes: usize,
}

/// What came of one call.
#[derive(Debug)]
pub struct Report {
    pub result: Result<Reply, BotFault>,
    /// The whole allowance after a trap, which leaves wasmtime's count stale.
    pub fuel: u64,
    pub output: Output,
}

/// The bot's last reply in a call.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Reply {
    #[default]
    None,
    Bytes(Vec<u8>),
    TooLong {
        bytes: usize,
    },
}

/// What a bot left for its author in one call. It is kept after a fault too.
#[derive(Debug, Default)]
pub struct Output {
    /// Whole lines, as the bot sent them.
    pub log: Vec<u8>,
    pub log_was_cut: bool,
    pub drawings: Vec<Vec<u8>>,
    pub drawings_were_cut: bool,
    pub memory_was_refused: bool,
    /// The size of its memory afterwards, which never shrinks.
    pub memory_bytes: usize,
}

#[derive(Default)]
pub struct Outbox {
    /// `log_bytes` and `drawing_bytes` count down.
    room: Allowance,
    reply: Reply,
    pub(crate) failure: Option<String>,
    output: Output,
    /// The start of a program's unfinished line on stdout, and that line's whole length.
    line: (Vec<u8>, usize),
}

impl Outbox {
    pub fn new(room: Allowance) -> Self {
        Self { room, ..Self::default() }
    }

    pub fn has_reply(&self) -> bool {
        self.reply != Reply::None
    }

    pub(crate) fn reply(&mut self, bytes: &[u8]) {
        self.reply = match bytes.len() {
            ..=limits::REPLY_BYTES => Reply::Bytes(bytes.to_vec()),
            bytes => Reply::TooLong { bytes },
        };
    }

    /// Adds one line to the log.
    pub(crate) fn log(&mut self, bytes: &[u8]) {
        self.end_log_line();
        self.print(bytes.strip_suffix(b"\n").unwrap_or(bytes));
        self.print(b"\n");
    }

    /// Adds to the log as to a terminal.
    pub fn print(&mut self, bytes: &[u8]) {
        let (room, log) = (&mut self.room.log_bytes, &mut self.output.log);
        let kept = &bytes[..bytes.len().min(*room)];
        log.extend(kept);
        *room -= kept.len();
        if kept.len() < bytes.len() {
            self.output.log_was_cut = true;
            log.last_mut().into_iter().for_each(|last| *last = b'\n');
        }
    }

    pub(crate) fn draw(&mut self, bytes: &[u8]) {
        // An empty one takes room too, or there would be no end to them.
        match self.room.drawing_bytes.checked_sub(bytes.len().max(1)) {
            Some(room) => {
                self.room.drawing_bytes = room;
                self.output.drawings.push(bytes.to_vec());
            }
            None => self.output.drawings_were_cut = true,
        }
    }

    pub(crate) fn fail(&mut self, bytes: &[u8]) {
        let kept = &bytes[..bytes.len().min(limits::FAILURE_BYTES)];
        self.failure.get_or_insert_with(|| String::from_utf8_lossy(kept).into_owned());
    }

    /// Takes what a program writes to its stdout.
    pub fn write_lines(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let (text, is_last) = piece.strip_suffix(b"\n").map_or((piece, false), |text| (text, true));
            let (kept, length) = &mut self.line;
            kept.extend(&text[..text.len().min(limits::REPLY_BYTES - kept.len())]);
            *length += text.len();
            if is_last {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let (kept, length) = take(&mut self.line);
        let line = kept.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&kept).trim_ascii();
        if let Some(shapes) = line.strip_prefix(b"@draw ") {
            self.draw(shapes);
        } else if let Some(text) = line.strip_prefix(b"@fail ") {
            let lines = serde_json::from_slice::<String>(text);
            self.fail(lines.as_ref().map_or(text, String::as_bytes));
        } else if length > kept.len() {
            self.reply = Reply::TooLong { bytes: length };
        } else if !line.is_empty() {
            self.reply(line);
        }
    }

    fn end_log_line(&mut self) {
        if self.output.log.last().is_some_and(|&last| last != b'\n') {
            self.print(b"\n");
        }
    }

    pub(crate) fn reword(&mut self, map: &dyn SourceMap) {
        if let Some(log) = map.reword(&String::from_utf8_lossy(&self.output.log)) {
            self.output.log = log.into_bytes();
        }
        self.failure = self.failure.take().map(|failure| map.reword(&failure).unwrap_or(failure));
    }

    /// Ends the call. `fault` is what stopped the bot, if anything did.
    pub fn close(mut self, fault: Option<BotFault>, fuel: u64) -> Report {
        if self.line.1 > 0 {
            self.end_line();
        }
        self.end_log_line();
        let result = fault.or(self.failure.map(BotFault::Error)).map_or(Ok(self.reply), Err);
        Report { result, fuel, output: self.output }
    }
}
