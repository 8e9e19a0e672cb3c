//! A large ladder: 1,000 entrants with four versions each, and 100,000 matches.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use fuelpit_core::{Rng, Seed};
use fuelpit_league::{BoutResult, Contender, Ladder, Seating, fit};

const VERSIONS: usize = 4000;
const MATCHES: usize = 100_000;

fn history(seats: usize) -> Vec<BoutResult> {
    let mut rng = Rng::new(Seed(1), "bench");
    let version = |player| Contender { player, entrant: player as u64 / 4, elo: rng.below(1000).into(), bouts: 0 };
    let field: Vec<Contender> = (0..VERSIONS).map(version).collect();
    let play = |players: Vec<usize>| {
        let mut rank = |&player: &usize| 2000 - field[player].elo as u32 - rng.below(600);
        let ranks = (0..seats).map(|_| players.iter().map(&mut rank).collect()).collect();
        BoutResult { ranks, fingerprints: vec![rng.next_u64(); seats], players }
    };
    let ladder = Ladder { seating: Seating::Rivals(seats), bouts_each: u32::MAX };
    ladder.pair(&field, MATCHES / seats, Seed(1)).into_iter().map(play).collect()
}

fn refit(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("refit");
    group.sample_size(10);
    for seats in [2, 6] {
        let bouts = history(seats);
        group.bench_function(format!("{seats} seats"), |bencher| bencher.iter(|| fit(VERSIONS, black_box(&bouts))));
    }
}

criterion_group!(benches, refit);
criterion_main!(benches);
