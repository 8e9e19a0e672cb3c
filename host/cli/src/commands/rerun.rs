use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fuelpit_core::replay::{Fault, Header};
use fuelpit_core::text::{abbreviated, quoted};
use fuelpit_core::{FaultKind, Seat};
use fuelpit_referee::{Agent, Deed, Rerun, Retold};
use fuelpit_sandbox::BotThread;
use serde::Serialize;
use serde_json::Value;

use crate::bots::{Admission, BotArg, Timeout};
use crate::output::{self, counted, say};
use crate::profile::ProfileArgs;
use crate::{input, match_report, python, setup, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file
    replay: PathBuf,
    /// As for `run`
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    bot: BotArg,
    /// The seat whose messages the bot gets, from 0 [default: the one that this very bot played]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    timeout: Timeout,
    /// Do not print the bot's log
    #[arg(long, short)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    seat: Seat,
    /// Whether the bot's file is the one that played.
    same_file: bool,
    /// Those of the match, up to and including any difference.
    turns: u32,
    /// What the bot used in them.
    fuel: u64,
    faults: Vec<Fault>,
    difference: Option<Difference>,
}

#[derive(Serialize)]
struct Difference {
    turn: u32,
    recorded: Played,
    now: Played,
}

#[derive(Serialize)]
struct Played {
    action: Value,
    fault: Option<FaultKind>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (replay, _) = input::replay(&self.replay)?;
        let (header, shown) = (&replay.header, || self.replay.display().to_string());
        let game = fuelpit_catalog::rules_of(&replay).with_context(shown)?;
        let start_fuel = game.check(&header.settings, header.seats.len(), header.seed).with_context(shown)?.start;
        let loader = &setup::loader(python::with_progress())?;
        let bot = Admission { loader, game, start_fuel, timeout: self.timeout }.admit(&self.bot)?;
        let agent = &bot.entrant.bot;
        let hash = if let Agent::Sandboxed(bot) = agent { Some(bot.hash()) } else { None };
        let seat = self.choose_seat(header, hash)?;
        let profiled = self.profile.choose([(seat, &bot)].into_iter())?;
        if hash.is_some() && !header.engine.starts_with(fuelpit_sandbox::engine_id()) {
            output::tell(format_args!("note: fuel may differ, as the replay's engine is {}", quoted(&header.engine)));
        }

        let rerun = Rerun { replay: &replay, seat, agent, sends_end: true };
        let Retold { replay: retold, difference } = BotThread::run(|thread| rerun.play(thread))?.with_context(shown)?;
        if !self.quiet {
            match_report::tell_logs(&retold, |_| true);
        }
        let (recorded, own) = (&header.seats[seat.index()], retold.result().seats.swap_remove(seat.index()));
        let report = Report {
            seat,
            same_file: hash == Some(recorded.bot.as_str()),
            turns: retold.header.turns,
            fuel: own.fuel,
            faults: own.faults,
            difference: difference.map(|it| Difference {
                turn: it.turn,
                recorded: it.recorded.into(),
                now: it.now.into(),
            }),
        };
        let printed = if self.json { output::say_json(&report) } else { report.say(&bot.entrant.name, header) };
        self.profile.report(&replay, &profiled)?;
        Ok(printed?)
    }

    fn choose_seat(&self, header: &Header, hash: Option<&str>) -> Result<Seat> {
        let seats = || (0..).map(Seat).zip(&header.seats);
        let fitting = seats().filter(|(seat, record)| match self.seat {
            Some(wanted) => seat.index() == wanted,
            None => header.seats.len() == 1 || hash == Some(record.bot.as_str()),
        });
        if let [(seat, _)] = fitting.collect::<Vec<_>>()[..] {
            return Ok(seat);
        }
        let choices: Vec<_> = seats().map(|(seat, it)| format!("{} for {}", seat.0, quoted(&it.result.name))).collect();
        Err(wrong_call(format!("give --seat one of this replay's seats: {}", choices.join(", "))))
    }
}

impl From<Deed> for Played {
    fn from(Deed { action, fault }: Deed) -> Self {
        Self { action, fault }
    }
}

impl Report {
    fn say(&self, name: &str, header: &Header) -> io::Result<()> {
        let (seat, recorded) = (self.seat.0, &header.seats[self.seat.index()].result);
        match &self.difference {
            None => {
                let turns = counted(self.turns as usize, "turn", "turns");
                say(format_args!("no difference: {name} acts as seat {seat} ({}) did through {turns}", recorded.name))?;
                if self.fuel > 0 && recorded.fuel > 0 {
                    let [now, then] = [self.fuel, recorded.fuel].map(abbreviated);
                    say(format_args!("it uses {now} fuel, and used {then} then"))?;
                }
            }
            Some(Difference { turn, recorded: then, now }) => {
                say(format_args!(
                    "turn {turn} is the first in which {name} differs from seat {seat} ({})",
                    recorded.name
                ))?;
                for (label, Played { action, fault }) in [("recorded:", then), ("now:     ", now)] {
                    let what = fault.map_or_else(|| action.to_string(), |fault| format!("the fault {fault}"));
                    say(format_args!("  {label} {what}"))?;
                }
            }
        }
        self.faults.last().map_or(Ok(()), |fault| say(format_args!("\nturn {}: {name} {}", fault.turn, fault.message)))
    }
}
