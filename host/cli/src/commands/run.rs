use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use fuelpit_catalog::Entry;
use fuelpit_core::replay::Replay;
use fuelpit_core::{Seat, Seed};
use fuelpit_loader::Loader;
use fuelpit_referee::{Match, MatchError};
use fuelpit_sandbox::{BotThread, HostFault};

use crate::bots::{Admission, BotArg, Timeout};
use crate::profile::ProfileArgs;
use crate::settings::SettingArgs;
use crate::watch::WatchArgs;
use crate::{destination, interrupt, match_report, output, python, setup, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// See `fuelpit games`
    game: String,
    /// One for each seat: a project or other folder, a .py, .wasm or .zip file, a house bot such as @champion, or
    /// "cmd:PROGRAM ARGS"
    #[arg(required = true, value_name = "BOT", value_hint = clap::ValueHint::AnyPath)]
    bots: Vec<BotArg>,
    /// The same bots, seed and settings give the same match [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    settings: SettingArgs,
    /// Save the replay, with the bots' logs
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    timeout: Timeout,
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
        self.out.as_deref().map(|path| destination::check_is_no_bot(path, "--out")).transpose()?;
        let loader = setup::loader(python::with_progress())?;
        if !self.watch.is_on {
            return self.play(game, seed, &loader).map(drop);
        }

        let inputs: Vec<PathBuf> = self.bots.iter().flat_map(BotArg::paths).chain(self.settings.files(game)).collect();
        if inputs.is_empty() {
            return Err(wrong_call("--watch has no file to watch; give one of the seats to a bot of your own"));
        }
        let outputs: Vec<PathBuf> = self.out.iter().chain(&self.profile.path).cloned().collect();
        self.watch.run(inputs, &outputs, self.json, || self.play(game, seed, &loader))
    }

    /// Plays and reports one match, unless Ctrl-C stops it.
    fn play(&self, game: &Entry, seed: Seed, loader: &Loader) -> Result<Option<Replay>> {
        let settings = self.settings.clone().read(game, self.bots.len(), seed)?;
        let start_fuel = game.check(&settings, self.bots.len(), seed)?.start;
        let admission = Admission { loader, game, start_fuel, timeout: self.timeout };
        let bots = self.bots.iter().map(|bot| admission.admit(bot)).collect::<Result<Vec<_>>>()?;
        let is_own = |seat: Seat| !self.bots[seat.index()].is_house();
        let has_own = !self.bots.iter().all(BotArg::is_house);
        let profiled = self.profile.choose((0..).map(Seat).zip(&bots).filter(|&(seat, _)| is_own(seat) || !has_own))?;

        let entrants: Vec<_> = bots.iter().map(|bot| bot.entrant.clone()).collect();
        let order = Match { seed, settings: &settings, entrants: &entrants };
        let (replay, _) = match BotThread::run(|thread| order.play_while(game, thread, &|_| !interrupt::has_come()))? {
            _ if interrupt::has_come() => return Ok(None),
            Err(MatchError::Host(fault @ HostFault::Command(..))) => bail!(fault),
            other => other.context("the match has no result, through no fault of the bots; run it again")?,
        };

        // Saved first, so that a closed pipe cannot lose it; reported last, so that a full disk cannot lose the result.
        let saved =
            self.out.as_ref().map(|path| destination::save(path, |file| Ok(file.write_all(&replay.to_bytes())?)));
        if !self.quiet {
            match_report::tell_logs(&replay, is_own);
        }
        let result = replay.result();
        let printed = if self.json { output::say_json(&result) } else { match_report::say_result(&result) };
        saved.transpose()?;
        self.profile.report(&replay, &profiled)?;
        printed?;
        Ok(Some(replay))
    }
}
