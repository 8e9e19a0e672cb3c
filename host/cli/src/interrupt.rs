//! Ctrl-C, for the commands that have something to finish first.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// What a shell reports for a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// From now on, it takes a second Ctrl-C to end the process at once.
pub(crate) fn listen() -> Result<()> {
    let note = || {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    };
    ctrlc::set_handler(note).context("cannot listen for Ctrl-C")
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
