//! Bundles `www/editor` with CodeMirror from npm. It works in a copy, since the checkout may be read-only.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// Without the test tools, and with little patience for a network that is down.
const INSTALL: [&str; 8] = [
    "ci",
    "--omit=dev",
    "--ignore-scripts",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--fetch-retries=0",
    "--fetch-timeout=60000",
];
/// Written last, so a run that was cut off leaves none.
const SCRIPT: &str = "codemirror.js";
const NOTICES: &str = "notices.txt";

pub(crate) struct Bundle {
    pub(crate) script: PathBuf,
    /// The licences of the packages in it.
    pub(crate) notices: PathBuf,
}

/// Makes the bundle in `workshop`, unless the one there came from the same sources, and copies it to `out`.
pub(crate) fn bundle(www: &Path, workshop: &Path, out: &Path) -> Result<Bundle> {
    let mut sources = vec![PathBuf::from("package.json"), PathBuf::from("package-lock.json")];
    for entry in fs::read_dir(www.join("editor"))? {
        sources.push(Path::new("editor").join(entry?.file_name()));
    }

    // A debug and a release build may get here at once.
    fs::create_dir_all(workshop)?;
    let lock = File::create(workshop.with_extension("lock"))?;
    lock.lock()?;
    let is_same = |source: &PathBuf| fs::read(www.join(source)).ok() == fs::read(workshop.join(source)).ok();
    if !(workshop.join(SCRIPT).is_file() && sources.iter().all(is_same)) {
        fs::remove_dir_all(workshop)?;
        fs::create_dir_all(workshop.join("editor"))?;
        sources.iter().try_for_each(|source| copy(&www.join(source), &workshop.join(source)))?;
        run(Command::new(NPM).args(INSTALL).current_dir(workshop))?;
        run(Command::new("node").args(["editor/bundle.js", "."]).current_dir(workshop))?;
    }

    let keep = |name| copy(&workshop.join(name), &out.join(name)).map(|()| out.join(name));
    Ok(Bundle { script: keep(SCRIPT)?, notices: keep(NOTICES)? })
}

/// Unlike `fs::copy`, it does not make a read-only copy of a read-only file.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::write(to, fs::read(from)?)
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("{program}, which comes with Node.js, could not be run"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed: {}", errors.lines().take(8).collect::<Vec<_>>().join(" "));
    Ok(())
}
