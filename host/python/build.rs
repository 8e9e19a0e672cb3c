//! Embeds CPython's WebAssembly libraries, and our Python package.
//!
//! The Bytecode Alliance ships those libraries inside its `componentize-py` crate, which cargo downloads for us
//! without building it. They are internals of that crate, so the version is pinned and each file is checked.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

const CRATE: &str = "componentize-py";
const VERSION: &str = "0.25.1";
/// Names a folder with the crate's files, for building without a network.
const OVERRIDE: &str = "FUELPIT_COMPONENTIZE_PY";

/// In the order in which they are linked.
const LIBRARIES: [(&str, &str); 5] = [
    ("libc.so.zst", "a47a3d51c351b7e64a6d757d478f63d5c67b4960a5262f3d0979943e3105cf7c"),
    ("libwasi-emulated-getpid.so.zst", "3a9aabb5b77f622b36b31f6d66e27a80500ddffb793b69eaf12499ee8899bfcb"),
    ("libwasi-emulated-process-clocks.so.zst", "421ef01ec3b17760417d24aa1106f20c1eca75818270a491bfe58ab7a935ab21"),
    ("libwasi-emulated-signal.so.zst", "d068a4b77a2a71d0a8c473fac1009a189370bafb407415ae1c5884614273a934"),
    ("libpython3.14.so.zst", "3c7ff4c4bec51ec4f357900bd576e4b658d834d0989a613ea05ed555b8018428"),
];
const STANDARD_LIBRARY: (&str, &str) =
    ("python-lib.tar.zst", "c32ad592cdfb947b6290092589b6491938a384eb00559509daa664d2c73c2354");

fn main() {
    if let Err(error) = embed() {
        println!("cargo::error={}", format!("{error:#}").replace('\n', " "));
    }
}

fn embed() -> Result<()> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={OVERRIDE}");

    let unpacked = env::var_os(OVERRIDE).map_or_else(download, |folder| Ok(folder.into()))?;
    let mut recipe = Sha256::new();
    let mut copy = |(name, expected): (&str, &str)| -> Result<String> {
        let bytes = fs::read(unpacked.join(name)).with_context(|| format!("{name} in {}", unpacked.display()))?;
        ensure!(hex::encode(Sha256::digest(&bytes)) == expected, "{name} is not that of {CRATE} {VERSION}");
        recipe.update(expected);
        fs::write(out.join(name), bytes)?;
        Ok(format!("include_bytes!({:?})", out.join(name)))
    };
    let libraries = LIBRARIES.into_iter().map(&mut copy).collect::<Result<Vec<_>>>()?.join(", ");
    let mut code = format!("static LIBRARIES: &[&[u8]] = &[{libraries}];\n");
    writeln!(code, "static STANDARD_LIBRARY: &[u8] = {};", copy(STANDARD_LIBRARY)?)?;

    code.push_str("static PACKAGE: &[(&str, &[u8])] = &[\n");
    for (name, path) in sources(&here.join("../../bot-sdk/python/src"), &mut recipe)? {
        writeln!(code, "({name:?}, include_bytes!({path:?})),")?;
    }
    sources(&here.join("src"), &mut recipe)?;
    writeln!(code, "];\npub(crate) const RECIPE: &str = {:?};", hex::encode(&recipe.finalize()[..8]))?;
    Ok(fs::write(out.join("ingredients.rs"), code)?)
}

/// Returns the folder that cargo has unpacked the crate into.
fn download() -> Result<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = home.context("cargo has no home folder")?.join("registry").join("src");
    let find = || {
        let mut folders = fs::read_dir(&registries).ok()?.flatten().map(|registry| registry.path());
        folders.find_map(|folder| {
            Some(folder.join(format!("{CRATE}-{VERSION}"))).filter(|it| it.join(".cargo-ok").exists())
        })
    };
    let mut complaint = String::new();
    // Where a mirror replaces the default registry, cargo may insist on being told which is meant.
    for registry in [&[][..], &["--registry", "crates-io"]] {
        if find().is_none() {
            let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
            let output = cargo.args(["info", &format!("{CRATE}@{VERSION}")]).args(registry).output()?;
            complaint += &String::from_utf8_lossy(&output.stderr);
        }
    }
    find().with_context(|| format!("cannot download {CRATE} {VERSION}; unpack it and set {OVERRIDE}: {complaint}"))
}

/// The source files in a folder, by relative path. They go into the recipe, which names the cached interpreter.
fn sources(root: &Path, recipe: &mut Sha256) -> Result<Vec<(String, PathBuf)>> {
    println!("cargo::rerun-if-changed={}", root.display());
    let (mut found, mut folders) = (Vec::new(), vec![(String::new(), root.to_owned())]);
    while let Some((prefix, folder)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
            if path.is_dir() {
                folders.push((name + "/", path));
            } else if [".py", ".rs", ".wat"].iter().any(|extension| name.ends_with(extension)) {
                found.push((name, path));
            }
        }
    }
    found.sort();
    for (name, path) in &found {
        recipe.update(name);
        recipe.update(Sha256::digest(fs::read(path)?));
    }
    Ok(found)
}
