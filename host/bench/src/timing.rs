//! The ways to time a series of matches.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use fuelpit_core::replay::Replay;
use fuelpit_referee::Agent;
use fuelpit_sandbox::Instance;
use fuelpit_sdk::Bot;

use crate::fixture::Series;
use crate::native;

pub(crate) struct Reading {
    pub(crate) value: f64,
    pub(crate) steps: u64,
}

/// What the sandboxed matches of a series came to.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) matches: u32,
    pub(crate) turns: u64,
    pub(crate) steps: u64,
}

impl Tally {
    fn add(&mut self, replay: &Replay) -> Result<()> {
        let is_clean = replay.header.seats.iter().all(|seat| seat.result.faults.is_empty());
        ensure!(is_clean, "a bot faulted with the seed {}, so its time would mean nothing", replay.header.seed);
        self.matches += 1;
        self.turns += u64::from(replay.header.turns);
        // A journal's first entry is for start-up.
        self.steps += replay.journals.iter().flatten().map(|own| own.fuel.iter().skip(1).len() as u64).sum::<u64>();
        Ok(())
    }
}

/// So much `work` a second, in whole matches: from the settings to the replay in memory.
pub(crate) fn throughput(series: &Series, work: fn(&Tally) -> f64) -> Result<Reading> {
    let (mut tally, start) = (Tally::default(), ThreadTime::now());
    series.for_each(|order| tally.add(&order.play(series.game, series.thread)?))?;
    Ok(Reading { value: work(&tally) / seconds(start.elapsed()), steps: tally.steps })
}

/// The microseconds for all of a match but its turns. None of the bots' code runs.
pub(crate) fn start_up(series: &Series) -> Result<Reading> {
    let start = ThreadTime::now();
    series.for_each(|order| {
        order.play_while(series.game, series.thread, &|_| false)?;
        // The referee would start each one just before its first turn.
        let instances = order.entrants.iter().filter_map(|entrant| match &entrant.bot {
            Agent::Sandboxed(bot) => Some(Instance::new(bot, 0, series.thread)),
            Agent::Local(_) | Agent::Hand => None,
        });
        Ok(instances.collect::<Result<Vec<_>, _>>().map(drop)?)
    })?;
    Ok(Reading { value: 1e6 * seconds(start.elapsed()) / f64::from(series.matches), steps: 0 })
}

/// Plays each match both ways in turn, so that a machine whose speed drifts slows both alike.
pub(crate) fn against_native<B: Bot>(series: &Series) -> Result<Reading> {
    let mut tally = Tally::default();
    let (mut sandboxed_time, mut native_time) = (Duration::ZERO, Duration::ZERO);
    series.for_each(|order| {
        let (sandboxed, _) = after_first_turn(&mut sandboxed_time, |before_turn| {
            order.play_while(series.game, series.thread, &|turns| {
                before_turn(turns);
                true
            })
        })?;
        let native = after_first_turn(&mut native_time, |before_turn| native::play::<B>(order, before_turn))?;
        let is_same = native.header.hash == sandboxed.header.hash;
        ensure!(is_same, "with the seed {}, the native bots played another match than the sandboxed ones", order.seed);
        tally.add(&sandboxed)
    })?;
    Ok(Reading { value: seconds(sandboxed_time) / seconds(native_time), steps: tally.steps })
}

/// Adds the time of a match to `total`, start-up aside. Before each turn, `play` passes on how many it has played.
fn after_first_turn<T>(total: &mut Duration, play: impl FnOnce(&dyn Fn(u32)) -> T) -> T {
    let start = Cell::new(ThreadTime::now());
    let played = play(&|turns| {
        if turns == 1 {
            start.set(ThreadTime::now());
        }
    });
    *total += start.get().elapsed();
    played
}

/// Never 0, which is what Windows's coarse clock can make of a few matches.
fn seconds(time: Duration) -> f64 {
    time.as_secs_f64().max(1e-6)
}
