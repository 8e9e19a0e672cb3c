//! What a server costs beyond its matches: its start, its memory at rest, and confining and storing each match.

use std::time::{Duration, Instant};

use crate::arena::{Arena, fuelpit, output};
use crate::processes::memory_of_family;

const SEEDS: usize = 100;
const ENTRANTS: usize = 4;
const MATCHES: usize = ENTRANTS * (ENTRANTS - 1) * SEEDS;
/// One for each core, so that storing has no idle core to hide on.
const THREADS: usize = 2;

pub(crate) fn run() {
    // The first start on a machine compiles the house bots and Python.
    let first = Arena::start(THREADS);
    output(fuelpit(&first.folder(), "bench python-battles --matches 1"));
    first.wait_until_idle();
    drop(first);

    let arena = Arena::start(THREADS);
    println!("ready in {:.2?}, on a new data folder; the target is 0.3 s", arena.time_to_ready);
    arena.wait_until_idle();
    std::thread::sleep(Duration::from_secs(1));
    print_memory(&arena, "after the house matches");
    print_memory(&Arena::with_options(&format!("--workers {THREADS} --no-house-matches")), "with no match played");

    let command = format!("compare miners @starter @starter --games {MATCHES} --workers {THREADS} --seed 1 --losses 0");
    let started = Instant::now();
    output(fuelpit(&arena.folder(), &command));
    let alone = MATCHES as f64 / started.elapsed().as_secs_f64();

    let competition = arena.competition_of("miners", "@starter", ENTRANTS);
    let started = Instant::now();
    arena.begin_round_robin(competition, SEEDS);
    assert_eq!(arena.wait_for_end(competition), MATCHES as u64);
    let served = MATCHES as f64 / started.elapsed().as_secs_f64();
    println!(
        "Miners matches of {:.0} ms: {served:.0} a second through the server, and {alone:.0} in `compare`",
        1000.0 * THREADS as f64 / alone
    );
    println!("that is {:.2} times as many; the target is 0.5", served / alone);
}

fn print_memory(arena: &Arena, when: &str) {
    let [server, cells] = memory_of_family(arena.process_id()).map(|bytes| bytes / 1_000_000);
    println!("idle {when}: {server} MB in the server and {cells} MB in its cells; the target is 60");
}
