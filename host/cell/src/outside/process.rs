//! The parent's end of one cell's pipes.

use std::io::{self, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Builder;

use crate::inside::Setup;
use crate::wire::{self, FromCell, ToCell};

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it kills the process. Threads do the reading and writing, so that a frozen one cannot block its owner.
pub(super) struct Cell {
    child: Child,
    outbox: Sender<(ToCell, Vec<u8>)>,
    /// It closes when the cell dies, or sends what is not a frame.
    pub(super) inbox: Receiver<(FromCell, Vec<u8>)>,
    pub(super) lifetime_cpu_millis: u64,
}

impl Cell {
    pub(super) fn start(command: &mut Command, setup: Setup) -> io::Result<Self> {
        // Ctrl-C reaches a terminal's whole group, and running matches should outlast it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        let mut child = fuelpit_sandbox::spawn_bare(command)?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let ((outbox, unsent), (received, inbox)) = (mpsc::channel(), mpsc::sync_channel(1));
        let cell = Self { child, outbox, inbox, lifetime_cpu_millis: 0 };

        Builder::new().name("to cell".to_owned()).spawn(move || {
            wire::write(&mut stdin, &setup, &[])?;
            unsent.iter().try_for_each(|(head, body)| wire::write(&mut stdin, &head, &body))
        })?;
        Builder::new().name("from cell".to_owned()).spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while wire::read(&mut stdout).is_ok_and(|frame| received.send(frame).is_ok()) {}
        })?;
        Ok(cell)
    }

    /// If the cell has gone, that shows in the inbox.
    pub(super) fn send(&self, head: ToCell, body: Vec<u8>) {
        drop(self.outbox.send((head, body)));
    }

    pub(super) fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Ends it, and says how it ended.
    pub(super) fn epitaph(&mut self) -> String {
        drop(self.child.kill());
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        self.epitaph();
    }
}
