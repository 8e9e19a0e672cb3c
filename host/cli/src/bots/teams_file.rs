//! Splits a class's `teams.json` into one bot for each team, so that no team's mistake stops another.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use fuelpit_core::text::quoted;
use fuelpit_loader::{Kind, zip_folder};
use fuelpit_sandbox::{Bot, limits};
use serde::de::{Deserializer, MapAccess, Visitor};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use super::{Admission, Refused};
use crate::{input, output};

const LISTING: &str = "teams.json";

/// By path within a bot.
type Files = BTreeMap<String, Vec<u8>>;

pub(crate) struct Team {
    pub(crate) name: String,
    /// The dotted path of each member.
    members: Vec<String>,
    /// The folder that those paths start from.
    root: Box<Path>,
    /// Its members' folders in which no other team has a member.
    own_folders: BTreeSet<String>,
}

pub(crate) fn read(path: &Path, admission: &Admission) -> Result<Vec<Team>> {
    let text = input::text(path)?;
    let mut json = serde_json::Deserializer::from_str(&text);
    let listed = json.deserialize_map(InOrder).and_then(|listed| json.end().map(|()| listed));
    let listed = listed.map_err(|error| diagnose(path, &text, admission).unwrap_or(error.into()))?;

    // The file may lie beside `teams`, or in it, or in `data`.
    let path = std::path::absolute(path)?;
    let members = || listed.iter().flat_map(|(_, members)| members);
    let folders = path.ancestors().skip(1).take(2);
    let root = folders.min_by_key(|root| members().filter(|member| file_of(root, member).is_none()).count());
    let root = root.unwrap_or(&path);

    let team = |(index, (name, own)): (usize, &(String, Vec<String>))| {
        let others = || listed.iter().enumerate().filter(|&(other, _)| other != index).flat_map(|(_, team)| &team.1);
        let is_own = |package: &&str| !others().any(|member| member.starts_with(&format!("{package}.")));
        let found = own.iter().filter(|member| file_of(root, member).is_some());
        let packages = found.flat_map(|member| [member.as_str(), member.rsplit_once('.').map_or("", |split| split.0)]);
        let folders = packages.filter(is_own).map(|package| package.replace('.', "/"));
        let own_folders = folders.filter(|folder| !folder.is_empty() && root.join(folder).is_dir()).collect();
        Team { name: name.clone(), members: own.clone(), root: root.into(), own_folders }
    };
    Ok(listed.iter().enumerate().map(team).collect())
}

/// The game's kit reads this file too, and points at a missing comma far better than a JSON parser does.
fn diagnose(path: &Path, text: &str, admission: &Admission) -> Option<anyhow::Error> {
    let bot = zip(&Files::from([(LISTING.to_owned(), text.into()), ("__init__.py".to_owned(), Vec::new())])).ok()?;
    let refusal = admission.admit_as(Kind::Zip, &bot, ToString::to_string).err()?.to_string();
    Some(anyhow!("{}{}", path.display(), refusal.split_once(LISTING)?.1))
}

impl Team {
    pub(crate) fn admit(&self, admission: &Admission) -> Result<Bot> {
        let name = quoted(&self.name);
        let files = self.files().map_err(|error| Refused(format!("{name} cannot be read: {error:#}")))?;
        let bot = admission.admit_as(Kind::Zip, &zip(&files)?, |error| error.sentence(&name))?;
        for member in self.members.iter().filter(|member| file_of(&self.root, member).is_none()) {
            output::tell(format_args!("{name} plays without {}, whose file is missing", quoted(member)));
        }
        Ok(bot)
    }

    /// Its members, its own folders, and whatever those import from the folders around them.
    fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        let members = self.members.iter().filter_map(|member| file_of(&self.root, member));
        let mut wanted: Vec<String> = members.chain(self.own_folders.iter().cloned()).collect();
        let mut seen = BTreeSet::new();
        while let Some(part) = wanted.pop() {
            if seen.insert(part.clone()) {
                for (path, content) in self.read_part(&part)? {
                    wanted.extend(self.imports(&path, &content));
                    files.insert(path, content);
                }
            }
        }
        // Without any Python, the loader would not let the kit say which member is missing.
        if files.is_empty() {
            files.insert("__init__.py".to_owned(), Vec::new());
        }
        files.insert(LISTING.to_owned(), serde_json::to_vec(&BTreeMap::from([(&self.name, &self.members)]))?);
        Ok(files)
    }

    /// A file, or all that belongs to a bot in a folder.
    fn read_part(&self, part: &str) -> Result<Files> {
        let path = self.root.join(part);
        if !path.is_dir() {
            return Ok(Files::from([(part.to_owned(), input::read(&path, limits::FILE_BYTES)?)]));
        }
        let mut folder = ZipArchive::new(Cursor::new(zip_folder(&path)?))?;
        let count = folder.len();
        let unpack = |index| {
            let (mut file, mut content) = (folder.by_index(index)?, Vec::new());
            file.read_to_end(&mut content)?;
            let name = file.name()?;
            Ok((format!("{part}/{}", name.split_once('/').map_or(&*name, |(_, inside)| inside)), content))
        };
        (0..count).map(unpack).collect()
    }

    /// The files that a source file may need: each module on one of its import lines, sought from each folder above.
    fn imports(&self, path: &str, content: &[u8]) -> Vec<String> {
        let source = if path.ends_with(".py") { String::from_utf8_lossy(content) } else { return Vec::new() };
        let mut modules = vec!["__init__".to_owned()];
        for line in source.lines().filter_map(|line| line.split('#').next()) {
            let words = line.split(|c: char| !c.is_alphanumeric() && !"._".contains(c));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["import", ref names @ ..] => modules.extend(names.iter().map(|&name| name.to_owned())),
                ["from", package, "import", ref names @ ..] => {
                    modules.extend(names.iter().map(|name| format!("{package}.{name}")).chain([package.to_owned()]));
                }
                _ => {}
            }
        }
        let folders = path.match_indices('/').map(|(end, _)| path[..=end].replace('/', ".")).chain([String::new()]);
        let candidates =
            folders.flat_map(|folder| modules.iter().map(move |name| folder.clone() + name.trim_matches('.')));
        candidates.filter_map(|module| file_of(&self.root, &module)).collect()
    }
}

/// The file of a dotted path, if there is one.
fn file_of(root: &Path, module: &str) -> Option<String> {
    let is_plain = |name: &str| !name.is_empty() && !name.contains(['/', '\\', ':']);
    let stem = module.split('.').all(is_plain).then(|| module.replace('.', "/"))?;
    [format!("{stem}/__init__.py"), format!("{stem}.py")].into_iter().find(|file| root.join(file).is_file())
}

fn zip(files: &Files) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, options)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Keeps the file's order, which seeds the teams, and keeps both of two teams with one name.
struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Vec<(String, Vec<String>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name and a list of dotted paths for each team")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut teams: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| teams.next_entry().transpose()).collect()
    }
}
