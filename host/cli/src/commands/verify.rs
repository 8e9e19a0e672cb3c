use std::path::PathBuf;

use anyhow::{Context, Result};
use fuelpit_core::replay::Ending;

use crate::{input, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file
    file: PathBuf,
    /// Print the result as JSON, as `run` does
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (replay, _) = input::replay(&self.file)?;
        fuelpit_catalog::verify(&replay).with_context(|| self.file.display().to_string())?;
        if self.json {
            return Ok(output::say_json(&replay.result())?);
        }
        let stopped = if replay.header.ending == Ending::Stopped { ", where the match was stopped" } else { "" };
        output::say(format_args!("ok: the actions in {} lead to this result{stopped}", self.file.display()))?;
        Ok(output::say_result(&replay.result())?)
    }
}
