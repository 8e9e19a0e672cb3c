use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fuelpit_server::{AccountKind, Location, Moved, Name};

use crate::location::{DataFolder, LocationArgs};
use crate::{output, wrong_call};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Create an account and print its API token; the server may be running
    AddUser {
        name: Name,
        /// Let it run the arena, and read every bot's code and logs
        #[arg(long)]
        admin: bool,
        /// Let it play the arena's matches with `fuelpit worker`, and do nothing else
        #[arg(long, conflicts_with = "admin")]
        worker: bool,
        #[command(flatten)]
        location: LocationArgs,
        /// Print the name and token as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the whole arena to one new file; the server may be running
    Backup {
        file: PathBuf,
        #[command(flatten)]
        location: LocationArgs,
    },
    /// Make a new data folder from a backup
    Restore {
        file: PathBuf,
        #[command(flatten)]
        data: DataFolder,
    },
    /// Copy a stopped arena from its data folder to PostgreSQL, to a bucket, or to both
    Move {
        #[command(flatten)]
        location: LocationArgs,
    },
}

impl Command {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(self) -> Result<()> {
        match self {
            Self::AddUser { name, admin, worker, location, json } => {
                let kind = match (admin, worker) {
                    (true, _) => AccountKind::Admin,
                    (_, true) => AccountKind::Worker,
                    _ => AccountKind::User,
                };
                add_user(&name, kind, &location.location()?, json).await
            }
            Self::Backup { file, location } => back_up(&location.location()?, &file).await,
            Self::Restore { file, data } => {
                let (data, failure) = (data.path()?, || format!("cannot restore {}", file.display()));
                fuelpit_server::restore(&file, &data).await.with_context(failure)?;
                Ok(output::say(format_args!("restored {} into {}", file.display(), data.display()))?)
            }
            Self::Move { location } => move_arena(&location.location()?).await,
        }
    }
}

async fn add_user(name: &Name, kind: AccountKind, location: &Location, json: bool) -> Result<()> {
    let token =
        fuelpit_server::add_user(location, name, kind).await.with_context(|| format!("cannot open {location}"))?;
    let token = token.with_context(|| format!("the name {name} is taken"))?;
    let place = location.database.as_ref().map_or_else(|| location.folder.display().to_string(), ToString::to_string);
    output::tell(format_args!("Added {name} to {place}. This API token is not shown again:"));
    Ok(if json {
        output::say_json(&serde_json::json!({ "name": name.to_string(), "token": token }))
    } else {
        output::say(token)
    }?)
}

async fn back_up(location: &Location, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "{} exists already, and a backup overwrites nothing", file.display());
    let failure = || format!("cannot back up {location} to {}", file.display());
    for name in fuelpit_server::back_up(location, file).await.with_context(failure)? {
        output::tell(format_args!("warning: the arena has lost {name}, so the backup lacks it too"));
    }
    Ok(output::say(format_args!(
        "backed up {location} to {}; keep it private, as it holds people's code",
        file.display()
    ))?)
}

async fn move_arena(to: &Location) -> Result<()> {
    if to.database.is_none() && to.storage.is_none() {
        return Err(wrong_call("say where to move it, with --database, --storage or both"));
    }
    let from = to.folder.display();
    let Moved { rows, files, lost } =
        fuelpit_server::move_arena(to).await.with_context(|| format!("cannot move {from} to {to}"))?;
    for name in lost {
        output::tell(format_args!("warning: the arena had lost {name} before the move"));
    }
    if let Some(database) = &to.database {
        output::say(format_args!("copied {} to {database}", output::counted(rows, "row", "rows")))?;
    }
    if let Some(storage) = &to.storage {
        output::say(format_args!("copied {} to {storage}", output::counted(files, "file", "files")))?;
    }
    Ok(output::say(format_args!("nothing was deleted from {from}; from now on, give `serve` these same options"))?)
}
