//! A project's own copy of the SDK. It follows the binary, so a bot is always built for the fuelpit that plays it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::Language;
use crate::output;

const OWN_FOLDER: &str = ".fuelpit";
pub(super) const FOLDER: &str = ".fuelpit/sdk";
/// Written last, so a copy that was cut short is made again.
const STAMP: &str = ".fuelpit/sdk/.stamp";

/// A crate's version names its content, so cargo needs no dates, and projects with one build folder share its build.
const FILE_DATE: Duration = Duration::from_secs(1_000_000_000);

/// Differs between any two SDKs.
pub(super) fn stamp(language: Language) -> String {
    let content: Vec<&[u8]> = files(language).flat_map(|(name, content)| [name.as_bytes(), content]).collect();
    fuelpit_sandbox::hash_of(&content.join(&0))
}

pub(super) fn refresh(project: &Path, language: Language) -> Result<()> {
    let (wanted, present) = (stamp(language), fs::read_to_string(project.join(STAMP)).ok());
    if present.as_ref() == Some(&wanted) {
        return Ok(());
    }
    let folder = project.join(FOLDER);
    write(project, language, &wanted).with_context(|| format!("cannot write the SDK to {}", folder.display()))?;
    if present.is_some() {
        output::tell(format_args!("updated {} to the SDK of this fuelpit", folder.display()));
    }
    Ok(())
}

fn write(project: &Path, language: Language, stamp: &str) -> io::Result<()> {
    let folder = project.join(FOLDER);
    fs::remove_dir_all(&folder)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
    for (name, content) in files(language) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        let mut file = File::create(path)?;
        file.write_all(content)?;
        file.set_modified(SystemTime::UNIX_EPOCH + FILE_DATE)?;
    }
    fs::write(project.join(OWN_FOLDER).join(".gitignore"), "*\n")?;
    fs::write(project.join(STAMP), stamp)
}

fn files(language: Language) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    fuelpit_assets::files_under(format!("sdk/{}/", language.name()))
}
