//! Writes a new project.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use fuelpit_catalog::Entry;

use super::{Language, MANIFEST, c, embedded, names_in, sdk};
use crate::bots::name_of;

/// What a repository often has before its first line of code. Such a file stays as it is.
const PREAMBLE: [&str; 3] = ["README", "LICENSE", "LICENCE"];

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

/// Returns the path of the bot's source within the project.
pub(crate) fn create(folder: &Path, game: &Entry, language: Language) -> Result<&'static str> {
    let shown = folder.display();
    let is_preamble = |name: &String| PREAMBLE.iter().any(|start| name.to_uppercase().starts_with(start));
    if folder.is_file() {
        bail!("{shown} is a file; choose another name for the project's folder");
    } else if let Some(name) = names_in(folder).into_iter().find(|name| !is_preamble(name)) {
        bail!("{shown} already holds {name}; choose a folder that is new or empty");
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {shown}"))?;

    let (source, notes, own_files) = parts(language);
    let name = name_of(folder);
    let fill = |template: &str| {
        let values = [
            ("{{notes}}", notes.trim_end()),
            ("{{game}}", game.name()),
            ("{{opponents}}", &opponents(game)),
            ("{{title}}", game.title),
            ("{{source}}", source),
            ("{{package}}", &package_name(&name)),
            ("{{name}}", &name),
        ];
        values.iter().fold(template.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let common = [(MANIFEST, "game = \"{{game}}\"\n"), ("README.md", template!("README.md"))];
    let mut files: Vec<_> = common.iter().chain(own_files).map(|&(path, template)| (path, fill(template))).collect();
    files.push((source, starter(game, language)));
    if language == Language::AssemblyScript {
        let lock = embedded("locks/package-lock.json").replace("fuelpit-sdk", &package_name(&name));
        files.push(("package-lock.json", lock));
    }

    for (path, content) in files {
        let path = folder.join(path);
        write_unless_present(&path, &content).with_context(|| format!("cannot write {}", path.display()))?;
    }
    sdk::refresh(folder, language).map(|()| source)
}

/// The bot's source, the README's last paragraph, and the other files.
fn parts(language: Language) -> (&'static str, &'static str, &'static [(&'static str, &'static str)]) {
    match language {
        Language::Rust => (
            "src/lib.rs",
            template!("rust/notes.md"),
            &[("Cargo.toml", template!("rust/Cargo.toml.in")), (".gitignore", "/target\n*.fpr\n")],
        ),
        Language::Python => (
            "bot.py",
            template!("python/notes.md"),
            &[("pyproject.toml", template!("python/pyproject.toml.in")), (".gitignore", "__pycache__\n*.fpr\n")],
        ),
        Language::C => {
            ("bot.c", template!("c/notes.md"), &[(c::FLAGS_FILE, "-I.fuelpit/sdk\n-Wall\n"), (".gitignore", "*.fpr\n")])
        }
        Language::AssemblyScript => (
            "bot.ts",
            template!("assemblyscript/notes.md"),
            &[
                ("package.json", template!("assemblyscript/package.json.in")),
                ("asconfig.json", template!("assemblyscript/asconfig.json")),
                ("tsconfig.json", template!("assemblyscript/tsconfig.json.in")),
                (".gitignore", "node_modules\n*.fpr\n"),
            ],
        ),
    }
}

/// The rest of the seats of a first match, each followed by a space.
pub(crate) fn opponents(game: &Entry) -> String {
    "@random ".repeat(game.usual_seats - 1)
}

/// Without what it says to those who find it in our repository.
fn starter(game: &Entry, language: Language) -> String {
    let starter = embedded(&format!("starters/{}.{}", game.name(), language.extension()));
    starter.replace(" Copy it to start a bot of your own.", "").replace(" starter.py ", " . ")
}

/// One that cargo and npm both take, and that is no keyword or dependency of the bot's.
fn package_name(folder: &str) -> String {
    let folder = folder.to_ascii_lowercase();
    let words = folder.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<&str> = words.collect();
    if words.first().is_none_or(|word| word.starts_with(|character: char| character.is_ascii_digit())) {
        words.insert(0, "bot");
    } else if !words.contains(&"bot") {
        words.push("bot");
    }
    words.join("-")
}

fn write_unless_present(path: &Path, content: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        file => file?.write_all(content.as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_package_name() {
        let names = ["my-bot", "My Bot (v2)", "serde", "2nd", "机器人"].map(package_name);
        assert_eq!(names, ["my-bot", "my-bot-v2", "serde-bot", "bot-2nd", "bot"]);
    }
}
