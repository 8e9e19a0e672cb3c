//! Shows the making of the Python interpreter, and has it done in the background for a server.

use std::io::{IsTerminal, Read};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use fuelpit_python::{Progress, Python};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{output, setup};

pub(crate) const PREPARE_COMMAND: &str = "prepare-python-for-parent";

const HEADLINE: &str = "setting up Python, once for this machine";

/// A bar on a terminal, and a line for each step anywhere else.
pub(crate) fn with_progress() -> Python {
    let bar = std::sync::LazyLock::new(|| {
        let template = format!("{{spinner}} {HEADLINE} [{{bar:20}}] {{elapsed}} {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(100).with_style(style);
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    });
    let last = Mutex::new("");
    Python::new(move |Progress { doing, percent }| {
        if !std::io::stderr().is_terminal() {
            if std::mem::replace(&mut *last.lock().unwrap_or_else(PoisonError::into_inner), doing) != doing {
                output::tell(format_args!("{HEADLINE}: {percent}%, {doing}"));
            }
        } else if percent == 100 {
            bar.finish_and_clear();
        } else {
            bar.set_position(percent.into());
            bar.set_message(doing);
        }
    })
}

/// In a process of its own, since the compiler's memory would otherwise stay with the server.
pub(crate) fn prepare_in_child() {
    let prepare = || -> Result<_> {
        let mut command = Command::new(setup::this_program()?);
        let mut child = command.arg(PREPARE_COMMAND).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
        let _lifeline = child.stdin.take();
        Ok(child.wait()?)
    };
    // If this fails, the first Python bot tries again and reports why.
    drop(prepare());
}

/// The whole life of that process. Its stdin closes when its parent has gone.
pub(crate) fn prepare_for_parent() -> Result<()> {
    std::thread::spawn(|| {
        let _ = std::io::stdin().read(&mut [0]);
        std::process::exit(0)
    });
    Ok(setup::loader(Python::new(|_| {}))?.prepare_python()?)
}
