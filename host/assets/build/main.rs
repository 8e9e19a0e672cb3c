//! Builds the viewer, the house bots and the editor, and writes the tables that embed them beside the static files.

mod editor;
mod sdks;
mod tables;
mod wasm;

use std::env;
use std::path::PathBuf;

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
    // OUT_DIR is TARGET_DIR/PROFILE/build/CRATE/out. Building beside PROFILE lets debug, release and clippy builds
    // share their work; the outer cargo's own folder is locked.
    let shared = out.ancestors().nth(4).unwrap_or(&out).join("embedded");
    for input in INPUTS {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let mut tables = Tables::default();
    tables.add_folder("static", &root.join("www/static"))?;
    tables.add_folder("docs", &root.join("docs"))?;

    let metadata = wasm::metadata(root)?;
    let bots = wasm::find_bots(&metadata)?;
    let built = wasm::build(root, &shared, &bots)?;
    wasm::bind_viewer(&built, &out.join("viewer"))?;
    tables.add_folder("static", &out.join("viewer"))?;
    for bot in &bots {
        tables.add_bot(bot, &bot.keep(&built, &out)?);
    }
    let games: Vec<&str> = bots.iter().filter(|bot| bot.name == "@starter").map(|bot| bot.game.as_str()).collect();
    sdks::embed(&mut tables, root, &metadata, &games, &out)?;

    let www = root.join("www");
    match editor::bundle(&www, &shared.join("editor"), &out) {
        Ok(bundle) => {
            tables.add_file("static/codemirror.js", &bundle.script);
            tables.add_file("notices/editor.txt", &bundle.notices);
        }
        Err(error) => {
            println!("cargo::warning=the pages will have plain text areas for editors, because {}", one_line(&error));
            println!("cargo::warning=to try again, run `cargo clean --package fuelpit-assets` and build as before");
            tables.add_file("static/codemirror.js", &www.join("editor/absent.js"));
        }
    }
    tables.write(&out.join("tables.rs"))
}
