//! A server, its workers, PostgreSQL and NATS, all on this machine and with every write synced to the disk.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Instant;

use crate::arena::{Arena, fuelpit, wait_until};
use crate::services::{Nats, Postgres};

pub(crate) struct Cluster {
    pub(crate) workers: Vec<Worker>,
    pub(crate) arena: Arena,
    pub(crate) database: String,
    _services: (Nats, Postgres),
}

pub(crate) struct Worker(pub(crate) Child);

impl Cluster {
    /// Each worker has one thread.
    pub(crate) fn start(workers: usize, options: &str) -> Self {
        let services = Nats::start().zip(Postgres::start(true)).expect("scripts/install-tools services installs them");
        let (queue, database) = (services.0.url(), Postgres::create(&services.1.url(), "arena"));
        let arena = Arena::on(&database, &format!("--workers 0 --no-house-matches --queue {queue} {options}"));
        let start = |number| {
            let mut command =
                fuelpit(&arena.folder(), &format!("worker --threads 1 --server {} --queue {queue}", arena.url()));
            command.env("FUELPIT_TOKEN", arena.add_user(&format!("worker{number} --worker")));
            let mut worker = Worker(command.stdout(Stdio::piped()).spawn().unwrap());
            BufReader::new(worker.0.stdout.take().unwrap()).lines().next().expect("the worker starts").unwrap();
            worker
        };
        Self { workers: (0..workers).map(start).collect(), arena, database, _services: services }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) fn run() {
    let [one, two] = [1, 2].map(|workers| matches_a_second(workers, ("miners", "@champion"), 2, 80));
    println!("Miners' @champion: {one:.2} matches a second on one worker, so {:.0} ms each", 1000.0 / one);
    println!("two workers play {two:.2}, which is {:.2} times as many; the target is 1.7", two / one);
    let short = matches_a_second(2, ("mages", "@random"), 10, 100);
    println!("Mages' @random: the server takes in {short:.0} results a second; the target is 500");
}

/// In a round robin, after its first tenth, in which bots are compiled and new workers' results are all played again.
fn matches_a_second(workers: usize, (game, bot): (&'static str, &str), entrants: usize, seeds: usize) -> f64 {
    let cluster = Cluster::start(workers, "--recheck 2");
    let (arena, matches) = (&cluster.arena, entrants * (entrants - 1) * seeds);
    let competition = arena.competition_of(game, bot, entrants);
    arena.begin_round_robin(competition, seeds);
    let reach = |count: usize| {
        let finished = wait_until(|| Some(arena.count("finished")).filter(|&n| n >= count));
        (finished, Instant::now())
    };
    let ((before, start), (after, end)) = (reach(matches / 10), reach(matches));
    assert_eq!(arena.wait_for_end(competition), matches as u64);
    (after - before) as f64 / (end - start).as_secs_f64()
}
