use std::io::{Read, Seek};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use fuelpit_core::replay::Ending;
use fuelpit_league::bundle::{self, Report};

use crate::standings::Summary;
use crate::{input, match_report, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file, or a tournament's bundle
    file: PathBuf,
    /// Print the result as JSON, as `run` or `league` does
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        match input::zip(&self.file) {
            Some(zip) => self.bundle(zip),
            None => self.replay(),
        }
    }

    fn bundle(&self, zip: impl Read + Seek) -> Result<()> {
        let shown = self.file.display();
        let Report { manifest, findings } = bundle::check(zip).with_context(|| shown.to_string())?;
        if !findings.is_empty() {
            findings.iter().for_each(output::tell);
            bail!("{shown} does not hold up: {} above", output::counted(findings.len(), "finding", "findings"));
        } else if self.json {
            return Ok(output::say_json(&Summary::of(&manifest))?);
        }
        output::say(format_args!("ok: the seed and the replays in {shown} lead to this ranking"))?;
        output::say(format_args!(
            "compare the seed's hash with the one published before play: {}",
            manifest.commitment
        ))?;
        Ok(Summary::of(&manifest).say()?)
    }

    fn replay(&self) -> Result<()> {
        let (replay, _) = input::replay(&self.file)?;
        fuelpit_catalog::verify(&replay).with_context(|| self.file.display().to_string())?;
        if self.json {
            return Ok(output::say_json(&replay.result())?);
        }
        let stopped = if replay.header.ending == Ending::Stopped { ", where the match was stopped" } else { "" };
        output::say(format_args!("ok: the actions in {} lead to this result{stopped}", self.file.display()))?;
        Ok(match_report::say_result(&replay.result())?)
    }
}
