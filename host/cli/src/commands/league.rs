use std::collections::BTreeMap;
use std::fs;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::replay::Fault;
use fuelpit_core::settings::Changes;
use fuelpit_league::bundle::{self, Manifest, Terms};
use fuelpit_league::{Fixture, Format, MatchId, Plan, Played, Player, Results, Seating, Tournament};
use fuelpit_referee::{Agent, Entrant, Match};
use serde::Serialize;
use tempfile::TempDir;

use crate::bots::{Admission, BotArg, Field, LeftOut, Timeout};
use crate::output::counted;
use crate::parallel::{self, Workers};
use crate::settings::SettingArgs;
use crate::standings::Summary;
use crate::{destination, input, output, python, setup, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// See `fuelpit games`
    game: String,
    /// The entrants, top seed first: bots as for `run`, but built already, or a teams.json that lists several
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<BotArg>,
    /// [default: round-robin; swiss for more than two seats; common-seeds for bots that play alone]
    #[arg(long, value_parser = PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    /// Decides every draw and every match [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// How many seeds each meeting plays [default: 1]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// For swiss and common-seeds
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The seats of a match [default: 2, if the game allows]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    settings: SettingArgs,
    /// Save a zip of all the replays, which `fuelpit verify` checks
    #[arg(long, value_name = "BUNDLE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    timeout: Timeout,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    left_out: &'a [LeftOut],
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = fuelpit_catalog::find(&self.game).map_err(wrong_call)?;
        let secret = self.seed.map_or_else(fuelpit_referee::random_seed, Ok)?;
        let (settings, seating) = self.settings.read_with_seating(game, self.seats, secret)?;
        let (Seating::Rivals(seats) | Seating::Alone(seats)) = seating;
        let sides = game.sides(&settings)?;
        let format = self.format.unwrap_or(Format::usual(seating));
        let plan = Plan { format, seating, players: 2, seeds: self.seeds, rounds: self.rounds };
        // The smallest field shows a wrong plan before any bot is loaded.
        Tournament::new(plan, secret).map_err(wrong_call)?;
        self.out.as_deref().map(check_destination).transpose()?;

        let admission = Admission {
            loader: &setup::loader_for_many(python::with_progress(), self.workers.count())?,
            game,
            start_fuel: game.check(&settings, seats, secret)?.start,
            timeout: self.timeout,
        };
        let field = &Field::admit(&self.bots, &admission, sides.team_files.is_some(), self.workers)?;
        let players = field.entrants.len();
        if players < 2 && !field.left_out.is_empty() {
            bail!("a tournament needs two bots that load, and this one has {players}");
        }
        let tournament = Tournament::new(Plan { players, ..plan }, secret).map_err(wrong_call)?;

        let replays = self.out.as_ref().map(|_| TempDir::new()).transpose()?;
        let venue = Venue { game, settings: &settings, field, replays: replays.as_ref().map(TempDir::path) };
        let manifest = Manifest::new(venue.terms(format), &tournament, &venue.play(&tournament, self.workers)?);

        // Saved first, so that a closed pipe cannot lose it; reported last, so that a full disk cannot lose the result.
        let saved = self.out.zip(venue.replays).map(|(path, replays)| {
            let replay = |id| fs::read(replay_path(replays, id));
            destination::save(&path, |file| Ok(bundle::write(BufWriter::new(file), &manifest, replay)?))
        });
        let report = Report { summary: Summary::of(&manifest), left_out: &field.left_out };
        let printed = if self.json { output::say_json(&report) } else { report.summary.say() };
        saved.transpose()?;
        Ok(printed?)
    }
}

fn check_destination(path: &Path) -> Result<()> {
    destination::check(path)?;
    let has_content = fs::metadata(path).is_ok_and(|existing| existing.is_file() && existing.len() > 0);
    if has_content && !input::zip(path).is_some_and(bundle::is_bundle) {
        return Err(wrong_call(format!("{} is not a bundle, and --out would overwrite it", path.display())));
    }
    Ok(())
}

fn replay_path(folder: &Path, id: MatchId) -> PathBuf {
    folder.join(id.to_string())
}

struct Venue<'a> {
    game: &'a Entry,
    settings: &'a Changes,
    field: &'a Field,
    /// Where replays wait for the bundle, if there is to be one.
    replays: Option<&'a Path>,
}

impl Venue<'_> {
    fn terms(&self, format: Format) -> Terms {
        let entry = |Entrant { name, bot }: &Entrant| bundle::Entry {
            name: name.clone(),
            bot: if let Agent::Sandboxed(bot) = bot { bot.hash().to_owned() } else { String::new() },
        };
        Terms {
            title: format!("{}: {}", self.game.title, format.title()),
            rules: self.game.rules.to_string(),
            settings: self.settings.clone(),
            entries: self.field.entrants.iter().map(entry).collect(),
        }
    }

    fn play(&self, tournament: &Tournament, workers: Workers) -> Result<Results> {
        let bar = parallel::progress_bar(tournament.plan().matches());
        let mut results = Results::new();
        // By player: how many faults it had, and the first.
        let mut faults: BTreeMap<Player, (usize, MatchId, Fault)> = BTreeMap::new();
        loop {
            let due: Vec<Fixture> = tournament.progress(&results).due().cloned().collect();
            if due.is_empty() {
                break;
            }
            bar.set_length(tournament.plan().matches().max((results.len() + due.len()) as u64));
            let play = |fixture: Fixture, thread: &_| {
                let entrants: Vec<_> =
                    fixture.lineup.iter().map(|&player| self.field.entrants[player].clone()).collect();
                let setup = Match { seed: fixture.seed, settings: self.settings, entrants: &entrants };
                let mut replay = parallel::play(self.game, setup, thread)?;
                let result = replay.result();
                if let Some(folder) = self.replays {
                    replay.journals.fill(None);
                    fs::write(replay_path(folder, fixture.id), replay.to_bytes())?;
                }
                bar.inc(1);
                Ok((fixture, result))
            };
            workers.run(due.into_iter(), play, |(Fixture { id, lineup, .. }, result)| {
                results.insert(id, Played::from(&result));
                for (player, seat) in lineup.into_iter().zip(result.seats) {
                    seat.faults.into_iter().for_each(|fault| faults.entry(player).or_insert((0, id, fault)).0 += 1);
                }
                Ok(())
            })?;
        }
        drop(bar);

        for (player, (count, id, Fault { turn, message, .. })) in faults {
            let (name, count) = (&self.field.entrants[player].name, counted(count, "fault", "faults"));
            output::tell(format_args!("{name} had {count}. First, in turn {turn} of match {id}, it {message}\n"));
        }
        Ok(results)
    }
}
