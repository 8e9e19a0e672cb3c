//! A bot that is a process on this machine, with a line for each message on its stdin and each reply on its stdout.
//!
//! It is trusted: nothing confines it, and nothing meters it. Only the command line makes one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use fuelpit_sandbox::{Allowance, BotFault, HostFault, Outbox, Report, limits};
use tempfile::NamedTempFile;

/// How long a process may be silent before the user is told whom the match is waiting for.
const SILENCE: Duration = Duration::from_secs(5);
/// How long it may take over the last message, and then to exit.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct LocalCommand {
    pub program: String,
    pub arguments: Vec<String>,
    /// After this long without a reply it counts as out of fuel. A bot in a debugger needs `None`.
    pub timeout: Option<Duration>,
    /// Called once for each process that keeps the match waiting.
    pub on_silence: fn(&Self),
}

pub(crate) struct Process<'a> {
    command: &'a LocalCommand,
    child: Child,
    /// Threads do the reading and the writing, so that a process which does neither cannot block us.
    messages: Option<Sender<Vec<u8>>>,
    lines: Receiver<Vec<u8>>,
    /// A file, unlike a pipe, holds all of a turn's log by the time that its reply has come.
    log: File,
    _log_file: NamedTempFile,
    has_been_silent: bool,
}

impl<'a> Process<'a> {
    pub(crate) fn start(command: &'a LocalCommand, environment: &[(&str, String)]) -> Result<Self, HostFault> {
        let log_file = NamedTempFile::new()?;
        let mut child = Command::new(&command.program)
            .args(&command.arguments)
            .envs(environment.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log_file.reopen()?)
            .spawn()
            .map_err(|error| HostFault::Command(command.program.clone(), error))?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");

        let (messages, unsent) = mpsc::channel::<Vec<u8>>();
        std::thread::spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(&line)));
        let (received, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut next = || {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(limits::REPLY_BYTES as u64).read_until(b'\n', &mut line);
                length.is_ok_and(|length| length > 0).then_some(line)
            };
            while next().is_some_and(|line| received.send(line).is_ok()) {}
        });
        let log = log_file.reopen()?;
        Ok(Self { command, child, messages: Some(messages), lines, log, _log_file: log_file, has_been_silent: false })
    }

    /// After the last message, stdin is closed.
    pub(crate) fn call(&mut self, message: &[u8], allowance: Allowance, is_last: bool) -> io::Result<Report> {
        // If it has gone, that shows as the end of its output.
        let _ = self.messages.as_ref().map(|messages| messages.send([message, b"\n"].concat()));
        self.messages.take_if(|_| is_last);

        let mut outbox = Outbox::new(allowance);
        let fault = self.await_reply(&mut outbox, if is_last { Some(FAREWELL) } else { self.command.timeout });
        let mut log = Vec::new();
        self.log.read_to_end(&mut log)?;
        outbox.print(&log);
        Ok(outbox.close(fault, 0))
    }

    fn await_reply(&mut self, outbox: &mut Outbox, timeout: Option<Duration>) -> Option<BotFault> {
        let start = Instant::now();
        while !outbox.has_reply() {
            let left = timeout.map_or(SILENCE, |timeout| timeout.saturating_sub(start.elapsed()));
            if left.is_zero() {
                return Some(BotFault::TimedOut);
            }
            match self.lines.recv_timeout(left.min(SILENCE)) {
                Ok(line) => outbox.write_lines(&line),
                Err(RecvTimeoutError::Disconnected) => return Some(BotFault::Exit(self.await_exit())),
                Err(RecvTimeoutError::Timeout) => {
                    if left >= SILENCE && !std::mem::replace(&mut self.has_been_silent, true) {
                        (self.command.on_silence)(self.command);
                    }
                }
            }
        }
        None
    }

    /// Returns the exit code, if it exits by itself and soon.
    fn await_exit(&mut self) -> Option<i32> {
        let start = Instant::now();
        while start.elapsed() < FAREWELL {
            match self.child.try_wait().ok()? {
                Some(status) => return status.code(),
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        None
    }
}

impl Drop for Process<'_> {
    /// It gets a moment to finish, as when it saves what it has learnt.
    fn drop(&mut self) {
        self.messages = None;
        self.await_exit();
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
