//! How long a new process takes over a Python battle, with an empty cache and then with a full one.

use std::time::Instant;

use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_loader::{Loader, Terms};
use fuelpit_python::Python;
use fuelpit_referee::{Entrant, Match};
use fuelpit_sandbox::{Options, Sandbox};

use crate::Bench;

const TEAM: &[u8] = include_bytes!("../../../../bots/mages/starter.py");

impl Bench<'_> {
    pub(crate) fn python(&self) {
        let cache = tempfile::tempdir().unwrap();
        let game = fuelpit_catalog::find("mages").unwrap();
        for which in ["the first", "a later"] {
            let start = Instant::now();
            let sandbox = Sandbox::new(Options { cache: Some(cache.path().to_owned()), ..Options::default() }).unwrap();
            let terms = Terms { rules: game.rules, start_fuel: game.fuel.start };
            let bot = Loader::new(sandbox, Python::new(|_| {})).admit(TEAM, terms).unwrap();
            let team = Entrant { name: "team".into(), bot: bot.into() };
            let order = Match { seed: Seed(0), settings: &Changes::new(), entrants: &[team.clone(), team] };
            order.play(game, self.thread).unwrap();
            println!("{which} Python battle: {:.2?}", start.elapsed());
        }
    }
}
