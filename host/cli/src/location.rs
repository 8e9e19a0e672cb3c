//! The options that say where an arena is kept, and the one for its broker.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use fuelpit_server::Location;

use crate::wrong_call;

#[derive(clap::Args)]
pub(crate) struct DataFolder {
    /// The arena's data folder [default: `fuelpit` in your user's data folder]
    #[arg(long, value_name = "DIR", env = "FUELPIT_DATA")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub(crate) fn path(self) -> Result<PathBuf> {
        // SQLite needs a local disk. On macOS the folder `fuelpit` there also has the logins, and on Windows the cache.
        let name = if cfg!(any(windows, target_os = "macos")) { "fuelpit/arena" } else { "fuelpit" };
        self.data
            .or_else(|| Some(dirs::data_local_dir()?.join(name)))
            .context("this user has no home folder; pass --data DIR")
    }
}

#[derive(clap::Args)]
pub(crate) struct LocationArgs {
    #[command(flatten)]
    data: DataFolder,
    /// PostgreSQL, as postgres://USER:PASSWORD@HOST/NAME [default: SQLite, in the data folder]
    #[arg(long, value_name = "URL", env = "FUELPIT_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// A bucket for bots and replays, as s3://BUCKET/PATH [default: the data folder]
    #[arg(long, value_name = "URL", env = "FUELPIT_STORAGE", hide_env_values = true)]
    storage: Option<String>,
}

impl LocationArgs {
    pub(crate) fn location(self) -> Result<Location> {
        let (database, storage) = (url("--database", self.database)?, url("--storage", self.storage)?);
        Ok(Location { folder: self.data.path()?, database, storage })
    }
}

/// Not left to clap, whose error would repeat the password. An empty variable counts as none.
pub(crate) fn url<T: FromStr<Err: std::fmt::Display>>(flag: &str, text: Option<String>) -> Result<Option<T>> {
    let parse = |text: String| text.trim().parse().map_err(|error| wrong_call(format!("{flag} is wrong: {error}")));
    text.filter(|text| !text.trim().is_empty()).map(parse).transpose()
}
