//! The engine alone: whole two-archer matches under random buttons, and what a bot pays to read a view.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fuelpit_archers::{Action, Archers, LEVELS, Settings, View};
use fuelpit_core::settings::Source;
use fuelpit_core::{Events, Game, Rng, Seat, Seed};

/// The start of a match, and the buttons of each of its ticks.
struct Recording {
    start: Archers,
    ticks: Vec<[Action; 2]>,
}

impl Recording {
    fn on_level(level: u32) -> Self {
        let (settings, seed) =
            (Settings { level: Source(level.to_string()), ..Settings::default() }, Seed(level.into()));
        let start: Archers = fuelpit_core::start(&settings, 2, seed).expect("the level is built in");
        let (mut game, mut rng, mut ticks) = (start.clone(), Rng::new(seed, "buttons"), Vec::new());
        while game.outcome().is_none() {
            let held = [(); 2].map(|()| Action(rng.next_u32() as u8));
            for _ in 0..8 {
                game.step(&held, &mut Events::refusals_only());
                ticks.push(held);
            }
        }
        Self { start, ticks }
    }

    fn play(&self, mut after_tick: impl FnMut(&Archers)) {
        let (mut game, mut events) = (self.start.clone(), Events::refusals_only());
        for actions in &self.ticks {
            game.step(actions, &mut events);
            after_tick(&game);
        }
    }
}

fn engine(criterion: &mut Criterion) {
    let matches: Vec<_> = (1..=LEVELS).map(Recording::on_level).collect();
    let mut views = Vec::new();
    for recording in &matches {
        recording.play(|game| views.push(postcard::to_allocvec(&game.view(Seat(0))).expect("a view packs")));
    }

    let mut group = criterion.benchmark_group("archers");
    group.sample_size(10).throughput(Throughput::Elements(views.len() as u64));
    group.bench_function("ticks of a match on each level", |bencher| {
        bencher.iter(|| matches.iter().for_each(|recording| recording.play(|game| _ = black_box(game))));
    });
    group.bench_function("views unpacked", |bencher| {
        bencher.iter(|| views.iter().for_each(|view| _ = black_box(postcard::from_bytes::<View>(view))));
    });
}

criterion_group!(benches, engine);
criterion_main!(benches);
