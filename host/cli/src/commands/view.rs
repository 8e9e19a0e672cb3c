use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{input, output, setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file
    file: PathBuf,
    /// Where to serve the page; port 0 means any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0")]
    listen: String,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    #[tokio::main(flavor = "current_thread")]
    pub(crate) async fn run(self) -> Result<()> {
        let (replay, file) = input::replay(&self.file)?;
        fuelpit_catalog::rules_of(&replay).with_context(|| self.file.display().to_string())?;
        let stop = setup::stop_signal()?;
        let (listener, address) = setup::listen(&self.listen).await?;
        output::say(format_args!("listening on http://{address}"))?;
        let is_open = !self.no_open && open::that_detached(format!("http://{address}")).is_ok();
        output::tell(if is_open {
            "Press Ctrl-C to stop."
        } else {
            "Open that address in a browser. Press Ctrl-C to stop."
        });

        let title = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        fuelpit_server::serve_replay(listener, title, file, stop).await;
        Ok(())
    }
}
