//! Plays the games of `fuelpit compare`.
//!
//! Each game follows from its number, and results are taken in that order, so the number of threads changes nothing.

mod course;
mod findings;
mod losses;
mod report;
mod variants;

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::replay::Replay;
use fuelpit_league::comparison::{CHALLENGER, Challenge, Decision, Sprt};
use fuelpit_league::{Player, Seating, derive_seed};
use fuelpit_referee::{Entrant, Match};
use fuelpit_sandbox::BotThread;
use serde::Serialize;

use self::course::Course;
use self::findings::Findings;
pub(crate) use self::report::Report;
use self::variants::Variant;
pub(crate) use self::variants::VaryArgs;
use crate::interrupt;
use crate::parallel::{self, Workers};

/// With `--sprt`, after this many rounds in a row that bring no new game, it is not worth waiting for one.
const STALE_ROUNDS: usize = 50;

pub(crate) struct Comparison<'a> {
    pub(crate) game: &'a Entry,
    pub(crate) seed: Seed,
    pub(crate) seating: Seating,
    pub(crate) variants: Vec<Variant>,
    pub(crate) challenger: Entrant,
    pub(crate) opponents: Vec<Entrant>,
    pub(crate) games: usize,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) losses_kept: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Stop {
    Games,
    Decided,
    /// The sequential test has found that any difference is less than its margin.
    Even,
    Repeats,
    Interrupted,
}

/// One match of a bout.
struct Fixture {
    opponent: usize,
    variant: usize,
    seed: Seed,
    lineup: Vec<Player>,
}

struct Outcome {
    fixture: Fixture,
    replay: Replay,
    course: Course,
}

impl Comparison<'_> {
    pub(crate) fn play(&self, workers: Workers) -> Result<Findings> {
        let lineups = self.challenge().lineups();
        let rounds = (self.games / (self.bouts_in_round() * self.challenge().games_in_bout())).max(1);
        let matches = rounds * self.bouts_in_round() * lineups.len();
        let bar = parallel::progress_bar(matches as u64);

        let is_over = AtomicBool::new(false);
        let goes_on = || !is_over.load(Ordering::Relaxed) && !interrupt::has_come();
        let fixtures = (0..matches).take_while(|_| goes_on()).map(|number| self.fixture(number, &lineups));
        let (mut findings, mut bout, mut stop) = (Findings::new(self), Vec::new(), None);
        let take = |outcome: Option<Outcome>| {
            match outcome {
                _ if stop.is_some() => {}
                None => stop = Some(Stop::Interrupted),
                Some(outcome) => {
                    bar.inc(1);
                    bout.push(outcome);
                    if bout.len() == lineups.len() {
                        findings.add(std::mem::take(&mut bout));
                        bar.set_message(findings.progress());
                        stop = self.reason_to_stop(&mut findings, rounds);
                    }
                }
            }
            is_over.store(stop.is_some(), Ordering::Relaxed);
            Ok(())
        };
        workers.run(fixtures, |fixture, thread| self.play_one(fixture, thread, &goes_on), take)?;
        findings.stop = stop.unwrap_or(Stop::Interrupted);
        Ok(findings)
    }

    fn challenge(&self) -> Challenge {
        Challenge(self.seating)
    }

    /// A round meets each opponent on each variant.
    fn bouts_in_round(&self) -> usize {
        self.opponents.len() * self.variants.len()
    }

    fn fixture(&self, number: usize, lineups: &[Vec<Player>]) -> Fixture {
        let bout = number / lineups.len();
        Fixture {
            opponent: bout % self.opponents.len(),
            variant: bout / self.opponents.len() % self.variants.len(),
            seed: derive_seed(self.seed, bout),
            lineup: lineups[number % lineups.len()].clone(),
        }
    }

    /// `None` if it was stopped.
    fn play_one(&self, fixture: Fixture, thread: &BotThread, goes_on: &dyn Fn() -> bool) -> Result<Option<Outcome>> {
        let entrant =
            |&player: &Player| if player == CHALLENGER { &self.challenger } else { &self.opponents[fixture.opponent] };
        let entrants: Vec<Entrant> = fixture.lineup.iter().map(entrant).cloned().collect();
        let order =
            Match { seed: fixture.seed, settings: &self.variants[fixture.variant].settings, entrants: &entrants };
        let played = parallel::play_while(self.game, order, thread, &|_| goes_on());
        if !goes_on() {
            return Ok(None);
        }
        let (replay, _) = played?;
        Ok(Some(Outcome { course: Course::of(self.game, &replay)?, fixture, replay }))
    }

    /// Only whole rounds are judged, so that no opponent or variant weighs more than another.
    fn reason_to_stop(&self, findings: &mut Findings, rounds: usize) -> Option<Stop> {
        if !findings.bouts_played.is_multiple_of(self.bouts_in_round()) {
            return None;
        }
        findings.decision = self.sprt.and_then(|sprt| sprt.decide(&findings.total.tally));
        let is_stale = findings.repeats_in_a_row >= STALE_ROUNDS * self.bouts_in_round();
        match findings.decision {
            Some(Decision::Even) => Some(Stop::Even),
            Some(Decision::Stronger | Decision::Weaker) => Some(Stop::Decided),
            None if findings.bouts_played == rounds * self.bouts_in_round() => Some(Stop::Games),
            None => (self.sprt.is_some() && is_stale).then_some(Stop::Repeats),
        }
    }
}
