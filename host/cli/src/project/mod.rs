//! A folder of source that becomes a bot.

mod assemblyscript;
mod c;
mod language;
mod rust;
mod sdk;
mod template;
mod tool;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use fuelpit_catalog::Entry;
use fuelpit_loader::{files_in, zip_folder};
use serde::Deserialize;

pub(crate) use self::language::Language;
pub(crate) use self::template::{create, opponents};
use crate::bots::{BotFile, debug_info};
use crate::{destination, input, output, wrong_call};

const MANIFEST: &str = "fuelpit.toml";
const BUILD_FOLDER: &str = "build";

/// What compilers and package managers write at the top of a project.
const PRODUCTS: [&str; 4] = [BUILD_FOLDER, "target", "Cargo.lock", "package-lock.json"];

pub(crate) struct Project {
    /// As it was typed.
    folder: PathBuf,
    pub(crate) language: Language,
    /// From its manifest, which a project that `new` did not make may lack.
    game: Option<&'static Entry>,
}

#[derive(Deserialize)]
struct Manifest {
    game: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rebuild {
    Always,
    IfChanged,
}

/// Turns a project into a module.
trait Compiler {
    /// Text that changes whenever the module would, or `None` if the compiler is quick to tell that itself.
    fn inputs(&self) -> Result<Option<String>>;

    fn compile(&self) -> Result<Vec<u8>>;
}

impl Project {
    /// `None` for a file, and for a folder that holds a finished module or no source at all.
    pub(crate) fn at(folder: &Path) -> Result<Option<Self>> {
        let holds_module = || names_in(folder).iter().any(|name| name.ends_with(".wasm"));
        Ok(Self::of_source_in(folder)?.filter(|project| project.game.is_some() || !holds_module()))
    }

    /// Whatever modules lie beside it.
    pub(crate) fn of_source_in(folder: &Path) -> Result<Option<Self>> {
        let manifest = folder.join(MANIFEST);
        let game = manifest.is_file().then(|| read_manifest(&manifest)).transpose()?;
        Ok(Language::of(folder, &names_in(folder)).map(|language| Self { folder: folder.to_owned(), language, game }))
    }

    pub(crate) fn game(&self) -> Option<&'static Entry> {
        self.game
    }

    /// Whether it has a manifest of ours or of a compiler's, and is not just a folder with some source in it.
    pub(crate) fn is_deliberate(&self) -> bool {
        self.game.is_some() || matches!(self.language, Language::Rust | Language::AssemblyScript)
    }

    pub(crate) fn require_game(&self, wanted: &Entry) -> Result<()> {
        let Some(own) = self.game.filter(|own| own.name() != wanted.name()) else { return Ok(()) };
        let (manifest, own, wanted) = (self.folder.join(MANIFEST), own.name(), wanted.name());
        Err(wrong_call(format!("{} says that this bot plays {own}; write {own}, not {wanted}", manifest.display())))
    }

    /// Where `build` leaves the module of a compiled language.
    pub(crate) fn module_path(&self) -> PathBuf {
        self.built("bot.wasm")
    }

    pub(crate) fn sources(&self) -> Result<Vec<PathBuf>> {
        let mut files = files_in(&self.folder)?;
        if self.language.is_compiled() {
            files.retain(|file| !PRODUCTS.iter().any(|product| file.starts_with(self.folder.join(product))));
        }
        Ok(files)
    }

    pub(crate) fn build(&self, rebuild: Rebuild) -> Result<BotFile> {
        match self.language {
            Language::Rust => self.build_with(&rust::Cargo(self), rebuild),
            Language::C => self.build_with(&c::Clang::find(self)?, rebuild),
            Language::AssemblyScript => self.build_with(&assemblyscript::Asc(self), rebuild),
            Language::Python => {
                // This copy is only for editors, so a folder that cannot be written to still plays.
                let _ = self.game.map(|_| sdk::refresh(&self.folder, self.language));
                Ok(zip_folder(&self.folder)?.into())
            }
        }
    }

    fn build_with(&self, compiler: &impl Compiler, rebuild: Rebuild) -> Result<BotFile> {
        let _lock = self.lock().with_context(|| format!("cannot write in {}", self.built("").display()))?;
        if self.game.is_some() || self.language == Language::C {
            sdk::refresh(&self.folder, self.language)?;
        }

        let (inputs_path, unstripped_path) = (self.built(".inputs"), self.built("bot.debug.wasm"));
        let inputs = compiler.inputs()?.map(|inputs| fuelpit_sandbox::hash_of(inputs.as_bytes()));
        let is_fresh =
            rebuild == Rebuild::IfChanged && inputs.is_some() && inputs == fs::read_to_string(&inputs_path).ok();
        let unstripped = match fs::read(&unstripped_path) {
            Ok(earlier) if is_fresh => earlier,
            _ => compiler.compile()?,
        };
        let bytes = debug_info::strip(&unstripped).context("the compiler wrote something that is not a module")?;

        update(&unstripped_path, &unstripped)?;
        if update(&self.module_path(), &bytes)? && rebuild == Rebuild::IfChanged {
            output::tell(format_args!("built {}", self.module_path().display()));
        }
        update(&inputs_path, inputs.unwrap_or_default().as_bytes())?;
        Ok(BotFile { bytes, unstripped: Some(unstripped) })
    }

    /// Makes the build folder, and waits for any other fuelpit that is using it.
    fn lock(&self) -> std::io::Result<File> {
        match fs::create_dir(self.built("")) {
            Ok(()) => {
                // Git, backup programs and our own zips all pass over a folder that has these.
                fs::write(self.built(".gitignore"), "*\n")?;
                fs::write(self.built("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
        let lock = File::create(self.built(".lock"))?;
        // Some network drives have no locks, and one build at a time needs none.
        let _ = lock.lock();
        Ok(lock)
    }

    fn built(&self, name: &str) -> PathBuf {
        let path = self.folder.join(BUILD_FOLDER).join(name);
        path.strip_prefix(".").unwrap_or(&path).to_owned()
    }

    fn did_not_build(&self) -> anyhow::Error {
        anyhow!("{} did not build; mend what the compiler says above", self.folder.display())
    }
}

fn read_manifest(path: &Path) -> Result<&'static Entry> {
    let shown = path.display();
    let Manifest { game } = toml::from_str(&input::text(path)?).map_err(|error| {
        anyhow!("{shown} cannot be read ({}); it needs one line, such as game = \"miners\"", error.message().trim())
    })?;
    fuelpit_catalog::find(game.trim()).with_context(|| shown.to_string())
}

/// In order. What is not a readable folder has none.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

/// Says whether the file had to change.
fn update(path: &Path, content: &[u8]) -> Result<bool> {
    if fs::read(path).is_ok_and(|present| present == content) {
        return Ok(false);
    }
    destination::save(path, |file| Ok(file.write_all(content)?)).map(|()| true)
}

fn embedded(path: &str) -> &'static str {
    fuelpit_assets::file(path).and_then(|file| str::from_utf8(file).ok()).expect("the build embeds it, and it is text")
}
