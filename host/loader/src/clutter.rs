//! What editors, archivers and tools leave beside a bot, and that is no part of it.
//!
//! The Python SDK's `Source.at` has the same rules for folders, for bots that run outside the sandbox.

use std::collections::HashSet;
use std::path::Path;

use crate::archive::PATH_BYTES;

const ENVIRONMENT_MARK: &str = "pyvenv.cfg";
/// Their folders are clutter as a whole: a virtual environment, and a build folder.
const MARKS: [&str; 2] = [ENVIRONMENT_MARK, "CACHEDIR.TAG"];
/// `python -m venv .` marks the bot's own folder. Then only these are clutter.
const ENVIRONMENT_FOLDERS: [&str; 7] = ["bin", "include", "Include", "lib", "Lib", "lib64", "Scripts"];

/// Whether a file or folder is clutter by its name alone.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "node_modules", "Icon\r", "Thumbs.db", "desktop.ini"].contains(&name)
        || [".pyc", ".fpr"].iter().any(|extension| name.ends_with(extension))
}

/// Whether an entry of a folder on disk is clutter, by its name or by a mark.
pub(crate) fn is_clutter_in(folder: &Path, name: &str) -> bool {
    is_clutter(name)
        || (ENVIRONMENT_FOLDERS.contains(&name) && folder.join(ENVIRONMENT_MARK).exists())
        || MARKS.iter().any(|mark| folder.join(name).join(mark).exists())
}

/// The same marks, in a zip's list of indices and paths.
pub(crate) fn remove_marked_folders(files: &mut Vec<(usize, String)>) {
    let marks = files.iter().filter_map(|(_, path)| path.rsplit_once('/').filter(|(_, name)| MARKS.contains(name)));
    let marked: HashSet<&str> = marks.map(|(folder, _)| folder).filter(|folder| folder.len() <= PATH_BYTES).collect();
    let holds_all = |folder: &str| {
        files.iter().all(|(_, path)| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
    };
    let narrow = |folder: &str| match holds_all(folder) {
        true => ENVIRONMENT_FOLDERS.map(|name| format!("{folder}/{name}")).to_vec(),
        false => vec![folder.to_owned()],
    };
    let cluttered: HashSet<String> = marked.into_iter().flat_map(narrow).collect();
    files.retain(|(_, path)| {
        let mut ends = path.match_indices('/').map(|(end, _)| end).take_while(|&end| end <= PATH_BYTES);
        !ends.any(|end| cluttered.contains(&path[..end]))
    });
}
