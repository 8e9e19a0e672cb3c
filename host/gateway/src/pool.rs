//! The file by which clients find a gateway that is free.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, process};

use crate::Report;

/// The file exists between `offer` and `withdraw`. Trouble with it is reported, and is never fatal.
pub(crate) struct PoolFile {
    pool: PathBuf,
    file: PathBuf,
    /// Outside the pool, where clients delete whatever is not named for a process.
    draft: PathBuf,
    content: String,
    report: Report,
}

impl PoolFile {
    pub(crate) fn new(game_folder: &Path, port: u16, report: Report) -> Self {
        let (pools, pid) = (game_folder.join("aimod").join("pools"), process::id().to_string());
        let pool = pools.join("default");
        Self {
            file: pool.join(&pid),
            draft: pools.with_file_name(format!("{pid}.part")),
            pool,
            content: format!(r#"{{"port":{port},"fastrun":true,"nographics":false}}"#),
            report,
        }
    }

    pub(crate) fn offer(&self) {
        if let Err(error) = self.write() {
            (self.report)(&format!("clients cannot find this gateway: cannot write {}: {error}", self.file.display()));
        }
    }

    pub(crate) fn withdraw(&self) {
        match fs::remove_file(&self.file) {
            Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                (self.report)(&format!("cannot remove {}: {error}", self.file.display()));
            }
            _ => {}
        }
    }

    fn write(&self) -> io::Result<()> {
        fs::create_dir_all(&self.pool)?;
        crate::write_whole(&self.file, &self.draft, self.content.as_bytes())
    }
}

impl Drop for PoolFile {
    fn drop(&mut self) {
        self.withdraw();
    }
}
