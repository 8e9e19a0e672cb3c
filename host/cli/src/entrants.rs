//! Turns the BOT arguments into entrants.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use fuelpit_catalog::Entry;
use fuelpit_core::replay::Journal;
use fuelpit_loader::{Kind, Loader, Terms, with_file_name, zip_folder};
use fuelpit_referee::{Agent, Entrant, LocalCommand};
use fuelpit_sandbox::{AdmissionError, Bot, limits};

use crate::{input, output, wrong_call};

/// One BOT argument.
#[derive(Clone)]
pub(crate) enum BotArg {
    House(String),
    Command(String),
    /// A file or a folder.
    Path(PathBuf),
}

impl From<std::ffi::OsString> for BotArg {
    fn from(argument: std::ffi::OsString) -> Self {
        match argument.to_str().map(|text| (text, text.strip_prefix("cmd:"))) {
            Some((_, Some(command))) => Self::Command(command.to_owned()),
            Some((name, None)) if name.starts_with('@') => Self::House(name.to_owned()),
            _ => Self::Path(argument.into()),
        }
    }
}

/// Why a bot cannot play.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refused(pub(crate) String);

/// What the bots of one match have in common.
pub(crate) struct Admission<'a> {
    pub(crate) loader: &'a Loader,
    pub(crate) game: &'a Entry,
    pub(crate) start_fuel: u64,
    pub(crate) timeout: Option<Duration>,
}

impl BotArg {
    pub(crate) fn is_house(&self) -> bool {
        matches!(self, Self::House(_))
    }

    /// The sandbox knows a lone Python file as bot.py, but its author does not.
    pub(crate) fn restore_file_name(&self, journal: &mut Journal) {
        for note in &mut journal.notes {
            (note.log, note.fault) = (self.with_file_name(&note.log), self.with_file_name(&note.fault));
        }
    }

    pub(crate) fn with_file_name(&self, text: &str) -> String {
        match self {
            Self::Path(path) if path.extension().is_some_and(|extension| extension == "py") => {
                with_file_name(text, &path.file_name().unwrap_or_default().to_string_lossy())
            }
            _ => text.to_owned(),
        }
    }
}

impl Admission<'_> {
    pub(crate) fn entrant(&self, argument: &BotArg) -> Result<Entrant> {
        let (name, shown, kind, file) = match argument {
            BotArg::Command(line) => return self.local(line),
            BotArg::House(name) => {
                let bot = fuelpit_assets::house_bot(self.game.name(), name).map_err(wrong_call)?;
                (bot.name.to_owned(), name.clone(), Kind::Module, bot.wasm.to_vec())
            }
            BotArg::Path(path) => {
                let (kind, file) = self.read(path)?;
                (name_of(path), path.display().to_string(), kind, file)
            }
        };
        let admitted = self.admit(kind, &file, |error| argument.with_file_name(&error.sentence(&shown)))?;
        Ok(Entrant { name, bot: admitted.into() })
    }

    /// The error is a [`Refused`] if the bot is to blame.
    pub(crate) fn admit(&self, kind: Kind, file: &[u8], sentence: impl Fn(&AdmissionError) -> String) -> Result<Bot> {
        // A smaller budget is for the match to enforce.
        let terms = Terms { rules: self.game.rules, start_fuel: self.start_fuel.max(self.game.fuel.start) };
        self.loader.admit_as(kind, file, terms).map_err(|error| match error {
            AdmissionError::Rejected(_) => Refused(sentence(&error)).into(),
            AdmissionError::Host(_) => anyhow!(sentence(&error)),
        })
    }

    fn read(&self, path: &Path) -> Result<(Kind, Vec<u8>)> {
        let shown = path.display();
        if path.is_dir() {
            return Ok((Kind::Zip, zip_folder(path)?));
        } else if !path.exists() && fuelpit_assets::house_bot(self.game.name(), &format!("@{shown}")).is_ok() {
            bail!("there is no file {shown}; for the house bot, write @{shown}");
        }
        let file = input::read(path, limits::FILE_BYTES)?;
        Ok((Kind::of_named(&file, path), file))
    }

    fn local(&self, line: &str) -> Result<Entrant> {
        // On Windows a backslash is part of a path, not an escape.
        let words = shlex::split(&if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() });
        let words = words.ok_or_else(|| wrong_call(format!("cmd:{line} has a quote that is not closed")))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| wrong_call("cmd: needs a program, as in \"cmd:python bot.py\""))?;
        let command = LocalCommand {
            program: program.clone(),
            arguments: arguments.to_vec(),
            timeout: self.timeout,
            on_silence: |command| {
                let advice = "it must answer every message with one line, and flush it; --timeout limits the wait";
                output::tell(format_args!("waiting for {}: {advice}", command.program));
            },
        };
        // The rest of the line stays out of the replay, as it may hold paths or secrets.
        let script = arguments.iter().rev().find(|argument| Path::new(argument).exists()).unwrap_or(program);
        Ok(Entrant { name: format!("cmd:{}", name_of(Path::new(script))), bot: Agent::Local(command) })
    }
}

pub(crate) fn name_of(path: &Path) -> String {
    // A folder may be given as `.`.
    let full = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { full.file_name() } else { full.file_stem() };
    name.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
}
