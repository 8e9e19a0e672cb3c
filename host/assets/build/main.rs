//! Builds the viewer, the house bots and the editor, and writes the tables that embed them beside the static files.

mod cargo;
mod editor;
mod notices;
mod sdks;
mod tables;
mod wasm;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use self::tables::Tables;

const INPUTS: &[&str] = &[
    "Cargo.toml",
    "Cargo.lock",
    "engine",
    "bot-sdk/rust",
    "bots",
    "viewer",
    "www/editor",
    "www/package.json",
    "www/package-lock.json",
    "www/static",
    "docs",
    "host/assets/notices",
];

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={}", one_line(&error));
    }
}

fn one_line(error: &anyhow::Error) -> String {
    format!("{error:#}").replace('\n', " ")
}

fn build() -> Result<()> {
    let manifest_dir = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = manifest_dir.ancestors().nth(2).context("no workspace root")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // Debug, release and clippy builds share their work here; the outer cargo's own folder is locked.
    let shared = target_dir(&out)?.join("embedded");
    for input in INPUTS {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let mut tables = Tables::default();
    tables.add_folder("static", &root.join("www/static"))?;
    tables.add_folder("docs", &root.join("docs"))?;

    let metadata = cargo::metadata(root)?;
    let bots = wasm::find_bots(&metadata)?;
    let built = wasm::build(root, &shared, &bots)?;
    wasm::bind_viewer(&built, &out.join("viewer"))?;
    tables.add_folder("static", &out.join("viewer"))?;
    for bot in &bots {
        tables.add_bot(bot, &bot.keep(&built, &out)?)?;
    }
    let games: Vec<&str> = bots.iter().filter(|bot| bot.name == "@starter").map(|bot| bot.game.as_str()).collect();
    sdks::embed(&mut tables, root, &metadata, &games, &out)?;

    fs::write(out.join("crates.txt"), notices::of_crates(root, &bots)?)?;
    tables.add_folder("notices", &manifest_dir.join("notices"))?;
    tables.add_file("notices/fonts.txt", &root.join("www/static/fonts/LICENSE.txt"));
    tables.add_file("notices/crates.txt", &out.join("crates.txt"));

    let www = root.join("www");
    match editor::bundle(&www, &shared.join("editor"), &out) {
        Ok(bundle) => {
            tables.add_file("static/codemirror.js", &bundle.script);
            tables.add_file("notices/editor.txt", &bundle.notices);
        }
        Err(error) => {
            println!("cargo::warning=the pages will have plain text areas for editors, because {}", one_line(&error));
            println!("cargo::warning=to try again, touch {} and build as before", www.join("package.json").display());
            tables.add_file("static/codemirror.js", &www.join("editor/absent.js"));
        }
    }
    tables.write(&out.join("tables.rs"))
}

/// `out` is TARGET_DIR/PROFILE/build/CRATE/out, with the target's name before PROFILE if cargo was given `--target`.
fn target_dir(out: &Path) -> Result<&Path> {
    let folder = out.ancestors().nth(4).unwrap_or(out);
    Ok(if folder.ends_with(env::var("TARGET")?) { folder.parent().unwrap_or(folder) } else { folder })
}
