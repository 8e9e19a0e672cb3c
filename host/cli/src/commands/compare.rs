use std::path::PathBuf;

use anyhow::{Result, bail};
use fuelpit_core::Seed;
use fuelpit_league::comparison::Sprt;

use crate::bots::{Admission, BotArg, Timeout};
use crate::comparison::{Comparison, Report, VaryArgs};
use crate::parallel::Workers;
use crate::settings::SettingArgs;
use crate::{interrupt, output, python, setup, wrong_call};

const GAMES: u32 = 100;
const GAMES_WITH_SPRT: u32 = 20_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// See `fuelpit games`
    game: String,
    /// The bot in question, as for `run`
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    new: BotArg,
    /// Its opponent, or several that it meets in turn
    #[arg(required = true, value_hint = clap::ValueHint::AnyPath)]
    old: Vec<BotArg>,
    /// How many games to play at most [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop as soon as the games have answered the question
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that --sprt is to find; half of it takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = 20, requires = "sprt", value_parser = clap::value_parser!(u32).range(1..=400))]
    margin: u32,
    /// Decides the seed of every game [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// The seats of a match; OLD takes all but one [default: 2, if the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    settings: SettingArgs,
    #[command(flatten)]
    vary: VaryArgs,
    /// How many of the worst losses to save as replays
    #[arg(long, value_name = "N", default_value_t = 3)]
    losses: u16,
    /// Where to save them
    #[arg(long, value_name = "DIR", default_value = "losses")]
    out: PathBuf,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    timeout: Timeout,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = fuelpit_catalog::find(&self.game).map_err(wrong_call)?;
        let seed = self.seed.map_or_else(fuelpit_referee::random_seed, Ok)?;
        let (variants, seating) = self.vary.read(&self.settings, game, self.seats, seed)?;
        if self.losses > 0 && self.out.is_file() {
            bail!("{} is a file; give --out a folder for the worst losses", self.out.display());
        }

        let loader = &setup::loader_for_many(python::with_progress(), self.workers.count())?;
        let start_fuel = variants.iter().map(|variant| variant.start_fuel).max().unwrap_or(0);
        let admission = Admission { loader, game, start_fuel, timeout: self.timeout };
        let comparison = Comparison {
            game,
            seed,
            seating,
            variants,
            challenger: admission.entrant(&self.new)?,
            opponents: self.old.iter().map(|bot| admission.entrant(bot)).collect::<Result<_>>()?,
            games: self.games.unwrap_or(if self.sprt { GAMES_WITH_SPRT } else { GAMES }) as usize,
            sprt: self.sprt.then_some(Sprt { margin: self.margin.into() }),
            losses_kept: self.losses.into(),
        };

        interrupt::listen()?;
        let findings = comparison.play(self.workers)?;
        let (losses, trouble) = findings.losses.save(&self.out, game);
        let names: Vec<String> = self.old.iter().map(ToString::to_string).collect();
        let report = Report::new(&comparison, &findings, &names, losses);
        findings.tell_faults(&self.new.to_string(), &names);
        let printed = if self.json { output::say_json(&report) } else { report.say(&self.new.to_string()) };
        trouble?;
        Ok(printed?)
    }
}
