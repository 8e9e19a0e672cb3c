use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::project::{Project, Rebuild};
use crate::{destination, output, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A project
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Also save the bot here, as when you keep a version to compare with
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    language: &'static str,
    /// A Python project is its own bot, unless `--out` is given.
    path: String,
    size: usize,
    hash: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let project = self.project()?;
        self.out.as_deref().map(|path| self.check_destination(path, &project)).transpose()?;
        let bytes = project.build(Rebuild::Always)?.bytes;
        self.out.as_deref().map(|path| destination::save(path, |file| Ok(file.write_all(&bytes)?))).transpose()?;

        let file = self.out.or_else(|| project.language.is_compiled().then(|| project.module_path()));
        let path = file.as_ref().unwrap_or(&self.folder).display().to_string();
        let (language, size) = (project.language, bytes.len());
        Ok(if self.json {
            output::say_json(&Report { language: language.name(), path, size, hash: fuelpit_sandbox::hash_of(&bytes) })
        } else if file.is_some() {
            output::say(format_args!("built {path} from {language} ({})", output::size(size)))
        } else {
            output::say(format_args!("{path} is in Python, which needs no building; `fuelpit check` tries it out"))
        }?)
    }

    fn project(&self) -> Result<Project> {
        let shown = self.folder.display();
        match Project::of_source_in(&self.folder)? {
            Some(project) => Ok(project),
            None if !self.folder.is_dir() => bail!("there is no folder {shown}; name the folder of a bot's project"),
            None => bail!(
                "{shown} is not a project in Rust, Python, C or AssemblyScript; name one, or start one with `fuelpit new`"
            ),
        }
    }

    fn check_destination(&self, path: &Path, project: &Project) -> Result<()> {
        destination::check(path)?;
        let (shown, extension) = (path.display(), if project.language.is_compiled() { "wasm" } else { "zip" });
        let is_inside = destination::folder_of(path).canonicalize()?.starts_with(self.folder.canonicalize()?);
        if path.is_file() && path.extension().is_none_or(|own| own != extension) {
            return Err(wrong_call(format!("--out would overwrite {shown}; name a .{extension} file")));
        } else if is_inside && !project.language.is_compiled() {
            return Err(wrong_call(format!("{shown} would become part of the bot; save it outside the bot's folder")));
        }
        Ok(())
    }
}
