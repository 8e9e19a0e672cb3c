//! What the games of a comparison have shown so far.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use fuelpit_core::replay::{Fault, MatchResult};
use fuelpit_core::{Seed, StateHash};
use fuelpit_league::comparison::{CHALLENGER, Challenge, Decision, Tally};
use fuelpit_league::{Played, Player, Seating};
use serde::Serialize;

use super::losses::{Loss, Losses};
use super::{Comparison, Outcome, Stop};
use crate::output::{self, counted};

pub(crate) struct Findings {
    challenge: Challenge,
    variant_labels: Vec<Option<String>>,
    seen: HashSet<String>,
    pub(super) bouts_played: usize,
    pub(super) repeats_in_a_row: usize,
    pub(super) total: Standing,
    pub(super) by_opponent: Vec<Standing>,
    pub(super) by_seat: BTreeMap<usize, Record>,
    pub(super) by_map: BTreeMap<String, Record>,
    /// By opponent, with `None` for the challenger: the matches in which it faulted, and its first fault.
    pub(super) faults: BTreeMap<Option<usize>, (usize, Seed, Fault)>,
    pub(crate) losses: Losses,
    pub(super) decision: Option<Decision>,
    pub(super) stop: Stop,
}

#[derive(Clone)]
pub(super) struct Standing {
    pub(super) record: Record,
    pub(super) tally: Tally,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Record {
    pub(super) games: u32,
    pub(super) wins: u32,
    pub(super) draws: u32,
    pub(super) losses: u32,
}

impl Record {
    fn add(&mut self, result: Ordering) {
        self.games += 1;
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }
}

impl Findings {
    pub(super) fn new(comparison: &Comparison) -> Self {
        let challenge = comparison.challenge();
        let total = Standing { record: Record::default(), tally: challenge.tally() };
        Self {
            challenge,
            variant_labels: comparison.variants.iter().map(|variant| variant.label.clone()).collect(),
            seen: HashSet::new(),
            bouts_played: 0,
            repeats_in_a_row: 0,
            by_opponent: vec![total.clone(); comparison.opponents.len()],
            total,
            by_seat: BTreeMap::new(),
            by_map: BTreeMap::new(),
            faults: BTreeMap::new(),
            losses: Losses::new(comparison.losses_kept),
            decision: None,
            stop: Stop::Games,
        }
    }

    pub(super) fn add(&mut self, bout: Vec<Outcome>) {
        self.bouts_played += 1;
        let (opponent, variant) = (bout[0].fixture.opponent, bout[0].fixture.variant);
        let courses: Vec<StateHash> = bout.iter().map(|outcome| outcome.course.fingerprint).collect();
        if !self.seen.insert(StateHash::of(&(opponent, variant, courses)).to_string()) {
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;

        let results: Vec<MatchResult> = bout.iter().map(|outcome| outcome.replay.result()).collect();
        for (outcome, result) in bout.iter().zip(&results) {
            self.note_faults(&outcome.fixture.lineup, opponent, result);
        }
        let played: Vec<Played> = results.iter().map(Played::from).collect();
        let points = self.challenge.points(&played);
        for standing in [&mut self.total, &mut self.by_opponent[opponent]] {
            standing.tally.add(points.iter().sum());
        }

        // Where bots play alone, the one game goes with the first match, which is the challenger's.
        for (index, (Outcome { fixture, replay, course }, points)) in bout.into_iter().zip(points).enumerate() {
            let result = (2 * points).cmp(&self.challenge.full_points());
            let seat = fixture.lineup.iter().position(|&player| player == CHALLENGER).unwrap_or(0);
            let map = self.variant_labels[variant].clone().or(course.map);
            let records =
                [&mut self.total.record, &mut self.by_opponent[opponent].record, self.by_seat.entry(seat).or_default()];
            for record in records.into_iter().chain(map.map(|map| self.by_map.entry(map).or_default())) {
                record.add(result);
            }
            if result.is_lt() {
                let scores = self.scores(&played, index, seat);
                self.losses.offer(Loss { points, scores, opponent, seat, replay });
            }
        }
    }

    /// The challenger's in one game, and its best rival's.
    fn scores(&self, played: &[Played], game: usize, seat: usize) -> [i64; 2] {
        if let Seating::Alone(_) = self.challenge.0 {
            return [0, 1].map(|player| played[player].scores.iter().copied().fold(0, i64::saturating_add));
        }
        let mut scores = played[game].scores.clone();
        let own = scores.remove(seat);
        [own, scores.into_iter().max().unwrap_or(0)]
    }

    fn note_faults(&mut self, lineup: &[Player], opponent: usize, result: &MatchResult) {
        for who in [None, Some(opponent)] {
            let seats =
                lineup.iter().zip(&result.seats).filter(|&(&player, _)| (player == CHALLENGER) == who.is_none());
            if let Some(first) = seats.flat_map(|(_, seat)| &seat.faults).next() {
                self.faults.entry(who).or_insert_with(|| (0, result.seed, first.clone())).0 += 1;
            }
        }
    }

    pub(super) fn progress(&self) -> String {
        let (Record { wins, draws, losses, .. }, estimate) = (self.total.record, self.total.tally.estimate());
        format!("+{wins} ={draws} -{losses}, Elo {:+.0} to {:+.0}", estimate.low, estimate.high)
    }

    pub(crate) fn tell_faults(&self, challenger: &str, opponents: &[String]) {
        for (who, (matches, seed, Fault { turn, message, .. })) in &self.faults {
            let (name, matches) = (who.map_or(challenger, |it| &opponents[it]), counted(*matches, "match", "matches"));
            output::tell(format_args!(
                "{name} faulted in {matches}. First, in turn {turn} of seed {seed}, it {message}\n"
            ));
        }
    }
}
