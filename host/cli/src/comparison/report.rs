use std::io;
use std::path::PathBuf;

use fuelpit_core::Seed;
use fuelpit_league::Seating;
use fuelpit_league::comparison::{Decision, Estimate};
use serde::Serialize;

use super::findings::{Findings, Record, Standing};
use super::losses::Loss;
use super::{Comparison, Stop};
use crate::output::{counted, say, say_table};

#[derive(Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    total: Rated,
    verdict: Verdict,
    stopped: Stop,
    rules: String,
    seed: Seed,
    /// That of the sequential test.
    margin: Option<f64>,
    /// The games that were played but not counted.
    repeats: usize,
    /// The matches in which the challenger faulted.
    faulted: usize,
    /// How many seeds earned it each number of half points, from none to all.
    bouts: Vec<u32>,
    by_opponent: Vec<ByOpponent>,
    by_seat: Vec<BySeat>,
    by_map: Vec<ByMap>,
    worst_losses: Vec<SavedLoss>,
    #[serde(skip)]
    seating: Seating,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Stronger,
    Weaker,
    Undecided,
}

#[derive(Serialize)]
struct Rated {
    #[serde(flatten)]
    record: Record,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
}

#[derive(Serialize)]
struct ByOpponent {
    opponent: String,
    #[serde(flatten)]
    rated: Rated,
}

#[derive(Serialize)]
struct BySeat {
    seat: usize,
    #[serde(flatten)]
    record: Record,
}

#[derive(Serialize)]
struct ByMap {
    map: String,
    #[serde(flatten)]
    record: Record,
}

#[derive(Serialize)]
struct SavedLoss {
    replay: String,
    seed: Seed,
    seat: usize,
    opponent: String,
    score: i64,
    opponent_score: i64,
}

impl Rated {
    fn of(Standing { record, tally }: &Standing) -> Self {
        let Estimate { elo, low, high } = tally.estimate();
        // Adding 0 turns -0 into 0.
        let [elo, elo_low, elo_high] = [elo, low, high].map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
        Self { record: *record, elo, elo_low, elo_high }
    }

    fn elo(&self) -> String {
        format!("{:+.0} ({:+.0} to {:+.0})", self.elo, self.elo_low, self.elo_high)
    }
}

impl Report {
    pub(crate) fn new(
        comparison: &Comparison,
        findings: &Findings,
        names: &[String],
        losses: Vec<(PathBuf, &Loss)>,
    ) -> Self {
        let total = Rated::of(&findings.total);
        let verdict = match (comparison.sprt, findings.decision) {
            (_, Some(Decision::Stronger)) => Verdict::Stronger,
            (_, Some(Decision::Weaker)) => Verdict::Weaker,
            (None, _) if total.elo_low > 0.0 => Verdict::Stronger,
            (None, _) if total.elo_high < 0.0 => Verdict::Weaker,
            _ => Verdict::Undecided,
        };
        let by_opponent =
            |(name, standing): (&String, _)| ByOpponent { opponent: name.clone(), rated: Rated::of(standing) };
        let saved = |(path, loss): (PathBuf, &Loss)| SavedLoss {
            replay: path.display().to_string(),
            seed: loss.replay.header.seed,
            seat: loss.seat,
            opponent: names[loss.opponent].clone(),
            score: loss.scores[0],
            opponent_score: loss.scores[1],
        };
        Self {
            verdict,
            stopped: findings.stop,
            rules: comparison.game.rules.to_string(),
            seed: comparison.seed,
            margin: comparison.sprt.map(|sprt| sprt.margin),
            repeats: findings.bouts_played * comparison.challenge().games_in_bout() - total.record.games as usize,
            faulted: findings.faults.get(&None).map_or(0, |&(matches, ..)| matches),
            bouts: findings.total.tally.counts(),
            by_opponent: names.iter().zip(&findings.by_opponent).map(by_opponent).collect(),
            by_seat: findings.by_seat.iter().map(|(&seat, &record)| BySeat { seat, record }).collect(),
            by_map: findings.by_map.iter().map(|(map, &record)| ByMap { map: map.clone(), record }).collect(),
            worst_losses: losses.into_iter().map(saved).collect(),
            seating: comparison.seating,
            total,
        }
    }

    pub(crate) fn say(&self, name: &str) -> io::Result<()> {
        say(format_args!("{name} in {}, seed {}\n", self.rules, self.seed))?;
        say_table(&self.rows())?;
        if self.repeats > 0 {
            say(format_args!("\nnot counted: {} that repeated earlier ones", counted(self.repeats, "game", "games")))?;
        }
        if !self.worst_losses.is_empty() {
            say("\nworst losses, for `fuelpit view`:")?;
        }
        for SavedLoss { replay, opponent, score, opponent_score, .. } in &self.worst_losses {
            say(format_args!("  {replay}  {score} to {opponent_score} against {opponent}"))?;
        }
        say(format_args!("\n{}", self.conclusion(name)))
    }

    fn rows(&self) -> Vec<[String; 6]> {
        let row = |label: String, Record { games, wins, draws, losses }, elo: String| {
            [label, games.to_string(), wins.to_string(), draws.to_string(), losses.to_string(), elo]
        };
        let mut rows = vec![["", "games", "won", "drawn", "lost", "Elo (95% interval)"].map(String::from)];
        if self.by_opponent.len() > 1 {
            rows.push(row("against all".to_owned(), self.total.record, self.total.elo()));
        }
        rows.extend(
            self.by_opponent.iter().map(|it| row(format!("against {}", it.opponent), it.rated.record, it.rated.elo())),
        );
        if let Seating::Rivals(_) = self.seating {
            rows.extend(self.by_seat.iter().map(|it| row(format!("in seat {}", it.seat), it.record, String::new())));
        }
        rows.extend(self.by_map.iter().map(|it| row(format!("on the map {}", it.map), it.record, String::new())));
        rows
    }

    fn conclusion(&self, name: &str) -> String {
        let (elo, margin) = (self.total.elo, self.margin.unwrap_or(0.0));
        let games = counted(self.total.record.games as usize, "game", "games");
        let after = if self.stopped == Stop::Interrupted { format!("{games}, at Ctrl-C") } else { games };
        match (self.verdict, self.stopped) {
            (Verdict::Stronger, _) => format!("stronger: {name} is ahead by about {elo:.0} Elo after {after}"),
            (Verdict::Weaker, _) => format!("weaker: {name} is behind by about {:.0} Elo after {after}", -elo),
            (Verdict::Undecided, Stop::Even) => {
                format!("undecided: any difference is less than {margin} Elo, after {after}")
            }
            _ if self.repeats > self.total.record.games as usize => {
                format!("undecided after {after}: these bots keep playing the same games, so try --vary")
            }
            _ if self.margin.is_some() => format!("undecided after {after}: the test needs more"),
            _ => format!("undecided after {after}: play more with --games, or until it is clear with --sprt"),
        }
    }
}
