//! Runs compilers. They get no input, and what they print is never part of our result.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow};

pub(super) fn command(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null()).stdout(io::stderr()).stderr(Stdio::inherit());
    command
}

/// Whether it succeeded, and its stdout if that is piped. `advice` says what to install if there is no such program.
pub(super) fn run(command: &mut Command, advice: &str) -> Result<(bool, String)> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("{program} is not installed, or not on your PATH; {advice}"),
        _ => anyhow!("cannot start {program}: {error}"),
    })?;
    Ok((output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// Its stdout, if it exists and succeeds. Nothing is shown.
pub(super) fn ask(command: &mut Command) -> Option<String> {
    let (succeeded, stdout) = run(command.stdout(Stdio::piped()).stderr(Stdio::null()), "").ok()?;
    succeeded.then_some(stdout)
}
