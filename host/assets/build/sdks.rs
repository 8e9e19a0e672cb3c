//! Embeds what `fuelpit new` writes: each language's SDK, so that it builds with no checkout, and the starters.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::tables::Tables;

const RUST_SDK: &str = "fuelpit-sdk";
/// By path in the binary. Each is a file or a folder.
const PARTS: [(&str, &str); 6] = [
    ("sdk/python", "bot-sdk/python/src"),
    ("sdk/python", "bot-sdk/python/aliases"),
    ("sdk/c/fuelpit.h", "bot-sdk/c/fuelpit.h"),
    ("sdk/assemblyscript", "bot-sdk/assemblyscript/assembly"),
    ("locks/package-lock.json", "bot-sdk/assemblyscript/package-lock.json"),
    ("locks/Cargo.lock", "Cargo.lock"),
];
const STARTERS: [(&str, &str); 4] =
    [("rs", "starter/src/lib.rs"), ("py", "starter.py"), ("c", "starter.c"), ("ts", "starter.ts")];
/// What a bot does not need of a crate. It gets a manifest of its own.
const LEFT_OUT: [&str; 5] = ["Cargo.toml", "benches", "examples", "target", "tests"];

type Files = BTreeMap<String, PathBuf>;

/// `metadata` is what `cargo metadata` says of the workspace.
pub(crate) fn embed(tables: &mut Tables, root: &Path, metadata: &Value, games: &[&str], out: &Path) -> Result<()> {
    let mut files = rust_crates(metadata, out)?;
    for (name, path) in PARTS {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
        gather(name, &root.join(path), &mut files)?;
    }
    for game in games {
        for (extension, path) in STARTERS {
            files.insert(format!("starters/{game}.{extension}"), root.join("bots").join(game).join(path));
        }
    }
    files.iter().for_each(|(name, path)| tables.add_file(name, path));
    Ok(())
}

/// The Rust SDK and our crates beneath it, side by side.
fn rust_crates(metadata: &Value, out: &Path) -> Result<Files> {
    let (mut packages, mut wanted) = (BTreeMap::new(), vec![RUST_SDK]);
    while let Some(name) = wanted.pop() {
        let package = list(&metadata["packages"]).find(|package| package["name"] == name).context("no such crate")?;
        packages.insert(name, package);
        wanted.extend(dependencies(package).filter(|it| it["path"].is_string()).map(|it| text(&it["name"])));
    }

    let mut files = Files::new();
    for (name, package) in &packages {
        let folder = Path::new(text(&package["manifest_path"])).parent().context("a crate has no folder")?;
        for entry in fs::read_dir(folder)? {
            let part = entry?.file_name().display().to_string();
            if !LEFT_OUT.contains(&part.as_str()) {
                gather(&format!("sdk/rust/{name}/{part}"), &folder.join(part), &mut files)?;
            }
        }
    }

    // A version that names the content makes cargo build a newer copy again, whatever the dates of its files.
    let mut content = DefaultHasher::new();
    for (name, path) in &files {
        (name, fs::read(path)?).hash(&mut content);
    }
    for (name, package) in packages {
        let path = out.join(format!("{name}.toml"));
        fs::write(&path, manifest(package, content.finish())?)?;
        files.insert(format!("sdk/rust/{name}/Cargo.toml"), path);
    }
    Ok(files)
}

/// One that inherits nothing from our workspace. JSON's strings and lists of strings are TOML's too.
fn manifest(package: &Value, content: u64) -> Result<String> {
    let mut toml = format!("[package]\nversion = \"{}+{content:016x}\"\n", text(&package["version"]));
    for key in ["name", "description", "edition", "rust_version", "license"] {
        writeln!(toml, "{} = {}", key.replace('_', "-"), package[key])?;
    }
    toml += "\n[features]\n";
    for (feature, enables) in package["features"].as_object().into_iter().flatten() {
        writeln!(toml, "{feature} = {enables}")?;
    }
    toml += "\n[dependencies]\n";
    for dependency in dependencies(package) {
        let name = text(&dependency["name"]);
        let source = match dependency["path"].is_string() {
            true => format!("path = \"../{name}\""),
            false => format!("version = {}", dependency["req"]),
        };
        let [defaults, features, optional] =
            ["uses_default_features", "features", "optional"].map(|key| &dependency[key]);
        writeln!(
            toml,
            "{name} = {{ {source}, default-features = {defaults}, features = {features}, optional = {optional} }}"
        )?;
    }
    Ok(toml)
}

/// Not those of its tests.
fn dependencies(package: &Value) -> impl Iterator<Item = &Value> {
    list(&package["dependencies"]).filter(|dependency| dependency["kind"].is_null())
}

fn gather(name: &str, path: &Path, files: &mut Files) -> Result<()> {
    if name.contains("/.") || name.ends_with("__pycache__") {
        return Ok(());
    } else if !path.is_dir() {
        files.insert(name.to_owned(), path.to_owned());
        return Ok(());
    }
    fs::read_dir(path)?.try_for_each(|entry| {
        let entry = entry?;
        gather(&format!("{name}/{}", entry.file_name().display()), &entry.path(), files)
    })
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
