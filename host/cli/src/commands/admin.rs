use anyhow::{Context, Result};
use fuelpit_server::Name;

use crate::output;
use crate::setup::DataFolder;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Create an account and print its API token; the server may be running
    AddUser {
        name: Name,
        /// Let it read every bot's code and logs
        #[arg(long)]
        admin: bool,
        #[command(flatten)]
        data: DataFolder,
        /// Print the name and token as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(self) -> Result<()> {
        let Self::AddUser { name, admin, data, json } = self;
        let data = data.path()?;
        let token = fuelpit_server::add_user(&data, &name, admin)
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
}
