//! Builds the viewer and the house bots for wasm32.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cargo;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
pub(crate) const VIEWER: &str = "fuelpit-viewer";
const PROFILE: &str = "wasm";

/// The crate in `bots/GAME/NAME`.
pub(crate) struct Bot {
    pub(crate) game: String,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) package: String,
}

impl Bot {
    /// Copies its module from the folder that `build` returned, which other builds write to, and returns the copy.
    pub(crate) fn keep(&self, built: &Path, out: &Path) -> Result<PathBuf> {
        let copy = out.join(format!("{}.wasm", self.package));
        fs::copy(built.join(format!("{}.wasm", self.package.replace('-', "_"))), &copy)?;
        Ok(copy)
    }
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
    if !Path::new(&cargo::ask_rustc(&["--print", "target-libdir", "--target", TARGET])?).is_dir() {
        bail!("fuelpit needs Rust's {TARGET} target: run `rustup target add {TARGET}`, or build with scripts/cargo");
    }

    let rustflags = path_remapping()?.join("\x1f");
    let compile = |what: &str, flags: Vec<&str>| {
        let mut build = cargo::command(root);
        build.env("CARGO_ENCODED_RUSTFLAGS", &rustflags);
        build.args(["build", "--locked", "--profile", PROFILE, "--target", TARGET, "--target-dir"]).arg(target_dir);
        ensure!(build.args(flags).status()?.success(), "{what} did not build for {TARGET}; see cargo's errors below");
        Ok(())
    };
    compile("a house bot", bots.iter().flat_map(|bot| ["--package", &bot.package]).collect())?;
    // Bots need the engine fast, and the viewer needs it small. Cargo keeps both builds side by side.
    let sizes = [
        "opt-level='z'",
        // Its own loops over pixels are too slow without the inlining that `s` allows.
        "package.fuelpit-viewer.opt-level='s'",
        // The first frame waits for the replay to be unpacked.
        "package.miniz_oxide.opt-level=3",
    ];
    let sizes = sizes.map(|setting| format!("--config=profile.{PROFILE}.{setting}"));
    compile("the viewer", sizes.iter().map(String::as_str).chain(["--package", VIEWER]).collect())?;
    Ok(target_dir.join(TARGET).join(PROFILE))
}

/// Writes the viewer's module and its JavaScript into a folder.
pub(crate) fn bind_viewer(built: &Path, folder: &Path) -> Result<()> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(built.join("fuelpit_viewer.wasm"))
        .out_name("viewer")
        .web(true)?
        .remove_name_section(true)
        .generate(folder)
}

/// Panic messages name source files. With no folder of this machine in them, a bot has one hash wherever it is built.
fn path_remapping() -> Result<Vec<String>> {
    let mut prefixes: Vec<_> = cargo::registries().into_iter().map(|folder| (folder, "crates".to_owned())).collect();
    // Where the standard library's source is installed, rustc names that copy in place of its usual `/rustc/COMMIT`.
    let version = cargo::ask_rustc(&["-vV"])?;
    if let Some(commit) = version.lines().find_map(|line| line.strip_prefix("commit-hash: ")) {
        let sysroot = PathBuf::from(cargo::ask_rustc(&["--print", "sysroot"])?);
        prefixes.push((sysroot.join("lib/rustlib/src/rust"), format!("/rustc/{commit}")));
    }
    Ok(prefixes.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect())
}
