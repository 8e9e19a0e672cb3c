//! Notices saves by looking at the files. The system's events do not cross network drives or a container's mounts,
//! and lose a file that an editor replaces by renaming another over it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::interrupt;
use crate::project::Project;

const PAUSE: Duration = Duration::from_millis(100);

/// Each file, with its date and length.
type Snapshot = Vec<(PathBuf, Option<SystemTime>, u64)>;

pub(super) struct Sources {
    /// Files and folders.
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    /// From before the last match, so a save during a build or a match counts too.
    played: Snapshot,
}

impl Sources {
    pub(super) fn new(inputs: Vec<PathBuf>, outputs: &[PathBuf]) -> Self {
        let mut sources = Self { inputs, outputs: outputs.to_vec(), played: Vec::new() };
        sources.played = sources.look();
        sources
    }

    pub(super) fn is_any_missing(&self) -> bool {
        self.inputs.iter().any(|path| !path.exists())
    }

    /// Waits until the files have changed and come to rest. Returns false on Ctrl-C.
    pub(super) fn await_change(&mut self) -> bool {
        let mut last = None;
        while !interrupt::has_come() {
            let now = self.look();
            if now != self.played && last.as_ref() == Some(&now) {
                self.played = now;
                return true;
            }
            last = Some(now);
            std::thread::sleep(PAUSE);
        }
        false
    }

    fn look(&self) -> Snapshot {
        let files = self.inputs.iter().flat_map(|input| match Project::at(input) {
            _ if !input.is_dir() => vec![input.clone()],
            Ok(Some(project)) => project.sources().unwrap_or_default(),
            _ => fuelpit_loader::files_in(input).unwrap_or_default(),
        });
        let stamp = |path: PathBuf| fs::metadata(&path).ok().map(|file| (path, file.modified().ok(), file.len()));
        files.filter(|path| !is_editors_own(path) && !self.is_output(path)).filter_map(stamp).collect()
    }

    fn is_output(&self, path: &Path) -> bool {
        let is_same = |output: &PathBuf| {
            output.file_name() == path.file_name() && output.canonicalize().ok() == path.canonicalize().ok()
        };
        self.outputs.iter().any(is_same)
    }
}

/// A backup, or what Emacs writes between saves.
fn is_editors_own(path: &Path) -> bool {
    path.file_name().unwrap_or_default().to_string_lossy().ends_with(['~', '#'])
}
