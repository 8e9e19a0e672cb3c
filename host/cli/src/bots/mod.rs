//! From a BOT argument to an entrant.

mod admission;
pub(crate) mod debug_info;
mod field;
mod file;
mod subject;
mod teams_file;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::admission::Refused;
pub(crate) use self::admission::{Admission, Admitted};
pub(crate) use self::field::{Field, LeftOut};
pub(crate) use self::file::BotFile;
pub(crate) use self::subject::Subject;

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

/// As it was typed, unless that is only dots.
impl fmt::Display for BotArg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::House(name) => f.write_str(name),
            Self::Command(line) => write!(f, "cmd:{line}"),
            Self::Path(path) if path.file_name().is_none() => f.write_str(&name_of(path)),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

impl BotArg {
    pub(crate) fn is_house(&self) -> bool {
        matches!(self, Self::House(_))
    }

    /// The files and folders that it is made from.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::House(_) => Vec::new(),
            Self::Command(line) => {
                words(line).into_iter().flatten().map(PathBuf::from).filter(|path| path.exists()).collect()
            }
            Self::Path(path) => vec![path.clone()],
        }
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Timeout {
    /// How long a cmd: bot may take over a reply [default: no limit]
    #[arg(long = "timeout", value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
}

impl Timeout {
    fn duration(self) -> Option<Duration> {
        self.seconds.map(|seconds| Duration::from_secs(seconds.into()))
    }
}

/// `None` if a quote is not closed.
fn words(line: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path, not an escape.
    shlex::split(&if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() })
}

pub(crate) fn name_of(path: &Path) -> String {
    // A folder may be given as `.` or `..`.
    let full = if path.file_name().is_some() { path.to_owned() } else { path.canonicalize().unwrap_or_default() };
    let name = if path.is_dir() { full.file_name() } else { full.file_stem() };
    name.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
}
