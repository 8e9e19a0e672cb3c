use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::{Compiler, Project, embedded, tool};
use crate::output;

pub(super) struct Cargo<'a>(pub(super) &'a Project);

/// The part that we need of a line of cargo's JSON.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

impl Compiler for Cargo<'_> {
    fn inputs(&self) -> Result<Option<String>> {
        Ok(None)
    }

    fn compile(&self) -> Result<Vec<u8>> {
        let Self(project) = self;
        let folder = &project.folder;
        let is_program = !folder.join("src/lib.rs").exists() && folder.join("src/main.rs").exists();
        let target = if is_program { "wasm32-wasip1" } else { "wasm32-unknown-unknown" };
        self.require_target(target)?;
        if project.game.is_some() && !folder.join("Cargo.lock").exists() {
            // These are the versions that the SDK was tested with. Cargo drops those that the bot does not use.
            fs::write(folder.join("Cargo.lock"), embedded("locks/Cargo.lock")).context("cannot write Cargo.lock")?;
        }

        let mut cargo = tool::command("cargo", folder);
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics", "--target", target]);
        // In a folder that it shared, cargo would take an older copy of the project for one that it had just built.
        cargo.args(["--target-dir", "target"]).args((!is_program).then_some("--lib")).stdout(Stdio::piped());
        let is_first = !project.module_path().exists();
        if !is_first || !std::io::stderr().is_terminal() {
            cargo.arg("--quiet");
        }
        let advice = format!("install Rust from https://rustup.rs, and then run `rustup target add {target}`");
        if is_first && tool::ask(tool::command("cargo", folder).arg("--version")).is_some() {
            output::tell(format_args!("building {}, which takes a minute or so the first time", folder.display()));
        }
        let (succeeded, messages) = tool::run(&mut cargo, &advice)?;
        if !succeeded {
            return Err(project.did_not_build());
        }

        let manifest = folder.join("Cargo.toml");
        let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        let own =
            artifacts.filter(|artifact| artifact.manifest_path.canonicalize().ok() == manifest.canonicalize().ok());
        let Some(module) = own.flat_map(|it| it.filenames).find(|file| file.extension().is_some_and(|it| it == "wasm"))
        else {
            bail!("{} builds no module; give it a [lib] section with crate-type = [\"cdylib\"]", manifest.display());
        };
        fs::read(&module).with_context(|| format!("cannot read {}", module.display()))
    }
}

impl Cargo<'_> {
    /// Without it, cargo would say so once for each crate.
    fn require_target(&self, target: &str) -> Result<()> {
        let mut rustc = tool::command(std::env::var_os("RUSTC").unwrap_or("rustc".into()), &self.0.folder);
        match tool::ask(rustc.args(["--print", "target-libdir", "--target", target])) {
            Some(libraries) if !Path::new(libraries.trim()).is_dir() => {
                bail!("your Rust cannot build WebAssembly yet; run `rustup target add {target}`")
            }
            _ => Ok(()),
        }
    }
}
