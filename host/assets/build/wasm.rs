//! Builds the viewer and the house bots for wasm32.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "wasm";

/// The crate in `bots/GAME/NAME`.
pub(crate) struct Bot {
    pub(crate) game: String,
    pub(crate) name: String,
    pub(crate) description: String,
    package: String,
}

impl Bot {
    /// Copies its module from the folder that `build` returned, which other builds write to, and returns the copy.
    pub(crate) fn keep(&self, built: &Path, out: &Path) -> Result<PathBuf> {
        let copy = out.join(format!("{}.wasm", self.package));
        fs::copy(built.join(format!("{}.wasm", self.package.replace('-', "_"))), &copy)?;
        Ok(copy)
    }
}

pub(crate) fn metadata(root: &Path) -> Result<serde_json::Value> {
    let output = cargo(root).args(["metadata", "--no-deps", "--format-version=1"]).output()?;
    ensure!(output.status.success(), "cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub(crate) fn find_bots(metadata: &serde_json::Value) -> Result<Vec<Bot>> {
    let bots_folder = Path::new(metadata["workspace_root"].as_str().context("no workspace root")?).join("bots");
    let bot = |package: &serde_json::Value| {
        let manifest = Path::new(package["manifest_path"].as_str()?).strip_prefix(&bots_folder).ok()?;
        let mut folders = manifest.iter().map(|folder| folder.to_string_lossy().into_owned());
        Some(Bot {
            game: folders.next()?,
            name: format!("@{}", folders.next()?),
            package: package["name"].as_str()?.to_owned(),
            description: package["description"].as_str()?.to_owned(),
        })
    };
    Ok(metadata["packages"].as_array().into_iter().flatten().filter_map(bot).collect())
}

/// Returns the folder that holds the modules.
pub(crate) fn build(root: &Path, target_dir: &Path, bots: &[Bot]) -> Result<PathBuf> {
    let libraries = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if !Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
        bail!("fuelpit needs Rust's {TARGET} target: run `rustup target add {TARGET}`, or build with scripts/cargo");
    }

    let compile = |what: &str, flags: Vec<&str>| {
        let mut build = cargo(root);
        build.args(["build", "--locked", "--profile", PROFILE, "--target", TARGET, "--target-dir"]).arg(target_dir);
        ensure!(build.args(flags).status()?.success(), "{what} did not build for {TARGET}; see cargo's errors below");
        Ok(())
    };
    compile("a house bot", bots.iter().flat_map(|bot| ["--package", &bot.package]).collect())?;
    // Bots need the engine fast, and the viewer needs it small. Cargo keeps both builds side by side.
    let for_size = format!("profile.{PROFILE}.opt-level='z'");
    // Its own loops over pixels are too slow without the inlining that `s` allows.
    let painters = format!("profile.{PROFILE}.package.fuelpit-viewer.opt-level='s'");
    compile("the viewer", vec!["--package", "fuelpit-viewer", "--config", &for_size, "--config", &painters])?;
    Ok(target_dir.join(TARGET).join(PROFILE))
}

/// Writes the viewer's module and its JavaScript into a folder.
pub(crate) fn bind_viewer(built: &Path, folder: &Path) -> Result<()> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(built.join("fuelpit_viewer.wasm"))
        .out_name("viewer")
        .web(true)?
        .remove_name_section(false)
        .generate(folder)
}

/// Without the outer build's flags and clippy wrapper, which are meant for the host.
fn cargo(root: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root);
    for variable in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"] {
        cargo.env_remove(variable);
    }
    cargo
}
