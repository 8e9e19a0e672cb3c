//! Gathers the licence notices of the crates that are linked into the binary, the viewer and the house bots.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::cargo;
use crate::wasm::{self, Bot};

/// How the name of a file or folder of notices begins.
const NOTICES: [&str; 6] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE", "UNLICENSE"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crate {
    name: String,
    version: String,
    licence: String,
}

/// A list of the crates, and then each distinct notice under the names of those that carry it.
pub(crate) fn of_crates(root: &Path, bots: &[Bot]) -> Result<String> {
    let mut crates = linked(root, &env::var("TARGET")?, ["fuelpit"])?;
    crates.extend(linked(root, wasm::TARGET, bots.iter().map(|bot| bot.package.as_str()).chain([wasm::VIEWER]))?);

    let mut report = String::from(
        "RUST CRATES\n\nThese are linked unchanged, and the source of each is at https://crates.io/crates/NAME/VERSION.\n\
         Those marked * were published with no notice of their own, under the standard text of their licence.\n\n",
    );
    let registries = cargo::registries();
    // By the words alone, since most crates carry one of a few texts, laid out in many ways.
    let mut notices = BTreeMap::<String, (String, BTreeSet<&str>)>::new();
    for Crate { name, version, licence } in &crates {
        let mut folders = registries.iter().map(|registry| registry.join(format!("{name}-{version}")));
        let (files, remark) = match folders.find(|folder| folder.is_dir()) {
            Some(folder) => (notice_files(&folder, false)?, " *"),
            None => (Vec::new(), " (vendored; its notices are with its source)"),
        };
        writeln!(report, "{name} {version}: {licence}{}", if files.is_empty() { remark } else { "" })?;
        for file in files {
            let text = String::from_utf8_lossy(&fs::read(file)?).replace(['\r', '\x0c'], "");
            notices.entry(text.split_whitespace().collect()).or_insert((text, BTreeSet::new())).1.insert(name);
        }
    }

    let mut notices: Vec<_> = notices.into_values().map(|(text, holders)| (Vec::from_iter(holders), text)).collect();
    notices.sort();
    for (holders, text) in notices {
        writeln!(report, "\n--- {} ---\n\n{}", holders.join(", "), text.trim_matches('\n'))?;
    }
    Ok(report)
}

/// Other people's crates beneath these packages. Macros and build scripts leave none of their code in a program.
fn linked<'a>(root: &Path, target: &str, packages: impl IntoIterator<Item = &'a str>) -> Result<BTreeSet<Crate>> {
    let mut tree = cargo::command(root);
    tree.args(["tree", "--locked", "--color=never", "--edges=normal,no-proc-macro", "--prefix=none"]);
    tree.args(["--format={l}|{p}", "--target", target]);
    tree.args(packages.into_iter().flat_map(|package| ["--package", package]));
    let parse = |line: &str| {
        let (licence, package) = line.split_once('|')?;
        // A third word is the folder of one of our own, or marks a repeat.
        let [name, version] = package.split(' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Crate { name: name.into(), version: version.trim_start_matches('v').into(), licence: licence.into() })
    };
    Ok(cargo::stdout(&mut tree)?.lines().filter_map(parse).collect())
}

/// At any depth, since a crate may bundle other people's code.
fn notice_files(folder: &Path, takes_all: bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_notice = takes_all || NOTICES.iter().any(|start| name.starts_with(start));
        if entry.file_type()?.is_dir() {
            files.extend(notice_files(&entry.path(), is_notice)?);
        } else if is_notice && !name.ends_with(".RS") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
