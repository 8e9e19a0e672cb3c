//! Archers is the one game with a real time to keep up with, and its matches have by far the most turns.

use std::time::Instant;

use fuelpit_core::Seed;
use fuelpit_core::replay::Replay;
use fuelpit_core::settings::Changes;
use fuelpit_referee::{Entrant, Match};

use super::Bench;

const TICKS_A_SECOND: f64 = 60.0;
const RUNS: usize = 2;

impl Bench<'_> {
    /// Prints the speed of a five-round match on each level, and the size of the replays.
    pub(super) fn archers(&self) {
        for names in [["@starter", "@starter"], ["@champion", "@starter"], ["@champion", "@champion"]] {
            let entrants = names.map(|name| self.house("archers", name));
            let (times, mut replays): (Vec<_>, Vec<_>) =
                (1..=12).map(|level| self.five_rounds(&entrants, level)).unzip();
            let seconds: f64 = times.iter().sum();
            let ticks: u32 = replays.iter().map(|replay| replay.header.turns).sum();
            let fuel: u64 = replays.iter().map(|replay| replay.result().seats[0].fuel).sum();
            println!(
                "archers, {}: {:.0} times real time, {:.2} s a match, {} fuel a tick for the first",
                names.join(" against "),
                f64::from(ticks) / TICKS_A_SECOND / seconds,
                seconds / replays.len() as f64,
                fuel / u64::from(ticks),
            );
            print_sizes("with both journals", &replays);
            replays.iter_mut().for_each(|replay| replay.journals.fill(None));
            print_sizes("without journals", &replays);
        }
    }

    /// With the seconds of the fastest run, which is the one that other work on the machine disturbed least.
    fn five_rounds(&self, entrants: &[Entrant], level: u32) -> (f64, Replay) {
        let game = fuelpit_catalog::find("archers").unwrap();
        let settings = &Changes::from_iter([("level".into(), level.to_string().into()), ("rounds".into(), 5.into())]);
        let timed = |_| {
            let start = Instant::now();
            let replay = Match { seed: Seed(level.into()), settings, entrants }.play(game, self.thread).unwrap();
            (start.elapsed().as_secs_f64(), replay)
        };
        (0..RUNS).map(timed).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }
}

fn print_sizes(what: &str, replays: &[Replay]) {
    let mut sizes: Vec<_> = replays.iter().map(|replay| replay.to_bytes().len()).collect();
    sizes.sort_unstable();
    println!("    replay {what}: median {} bytes, largest {}", sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
}
