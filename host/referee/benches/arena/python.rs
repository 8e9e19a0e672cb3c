//! Python bots: making the interpreter, starting from the cache, and whole battles.

use std::path::Path;
use std::time::Instant;

use criterion::{Criterion, Throughput};
use fuelpit_loader::{Loader, Terms};
use fuelpit_python::Python;
use fuelpit_referee::Entrant;
use fuelpit_sandbox::{Options, Sandbox};

use crate::Bench;

const TEAM: &[u8] = include_bytes!("../../../../bots/mages/starter.py");

/// As a new process would, with nothing in memory.
fn admit(cache: &Path) -> [Entrant; 2] {
    let sandbox = Sandbox::new(Options { cache: Some(cache.to_owned()), ..Options::default() }).unwrap();
    let game = fuelpit_catalog::find("mages").unwrap();
    let terms = Terms { rules: game.rules, start_fuel: game.fuel.start };
    let entrant = Entrant {
        name: "team".into(),
        bot: Loader::new(sandbox, Python::new(|_| {})).admit(TEAM, terms).unwrap().into(),
    };
    [entrant.clone(), entrant]
}

impl Bench<'_> {
    pub(crate) fn python(&self, criterion: &mut Criterion) {
        let cache = tempfile::tempdir().unwrap();
        let teams = std::cell::LazyCell::new(|| {
            let start = Instant::now();
            let teams = admit(cache.path());
            let turns = self.play("mages", &teams, 0).header.turns;
            println!("\nthe first Python match, of {turns} turns, took {:.1?}", start.elapsed());
            teams
        });

        let mut group = criterion.benchmark_group("python");
        group.sample_size(20).throughput(Throughput::Elements(1));
        let mut seeds = (0..20).cycle();
        group.bench_function("mages battles", |bencher| {
            let teams = &*teams;
            bencher.iter(|| self.play("mages", teams, seeds.next().unwrap()));
        });
        group.bench_function("a battle from the cache", |bencher| {
            let _ = &*teams;
            bencher.iter(|| self.play("mages", &admit(cache.path()), 0));
        });
    }
}
