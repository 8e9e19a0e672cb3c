//! What `fuelpit bench` measures. `docs/performance.md` has the figures.
//!
//! Each measure plays the matches with seeds 0, 1, 2 and so on, so it is the same work on every machine. Times are
//! the CPU time of the one thread that plays.

mod fixture;
mod native;
mod timing;

use anyhow::Result;
use fuelpit_loader::Loader;
use fuelpit_sandbox::BotThread;
use serde::Serialize;

use self::fixture::{Fixture, Player, Series};
use self::timing::{Reading, against_native, start_up, throughput};

pub struct Measure {
    pub name: &'static str,
    pub description: &'static str,
    unit: &'static str,
    /// Enough for a second or two.
    pub usual_matches: u32,
    fixture: Fixture,
    method: fn(&Series) -> Result<Reading>,
}

/// An item of `fuelpit bench --json`.
#[derive(Serialize)]
pub struct Figure {
    pub name: &'static str,
    pub value: f64,
    pub unit: &'static str,
    pub matches: u32,
    /// How often a sandboxed bot was asked for an action.
    pub steps: u64,
}

impl Measure {
    pub fn take(&self, matches: u32, loader: &Loader) -> Result<Figure> {
        let entrants = self.fixture.admit(loader)?;
        let measure = |thread: &BotThread| (self.method)(&Series::new(&self.fixture, &entrants, matches, thread)?);
        let Reading { value, steps } = BotThread::run(measure)??;
        Ok(Figure { name: self.name, value, unit: self.unit, matches, steps })
    }
}

const TIMES_NATIVE: &str = "times native";

const fn starters(
    name: &'static str,
    fixture: Fixture,
    usual_matches: u32,
    method: fn(&Series) -> Result<Reading>,
) -> Measure {
    let description = "@starter in the sandbox, over the same bot linked natively";
    Measure { name, description, unit: TIMES_NATIVE, usual_matches, fixture, method }
}

pub static MEASURES: &[Measure] = &[
    Measure {
        name: "mages-steps",
        description: "Mages, two @random",
        unit: "steps a second",
        usual_matches: 5000,
        fixture: Fixture::house("mages", "@random", 2),
        method: |series| throughput(series, |tally| tally.steps as f64),
    },
    Measure {
        name: "conquer-steps",
        description: "Conquer on the world map, six @random",
        unit: "steps a second",
        usual_matches: 50,
        fixture: Fixture::house("conquer", "@random", 6),
        method: |series| throughput(series, |tally| tally.steps as f64),
    },
    Measure {
        name: "mages-battles",
        description: "Mages, two @random",
        unit: "battles a second",
        usual_matches: 5000,
        fixture: Fixture::house("mages", "@random", 2),
        method: |series| throughput(series, |tally| tally.matches.into()),
    },
    Measure {
        name: "python-battles",
        description: "Mages, two of the starter in Python",
        unit: "battles a second",
        usual_matches: 200,
        fixture: Fixture::new("mages", Player::PythonStarter, 2),
        method: |series| throughput(series, |tally| tally.matches.into()),
    },
    Measure {
        name: "miners-turns",
        description: "Miners, two @idle",
        unit: "turns a second",
        usual_matches: 200,
        fixture: Fixture::house("miners", "@idle", 2),
        method: |series| throughput(series, |tally| tally.turns as f64),
    },
    Measure {
        name: "archers-speed",
        description: "Archers, two @starter, five rounds on each level in turn",
        unit: "times real time",
        usual_matches: 24,
        fixture: Fixture::ARCHERS,
        method: |series| throughput(series, |tally| tally.turns as f64 / 60.0),
    },
    Measure {
        name: "match-start",
        description: "Setting up and clearing away a Mages battle and an instance of each bot",
        unit: "microseconds",
        usual_matches: 20_000,
        fixture: Fixture::house("mages", "@starter", 2),
        method: start_up,
    },
    Measure {
        name: "compute",
        description: "Miners' @champion in the sandbox, over the same bot linked natively",
        unit: TIMES_NATIVE,
        usual_matches: 6,
        fixture: Fixture::house("miners", "@champion", 2),
        method: against_native::<miners_champion::Champion>,
    },
    starters("miners-starter", Fixture::house("miners", "@starter", 2), 10, against_native::<miners_starter::Starter>),
    starters("mages-starter", Fixture::house("mages", "@starter", 2), 2000, against_native::<mages_starter::Starter>),
    starters(
        "conquer-starter",
        Fixture::house("conquer", "@starter", 2),
        50,
        against_native::<conquer_starter::Starter>,
    ),
    starters("archers-starter", Fixture::ARCHERS, 12, against_native::<archers_starter::Starter>),
    starters("vgdl-starter", Fixture::house("vgdl", "@starter", 1), 5, against_native::<vgdl_starter::Starter>),
];
