use std::io;

use anyhow::{Result, anyhow, bail};
use fuelpit_core::replay::{Fault, Replay};
use fuelpit_core::text::{abbreviated, grouped};
use fuelpit_core::{FuelBudget, Seed};
use fuelpit_loader::Terms;
use fuelpit_referee::{Agent, Entrant, Match, Usage};
use fuelpit_sandbox::{BotThread, limits};
use serde::Serialize;

use crate::bots::{Admission, BotArg, Subject, Timeout};
use crate::output::{self, counted, say};
use crate::settings::SettingArgs;
use crate::{parallel, python, setup};

const OPPONENT: &str = "@random";
const SKIPPED: &str = "[arena] skipped: ";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    /// That of the short match
    #[arg(long, value_name = "N", default_value = "1")]
    seed: Seed,
    /// Where the match is cut short
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
    #[command(flatten)]
    settings: SettingArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    rules: String,
    /// That of the bot's file.
    hash: String,
    size: usize,
    seed: Seed,
    turns: u32,
    fuel: Fuel,
    /// In bytes.
    memory: Gauge,
    /// Why the rules skipped any actions.
    skipped: Vec<Skipped>,
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct Fuel {
    start: Gauge,
    /// What is allowed is a turn's income. A bot that uses more is living on its bank.
    mean_turn: Gauge,
    tightest_turn: Option<TurnGauge>,
}

#[derive(Clone, Copy, Serialize)]
struct Gauge {
    used: u64,
    allowed: u64,
}

#[derive(Serialize)]
struct TurnGauge {
    turn: u32,
    #[serde(flatten)]
    gauge: Gauge,
}

#[derive(Serialize)]
struct Skipped {
    turn: u32,
    reason: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let bot = self.subject.find()?;
        let (game, shown, seed) = (bot.game("check")?, bot.path.display().to_string(), self.seed);
        let seat_counts: Vec<usize> = game.seat_counts().collect();
        let (settings, seats) = self.settings.read_for_any(game, &seat_counts, seed)?;
        let budget = game.check(&settings, seats, seed)?;

        let loader = &setup::loader(python::with_progress())?;
        let admission = Admission { loader, game, start_fuel: budget.start, timeout: Timeout::default() };
        let mut entrants = vec![admission.admit_file(&bot.path, &bot.file)?.entrant];
        // A server knows neither the file's name nor our settings.
        let terms = Terms { rules: game.rules, start_fuel: game.fuel.start };
        loader.admit(&bot.file.bytes, terms).map_err(|error| anyhow!(error.sentence(&shown)))?;
        for _ in 1..seats {
            entrants.push(admission.entrant(&BotArg::House(OPPONENT.to_owned()))?);
        }

        let play = |entrants: &[Entrant]| {
            let order = Match { seed, settings: &settings, entrants };
            BotThread::run(|thread| parallel::play_while(game, order, thread, &|turns| turns < self.turns))?
        };
        let (mut played, mut opponent) = (play(&entrants)?, (seats > 1).then_some(OPPONENT));
        // On very little fuel the opponent may be the one to fault, and that can end the match before it shows anything.
        if played.0.header.seats[1..].iter().any(|seat| !seat.result.faults.is_empty()) {
            entrants[1..].iter_mut().for_each(|entrant| entrant.bot = Agent::Hand);
            (played, opponent) = (play(&entrants)?, Some("an opponent that does nothing"));
        }
        let (replay, usage) = played;
        let report = Report::new(&bot.file.bytes, &replay, &usage[0], &budget);
        let printed = if self.json { output::say_json(&report) } else { report.say(&shown, opponent) };
        if !report.faults.is_empty() {
            bail!("{shown} would be accepted, but it had {}", counted(report.faults.len(), "fault", "faults"));
        }
        Ok(printed?)
    }
}

impl Report {
    fn new(file: &[u8], replay: &Replay, usage: &Usage, budget: &FuelBudget) -> Self {
        let notes = replay.journals[0].iter().flat_map(|journal| &journal.notes);
        let skipped = notes.flat_map(|note| {
            let reasons = note.log.lines().filter_map(|line| line.strip_prefix(SKIPPED));
            reasons.map(|reason| Skipped { turn: note.turn, reason: reason.to_owned() })
        });
        let mut result = replay.result();
        Self {
            rules: result.rules,
            hash: fuelpit_sandbox::hash_of(file),
            size: file.len(),
            seed: result.seed,
            turns: result.turns,
            fuel: Fuel {
                start: Gauge { used: usage.start_fuel, allowed: budget.start },
                mean_turn: Gauge {
                    used: usage.turn_fuel / u64::from(usage.turns.max(1)),
                    allowed: budget.turn + budget.grace,
                },
                tightest_turn: usage
                    .tightest
                    .map(|it| TurnGauge { turn: it.turn, gauge: Gauge { used: it.used, allowed: it.allowed } }),
            },
            memory: Gauge { used: usage.memory_bytes as u64, allowed: limits::MEMORY_BYTES as u64 },
            skipped: skipped.collect(),
            faults: result.seats.swap_remove(0).faults,
        }
    }

    fn say(&self, bot: &str, opponent: Option<&str>) -> io::Result<()> {
        let Self { rules, seed, fuel, .. } = self;
        say(format_args!("a server would accept {bot} ({}) for {rules}", output::size(self.size)))?;
        let against = opponent.map(|opponent| format!(" against {opponent}")).unwrap_or_default();
        say(format_args!("it played {}{against}, with seed {seed}\n", counted(self.turns as usize, "turn", "turns")))?;

        let mut rows = vec![["", "used", "of", "headroom"].map(String::from)];
        rows.push(fuel.start.row("fuel in start-up", abbreviated));
        rows.push(fuel.mean_turn.row("fuel in a mean turn", abbreviated));
        rows.extend(
            fuel.tightest_turn
                .iter()
                .map(|TurnGauge { turn, gauge }| gauge.row(&format!("fuel in turn {turn}, the tightest"), abbreviated)),
        );
        rows.push(self.memory.row("memory", |bytes| output::size(bytes as usize)));
        output::say_table(&rows)?;

        if fuel.mean_turn.used > fuel.mean_turn.allowed {
            say("\nit uses more in a turn than a turn brings in, so a longer match would empty its bank")?;
        }
        if let Some(Skipped { turn, reason }) = self.skipped.first() {
            let count = grouped(self.skipped.len() as u64);
            say(format_args!("\nthe rules skipped {count} of its actions, the first in turn {turn}: {reason}"))?;
        }
        self.faults.first().map_or(Ok(()), |fault| say(format_args!("\nturn {}: it {}", fault.turn, fault.message)))
    }
}

impl Gauge {
    fn row(self, label: &str, show: fn(u64) -> String) -> [String; 4] {
        let percent = (100 * self.allowed.saturating_sub(self.used)).checked_div(self.allowed).unwrap_or(0);
        [label.to_owned(), show(self.used), show(self.allowed), format!("{percent}%")]
    }
}
