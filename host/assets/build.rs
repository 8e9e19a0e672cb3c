//! Builds the viewer and the house bots for wasm32, and writes the tables that embed them beside the static files.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "wasm";

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={}", format!("{error:#}").replace('\n', " "));
    }
}

fn build() -> Result<()> {
    let manifest_dir = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = manifest_dir.ancestors().nth(2).context("no workspace root")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for input in ["Cargo.toml", "Cargo.lock", "engine", "bot-sdk/rust", "bots", "viewer", "www/static", "docs"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let bots = find_bots(root)?;
    let built = build_wasm(root, &out, &bots)?;
    let viewer = out.join("viewer");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(built.join("fuelpit_viewer.wasm"))
        .out_name("viewer")
        .web(true)?
        .remove_name_section(true)
        .generate(&viewer)?;

    let mut tables = String::from("static HOUSE_BOTS: &[HouseBot] = &[\n");
    for Bot { game, name, package, description } in &bots {
        let wasm = out.join(format!("{package}.wasm"));
        fs::copy(built.join(format!("{}.wasm", package.replace('-', "_"))), &wasm)?;
        writeln!(
            tables,
            "HouseBot {{ game: {game:?}, name: {name:?}, description: {description:?}, wasm: include_bytes!({wasm:?}) }},"
        )?;
    }
    tables.push_str("];\nstatic FILES: &[(&str, &[u8])] = &[\n");
    for (prefix, folder) in [("static", root.join("www/static")), ("static", viewer), ("docs", root.join("docs"))] {
        list_files(prefix, &folder, &mut tables)?;
    }
    for Bot { game, .. } in bots.iter().filter(|bot| bot.name == "@starter") {
        writeln!(
            tables,
            "(\"starters/{game}.py\", include_bytes!({:?})),",
            root.join("bots").join(game).join("starter.py")
        )?;
    }
    tables.push_str("];\n");
    Ok(fs::write(out.join("tables.rs"), tables)?)
}

/// The crate in `bots/GAME/NAME`.
struct Bot {
    game: String,
    name: String,
    package: String,
    description: String,
}

fn find_bots(root: &Path) -> Result<Vec<Bot>> {
    let output = cargo(root).args(["metadata", "--no-deps", "--format-version=1"]).output()?;
    ensure!(output.status.success(), "cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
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
fn build_wasm(root: &Path, out: &Path, bots: &[Bot]) -> Result<PathBuf> {
    let libraries = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if !Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
        bail!("fuelpit needs Rust's {TARGET} target: run `rustup target add {TARGET}`, or build with scripts/cargo");
    }

    // OUT_DIR is TARGET_DIR/PROFILE/build/CRATE/out. Building beside PROFILE lets debug, release and clippy builds
    // share one wasm build; the outer cargo's own folder is locked.
    let target_dir = out.ancestors().nth(4).unwrap_or(out).join("embedded");
    let mut build = cargo(root);
    build.args(["build", "--locked", "--profile", PROFILE, "--target", TARGET, "--target-dir"]).arg(&target_dir);
    for package in bots.iter().map(|bot| bot.package.as_str()).chain(["fuelpit-viewer"]) {
        build.args(["--package", package]);
    }
    ensure!(
        build.status()?.success(),
        "the viewer or a house bot did not build for {TARGET}; see cargo's errors below"
    );
    Ok(target_dir.join(TARGET).join(PROFILE))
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

fn list_files(prefix: &str, folder: &Path, table: &mut String) -> Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = format!("{prefix}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list_files(&name, &path, table)?;
        } else if !name.contains("/.") {
            writeln!(table, "({name:?}, include_bytes!({path:?})),")?;
        }
    }
    Ok(())
}
