use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fuelpit_server::Name;

use crate::output;
use crate::setup::DataFolder;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Create an account and print its API token; the server may be running
    AddUser {
        name: Name,
        /// Let it run the arena, and read every bot's code and logs
        #[arg(long)]
        admin: bool,
        #[command(flatten)]
        data: DataFolder,
        /// Print the name and token as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the whole arena to one new file; the server may be running
    Backup {
        file: PathBuf,
        #[command(flatten)]
        data: DataFolder,
    },
    /// Make a new data folder from a backup
    Restore {
        file: PathBuf,
        #[command(flatten)]
        data: DataFolder,
    },
}

impl Command {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(self) -> Result<()> {
        match self {
            Self::AddUser { name, admin, data, json } => add_user(&name, admin, data.path()?, json).await,
            Self::Backup { file, data } => back_up(data.path()?, file).await,
            Self::Restore { file, data } => {
                let (data, failure) = (data.path()?, || format!("cannot restore {}", file.display()));
                fuelpit_server::restore(&file, &data).await.with_context(failure)?;
                Ok(output::say(format_args!("restored {} into {}", file.display(), data.display()))?)
            }
        }
    }
}

async fn add_user(name: &Name, admin: bool, data: PathBuf, json: bool) -> Result<()> {
    let token = fuelpit_server::add_user(&data, name, admin)
        .await
        .with_context(|| format!("cannot open {}", data.display()))?;
    let token = token.with_context(|| format!("the name {name} is taken"))?;
    output::tell(format_args!("Added {name} to {}. This API token is not shown again:", data.display()));
    Ok(if json {
        output::say_json(&serde_json::json!({ "name": name.to_string(), "token": token }))
    } else {
        output::say(token)
    }?)
}

async fn back_up(data: PathBuf, file: PathBuf) -> Result<()> {
    ensure!(!file.exists(), "{} exists already, and a backup overwrites nothing", file.display());
    let failure = || format!("cannot back up {} to {}", data.display(), file.display());
    for name in fuelpit_server::back_up(&data, &file).await.with_context(failure)? {
        output::tell(format_args!("warning: the data folder has lost {name}, so the backup lacks it too"));
    }
    Ok(output::say(format_args!(
        "backed up {} to {}; keep it private, as it holds people's code",
        data.display(),
        file.display()
    ))?)
}
