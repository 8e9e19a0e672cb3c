//! Runs cargo from within cargo's own build, and finds what it has downloaded.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

/// Without the outer build's flags and clippy wrapper, which are meant for the host.
pub(crate) fn command(root: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root);
    for variable in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"] {
        cargo.env_remove(variable);
    }
    cargo
}

pub(crate) fn metadata(root: &Path) -> Result<serde_json::Value> {
    Ok(serde_json::from_str(&stdout(command(root).args(["metadata", "--no-deps", "--format-version=1"]))?)?)
}

/// What the compiler of this build prints.
pub(crate) fn ask_rustc(arguments: &[&str]) -> Result<String> {
    stdout(Command::new(env::var("RUSTC")?).args(arguments))
}

pub(crate) fn stdout(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let program = command.get_program().display();
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// One folder for each registry or mirror, in which each crate is unpacked as `NAME-VERSION`.
pub(crate) fn registries() -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let entries = home.and_then(|home| fs::read_dir(home.join("registry").join("src")).ok());
    let mut folders: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.sort();
    folders
}
