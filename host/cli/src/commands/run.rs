use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use fuelpit_core::Seed;
use fuelpit_core::replay::Replay;
use fuelpit_referee::{Match, MatchError};
use fuelpit_sandbox::{BotThread, HostFault};

use crate::entrants::{Admission, BotArg};
use crate::settings::SettingArgs;
use crate::{destination, output, python, setup, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// See `fuelpit games`
    game: String,
    /// One for each seat: a .py, .wasm or .zip file, a folder, a house bot such as @champion, or "cmd:PROGRAM ARGS"
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<BotArg>,
    /// The same bots, seed and settings give the same match [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    settings: SettingArgs,
    /// Save the replay, with the bots' logs
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How long a cmd: bot may take over a reply [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Do not print your bots' logs
    #[arg(long, short)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = fuelpit_catalog::find(&self.game).map_err(wrong_call)?;
        let seed = self.seed.map_or_else(fuelpit_referee::random_seed, Ok)?;
        let settings = self.settings.read(game, self.bots.len(), seed)?;
        self.out.as_deref().map(check_destination).transpose()?;

        let admission = Admission {
            loader: &setup::loader(python::with_progress())?,
            game,
            start_fuel: game.check(&settings, self.bots.len(), seed)?.start,
            timeout: self.timeout.map(|seconds| Duration::from_secs(seconds.into())),
        };
        let entrants = &self.bots.iter().map(|bot| admission.entrant(bot)).collect::<Result<Vec<_>>>()?;
        let played = BotThread::run(|thread| Match { seed, settings: &settings, entrants }.play(game, thread))?;
        let mut replay = match played {
            Err(MatchError::Host(fault @ HostFault::Command(..))) => bail!(fault),
            other => other.context("the match has no result, through no fault of the bots; run it again")?,
        };
        for (bot, journal) in self.bots.iter().zip(replay.journals.iter_mut().flatten()) {
            bot.restore_file_name(journal);
        }

        // Saved first, so that a closed pipe cannot lose it; reported last, so that a full disk cannot lose the result.
        let saved = self.out.map(|path| destination::save(&path, |file| Ok(file.write_all(&replay.to_bytes())?)));
        if !self.quiet {
            tell_logs(&replay, |seat| !self.bots[seat].is_house());
        }
        let result = replay.result();
        let printed = if self.json { output::say_json(&result) } else { output::say_result(&result) };
        saved.transpose()?;
        Ok(printed?)
    }
}

/// Catches a wrong `--out` before the match is played.
fn check_destination(path: &Path) -> Result<()> {
    let mut start = [0; 4];
    destination::check(path)?;
    if path.is_file()
        && (path.extension().is_some_and(|extension| extension == "py" || extension == "zip")
            || fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"\0asm")
    {
        return Err(wrong_call(format!("{} is a bot, and --out would overwrite it with the replay", path.display())));
    }
    Ok(())
}

fn tell_logs(replay: &Replay, is_wanted: impl Fn(usize) -> bool) {
    let journals = replay.journals.iter().enumerate().filter(|&(seat, _)| is_wanted(seat));
    let mut notes: Vec<_> = journals
        .flat_map(|(seat, journal)| journal.iter().flat_map(|kept| &kept.notes).map(move |note| (seat, note)))
        .collect();
    notes.sort_by_key(|(_, note)| note.turn);
    for (seat, note) in notes {
        for line in note.log.lines() {
            output::tell(format_args!("seat {seat}, turn {}: {line}", note.turn));
        }
    }
}
