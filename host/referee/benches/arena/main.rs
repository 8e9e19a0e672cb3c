//! What the sandbox and the referee cost. `docs/performance.md` has the figures.

mod archers;
mod python;
mod search;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use criterion::{Criterion, Throughput};
use fuelpit_core::replay::{Playback, Replay};
use fuelpit_core::settings::Changes;
use fuelpit_core::{Encoding, Events, Game, Message, Seat, Seed};
use fuelpit_referee::{Agent, Entrant, Match};
use fuelpit_sandbox::{Allowance, BotThread, Instance, Options, Reply, Sandbox};
use fuelpit_sdk::miners::Miners;

const ALLOWANCE: Allowance = Allowance { fuel: 5_000_000_000, log_bytes: 0, drawing_bytes: 0 };

struct Bench<'a> {
    sandbox: Sandbox,
    thread: &'a BotThread,
}

fn main() {
    let run = |thread: &BotThread| {
        let bench = Bench { sandbox: Sandbox::new(Options::default()).unwrap(), thread };
        let mut criterion = Criterion::default().configure_from_args();
        bench.archers();
        bench.overhead(&mut criterion);
        bench.search(&mut criterion);
        bench.champion(&mut criterion);
        bench.matches(&mut criterion);
        bench.python(&mut criterion);
        bench.replay_sizes();
        criterion.final_summary();
    };
    BotThread::run(run).unwrap();
}

/// Besides criterion's own figures, prints the ratio of the fastest of 60 alternating runs, which other work on the
/// machine disturbs far less than it does two means.
fn compare<A, B>(
    criterion: &mut Criterion,
    name: &str,
    mut native: impl FnMut() -> A,
    mut sandboxed: impl FnMut() -> B,
) {
    fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    }

    let mut group = criterion.benchmark_group(name);
    group.sample_size(20);
    group.bench_function("native", |bencher| bencher.iter(&mut native));
    group.bench_function("sandbox", |bencher| bencher.iter(&mut sandboxed));
    let runs = (0..60).map(|_| (seconds(&mut native), seconds(&mut sandboxed)));
    let (native, sandboxed) = runs.fold((f64::MAX, f64::MAX), |best, run| (best.0.min(run.0), best.1.min(run.1)));
    println!("{name}: the sandbox takes {:.2} times as long as native code\n", sandboxed / native);
}

impl<'a> Bench<'a> {
    fn entrant(&self, game: &str, wasm: &[u8]) -> Entrant {
        let rules = fuelpit_catalog::find(game).unwrap().rules;
        Entrant { name: "bot".into(), bot: self.sandbox.admit(wasm, rules.as_str()).unwrap().into() }
    }

    fn house(&self, game: &'static str, name: &str) -> Entrant {
        self.entrant(game, fuelpit_assets::house_bot(game, name).unwrap().wasm)
    }

    fn start(&self, agent: &Agent) -> Instance<'a> {
        let Agent::Sandboxed(bot) = agent else { panic!("only a sandboxed bot has instances") };
        Instance::new(bot, 0, self.thread).unwrap()
    }

    fn play(&self, game: &str, entrants: &[Entrant], seed: u128) -> Replay {
        let game = fuelpit_catalog::find(game).unwrap();
        Match { seed: Seed(seed), settings: &Changes::new(), entrants }.play(game, self.thread).unwrap()
    }

    fn overhead(&self, criterion: &mut Criterion) {
        let empty =
            wat::parse_str(r#"(module (memory (export "memory") 1) (func (export "turn") (param i32)))"#).unwrap();
        let mut instance = self.start(&self.entrant("miners", &empty).bot);
        criterion.bench_function("empty turn", |bencher| bencher.iter(|| instance.call(b"{}", ALLOWANCE).unwrap()));
        let starter = self.house("miners", "@starter").bot;
        criterion.bench_function("new instance", |bencher| bencher.iter(|| self.start(&starter)));
    }

    fn search(&self, criterion: &mut Criterion) {
        const STARTS: usize = 64;
        let wasm = Path::new(env!("CARGO_TARGET_TMPDIR")).join("search.wasm");
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2024",
            "--crate-type=cdylib",
            "--target=wasm32-unknown-unknown",
            "-O",
            "-Clto",
            "-Cstrip=debuginfo",
        ]);
        rustc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/arena/search.rs")).arg("-o").arg(&wasm);
        assert!(rustc.status().unwrap().success());
        let mut instance = self.start(&self.entrant("miners", &std::fs::read(wasm).unwrap()).bot);

        compare(
            criterion,
            "search",
            || search::search(black_box(STARTS)),
            || instance.call(&[0; STARTS], ALLOWANCE).unwrap().result.unwrap(),
        );
    }

    /// Both sides decode, think about and answer the messages of one match.
    fn champion(&self, criterion: &mut Criterion) {
        let champion = self.house("miners", "@champion");
        let replay = self.play("miners", &[champion.clone(), champion.clone()], 0);
        let mut playback = Playback::<Miners>::new(&replay).unwrap();
        let encode = |message| Encoding::Packed.encode::<Miners>(&message);
        let mut messages = encode(Message::Briefing(playback.game().briefing(Seat(0), &Miners::FUEL)));
        while playback.turn() < replay.header.turns {
            messages.extend(encode(Message::Turn(playback.game().view(Seat(0)))));
            playback.advance(&replay, &mut Events::refusals_only()).unwrap();
        }

        let native = || {
            let mut bot = None::<miners_champion::Champion>;
            let answer =
                |message: &Vec<u8>| fuelpit_sdk::export::answer(&mut bot, message).map_or(Reply::None, Reply::Bytes);
            messages.iter().map(answer).collect::<Vec<_>>()
        };
        let sandboxed = || {
            let mut instance = self.start(&champion.bot);
            messages
                .iter()
                .map(|message| instance.call(message, ALLOWANCE).unwrap().result.unwrap())
                .collect::<Vec<_>>()
        };
        assert!(native() == sandboxed(), "both must do the same work");
        compare(criterion, "champion", native, sandboxed);
    }

    /// Whole matches, from instantiation to the unsaved replay.
    fn matches(&self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group("matches");
        group.sample_size(20);
        for (game, name, seats) in [("miners", "@idle", 2), ("miners", "@champion", 2), ("conquer", "@random", 6)] {
            let entrants = vec![self.house(game, name); seats];
            group.throughput(Throughput::Elements(self.play(game, &entrants, 0).header.turns.into()));
            group.bench_function(format!("{game} turns, {seats} x {name}"), |bencher| {
                bencher.iter(|| self.play(game, &entrants, 0))
            });
        }

        let entrants = vec![self.house("mages", "@random"); 2];
        let battles = || (0..100).for_each(|seed| drop(self.play("mages", &entrants, seed)));
        group.throughput(Throughput::Elements(100));
        group.bench_function("mages battles, 2 x @random", |bencher| bencher.iter(battles));
    }

    fn replay_sizes(&self) {
        let entrants = [self.house("miners", "@champion"), self.house("miners", "@champion")];
        let mut sizes: Vec<usize> = (0..25).map(|seed| self.play("miners", &entrants, seed).to_bytes().len()).collect();
        sizes.sort_unstable();
        println!(
            "replay of @champion against itself, seeds 0 to 24: median {} bytes, largest {}",
            sizes[12], sizes[24]
        );
    }
}
