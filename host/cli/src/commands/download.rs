use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fuelpit_core::StateHash;
use fuelpit_core::replay::Replay;
use serde::{Deserialize, Serialize};
use ureq::http::StatusCode;

use crate::output::{self, counted};
use crate::remote::{Account, Client, Filter, Refusal, ServerArgs};
use crate::{destination, parallel, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to save them; those that are there already are passed over
    #[arg(value_name = "DIR", default_value = "replays")]
    folder: PathBuf,
    /// Only those of this game
    #[arg(long)]
    game: Option<String>,
    /// Only those of this uploaded bot
    #[arg(long, value_name = "ID", conflicts_with = "competition")]
    bot: Option<u32>,
    /// Only the rated ones of your entry in this competition, whichever teammate's bot played
    #[arg(long, value_name = "ID")]
    competition: Option<u32>,
    /// Only the latest N
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    server: ServerArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    saved: usize,
    /// Those that were there already.
    kept: usize,
    /// Those that the server has dropped, or has sealed for now.
    unavailable: usize,
}

#[derive(Deserialize)]
struct Bot {
    id: i64,
}

#[derive(Deserialize)]
struct Competition {
    entrant_id: Option<i64>,
}

#[derive(Deserialize)]
struct Match {
    id: i64,
    result: Option<MatchResult>,
}

#[derive(Deserialize)]
struct MatchResult {
    /// `None` while the match is sealed.
    hash: Option<StateHash>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = self.game.as_deref().map(fuelpit_catalog::find).transpose().map_err(wrong_call)?;
        let game: Option<Filter> = game.map(|game| ("game", game.name().to_owned()));
        let (client, limit) = (self.server.client()?, self.limit.unwrap_or(usize::MAX));
        let mut finished = BTreeMap::new();
        for whose in self.whose(&client, game.clone())? {
            let is_finished = |found: &Match| found.result.is_some();
            let matches = client.list("/matches", game.iter().cloned().chain([whose]).collect(), limit, is_finished)?;
            finished.extend(matches.into_iter().filter_map(|Match { id, result }| Some((id, result?.hash))));
        }

        let shown = self.folder.display();
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make the folder {shown}"))?;
        let (mut report, bar) = (Report::default(), parallel::progress_bar(finished.len().min(limit) as u64));
        let mut broken = 0;
        for (id, hash) in finished.into_iter().rev().take(limit) {
            // The hash keeps two servers' matches apart. Both parts are numbers, so a server cannot choose the path.
            match hash.map(|hash| self.folder.join(format!("match-{id}-{hash}.fpr"))) {
                Some(path) if path.exists() => report.kept += 1,
                Some(path) => match fetch(&client, id, &path).with_context(|| report.stopped())? {
                    Fetched::Saved => report.saved += 1,
                    Fetched::Unavailable => report.unavailable += 1,
                    Fetched::Broken(cause) => {
                        bar.suspend(|| output::tell(format_args!("warning: match {id}: {cause}")));
                        broken += 1;
                    }
                },
                None => report.unavailable += 1,
            }
            bar.inc(1);
        }
        drop(bar);
        let saved = counted(report.saved, "replay", "replays");
        ensure!(broken == 0, "saved {saved}, but {broken} came broken from the server; try again, or tell its admin");

        if self.json {
            return Ok(output::say_json(&report)?);
        }
        let Report { kept, unavailable, .. } = report;
        Ok(output::say(format_args!(
            "saved {saved} in {shown} ({kept} there already, {unavailable} sealed or dropped)"
        ))?)
    }

    /// A filter for each list of matches that is wanted.
    fn whose(&self, client: &Client, game: Option<Filter>) -> Result<Vec<Filter>> {
        let me: Account = client.get("/me", &[])?;
        if let Some(id) = self.competition {
            let Competition { entrant_id } = client.get(&format!("/competitions/{id}"), &[])?;
            let entrant =
                entrant_id.ok_or_else(|| anyhow!("you have no entry in competition {id}; check its number"))?;
            return Ok(vec![("entrant_id", entrant.to_string())]);
        }
        let bots = match self.bot {
            Some(id) => vec![client.get(&format!("/bots/{id}"), &[])?],
            None => {
                let mine = game.into_iter().chain([("owner_id", me.id.to_string())]);
                client.list("/bots", mine.collect(), usize::MAX, |_| true)?
            }
        };
        Ok(bots.into_iter().map(|Bot { id }| ("bot_id", id.to_string())).collect())
    }
}

impl Report {
    fn stopped(&self) -> String {
        format!(
            "stopped after {}, and the same command will carry on from there",
            counted(self.saved, "replay", "replays")
        )
    }
}

enum Fetched {
    Saved,
    Unavailable,
    /// It must not stand in the way of the older ones.
    Broken(String),
}

/// The file appears only once it is whole.
fn fetch(client: &Client, id: i64, path: &Path) -> Result<Fetched> {
    const UNAVAILABLE: [StatusCode; 3] = [StatusCode::FORBIDDEN, StatusCode::NOT_FOUND, StatusCode::GONE];

    let file = match client.get_file(&format!("/matches/{id}/replay"), &[("logs", "true".to_owned())]) {
        Err(error) if error.downcast_ref().is_some_and(|it: &Refusal| UNAVAILABLE.contains(&it.status)) => {
            return Ok(Fetched::Unavailable);
        }
        Err(error)
            if error.downcast_ref().is_some_and(|it: &Refusal| it.status == StatusCode::INTERNAL_SERVER_ERROR) =>
        {
            return Ok(Fetched::Broken(error.to_string()));
        }
        other => other?,
    };
    if let Err(error) = Replay::from_bytes(&file) {
        return Ok(Fetched::Broken(error.to_string()));
    }
    destination::save(path, |saved| Ok(saved.write_all(&file)?)).map(|()| Fetched::Saved)
}
