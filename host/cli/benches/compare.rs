//! Times `fuelpit compare` on one thread and on two. Run it on an idle machine with
//! `cargo bench --workspace --bench compare`.

use std::process::Command;
use std::time::Instant;

const COMPARISON: &str = "compare miners @starter @random --seed 1 --losses 0 --json";
const GAMES: u32 = 400;
const TRIES: usize = 3;

/// The seconds that the whole command took, and what it printed.
fn compare(games: u32, workers: u32) -> (f64, Vec<u8>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fuelpit"));
    command.args(format!("{COMPARISON} --games {games} --workers {workers}").split(' '));
    let start = Instant::now();
    let output = command.output().expect("fuelpit starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (start.elapsed().as_secs_f64(), output.stdout)
}

fn main() {
    // This compiles both bots into the cache.
    compare(2, 1);
    let [one, two] = [1, 2].map(|workers| {
        let fastest = (0..TRIES).map(|_| compare(GAMES, workers)).min_by(|a, b| a.0.total_cmp(&b.0));
        let (seconds, result) = fastest.expect("there was a try");
        println!("--workers {workers}: {GAMES} games in {seconds:.2} s, the best of {TRIES}");
        (seconds, result)
    });
    assert_eq!(one.1, two.1, "the result depends on the number of threads");
    println!("two threads are {:.2} times as fast as one; the target is 1.8", one.0 / two.0);
}
