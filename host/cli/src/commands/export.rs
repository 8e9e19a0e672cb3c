use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fuelpit_core::replay::withhold_journals;
use serde_json::json;

use crate::{destination, input, output, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file
    file: PathBuf,
    /// Where to write the page [default: beside the replay, ending in .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the bots' logs, drawings and fault details, for anyone who has the page to read
    #[arg(long)]
    logs: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (replay, file) = input::replay(&self.file)?;
        fuelpit_catalog::rules_of(&replay).with_context(|| self.file.display().to_string())?;
        let out = self.out.unwrap_or_else(|| self.file.with_extension("html"));
        if out.canonicalize().is_ok_and(|out| self.file.canonicalize().is_ok_and(|file| file == out)) {
            return Err(wrong_call(format!("{} is the replay itself; name another file with --out", out.display())));
        }
        destination::check(&out)?;

        let title = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let page = fuelpit_server::export_replay(&title, &withhold_journals(&file, |_| self.logs)?);
        destination::save(&out, |file| Ok(file.write_all(page.as_bytes())?))?;
        let journals = || replay.journals.iter().flatten();
        if !self.logs && journals().any(|journal| !journal.notes.is_empty()) {
            output::tell("The bots' logs were left out; --logs keeps them.");
        }
        if self.json {
            let logs = self.logs && journals().next().is_some();
            return Ok(output::say_json(&json!({ "file": out.to_string_lossy(), "logs": logs }))?);
        }
        Ok(output::say(out.display())?)
    }
}
