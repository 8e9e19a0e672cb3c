//! Many clients upload, challenge and watch at once, while a tenth of the bots misbehave.

mod bots;
mod visitor;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use self::visitor::Visitor;
use crate::arena::Arena;

const WORKERS: usize = 2;
const PAGE_TARGET: Duration = Duration::from_millis(200);
/// For the queue to empty, once the clients have stopped.
const DRAIN: Duration = Duration::from_secs(600);

/// What the clients have seen, and share.
#[derive(Default)]
struct Record {
    statuses: BTreeMap<u16, usize>,
    /// Requests that got no answer, or one that they should not have got.
    failures: Vec<String>,
    page_times: Vec<Duration>,
    bots: Vec<i64>,
    matches: Vec<i64>,
    replays: usize,
}

/// `sizes` may give the number of clients, and then of seconds.
pub(crate) fn run(sizes: &[usize]) {
    let (clients, seconds) = (*sizes.first().unwrap_or(&200), *sizes.get(1).unwrap_or(&120));
    let arena = Arena::with_options(&format!("--workers {WORKERS} --trusted-proxy 127.0.0.1"));
    // The first Python bot on a machine builds the interpreter, which is no part of serving.
    arena.api(&arena.admin, "POST", "/bots?game=miners&name=first", bots::PYTHON);

    let record = Mutex::new(Record::default());
    let start = Instant::now();
    let end = start + Duration::from_secs(seconds as u64);
    let mut busy = Vec::new();
    scope(|scope| {
        for number in 0..clients {
            let (url, record) = (arena.url(), &record);
            scope.spawn(move || Visitor::new(url, number, record).visit_until(end));
        }
        println!("second  queued  server MiB  children MiB");
        while Instant::now() < end {
            sleep(Duration::from_secs(1));
            let [queued, running] = unfinished(&arena);
            busy.push(running == WORKERS);
            if busy.len() % 10 == 0 {
                let [server, children] =
                    crate::processes::memory_of_family(arena.process_id()).map(|bytes| bytes >> 20);
                println!("{:6}  {queued:6}  {server:10}  {children:12}", start.elapsed().as_secs());
            }
        }
    });
    let deadline = Instant::now() + DRAIN;
    while unfinished(&arena) != [0, 0] && Instant::now() < deadline {
        sleep(Duration::from_millis(500));
    }
    let share = 100 * busy.iter().filter(|&&is_busy| is_busy).count() / busy.len();
    println!("{clients} clients for {seconds} s; both workers were playing in {share}% of the samples");
    report(&arena, record.into_inner().unwrap());
}

/// How many matches are queued, and how many running.
fn unfinished(arena: &Arena) -> [usize; 2] {
    let metrics = String::from_utf8(arena.send(&arena.admin, "GET", "/metrics", "")).unwrap();
    ["queued", "running"].map(|status| {
        let start = format!("fuelpit_matches{{status=\"{status}\"}} ");
        metrics.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
    })
}

fn report(arena: &Arena, Record { statuses, failures, mut page_times, bots, matches, replays }: Record) {
    let (mut lost, mut faults) = (Vec::new(), BTreeMap::<String, usize>::new());
    for id in &matches {
        let found = arena.api(&arena.admin, "GET", &format!("/matches/{id}"), "");
        if found["status"] != "finished" {
            lost.push(id);
            continue;
        }
        arena.send("", "GET", &format!("/api/v1/matches/{id}/replay"), "");
        for seat in found["result"]["seats"].as_array().unwrap() {
            seat["faults"][0]["kind"].as_str().inspect(|kind| *faults.entry((*kind).to_owned()).or_default() += 1);
        }
    }
    println!(
        "{} uploads, {} matches and {replays} replays watched; bots' faults: {faults:?}",
        bots.len(),
        matches.len()
    );
    println!("answers by status: {statuses:?}");
    println!("5xx: {}; lost matches: {}", statuses.range(500..).map(|(_, count)| count).sum::<usize>(), lost.len());
    page_times.sort();
    let [median, slow, slowest] = [50, 99, 100].map(|percentile| page_times[(page_times.len() - 1) * percentile / 100]);
    let verdict = if slow <= PAGE_TARGET { "within" } else { "ABOVE" };
    println!("{} pages: median {median:.1?}, slowest {slowest:.1?}", page_times.len());
    println!("99th percentile {slow:.1?}, which is {verdict} the target of {PAGE_TARGET:?}");
    assert!(failures.is_empty(), "{} requests failed; the first: {}", failures.len(), failures[0]);
    assert!(lost.is_empty(), "these matches never finished: {lost:?}");
}
