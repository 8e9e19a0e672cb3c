//! The figures of `docs/performance.md` that `fuelpit bench` leaves out, because they need rustc or an empty cache, or
//! say more about a house bot than about the machine.

mod champions;
mod python;
mod search;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use fuelpit_sandbox::{Allowance, BotThread, Instance, Options, Sandbox};

const ALLOWANCE: Allowance = Allowance { fuel: 5_000_000_000, log_bytes: 0, drawing_bytes: 0 };

struct Bench<'a> {
    sandbox: Sandbox,
    thread: &'a BotThread,
}

fn main() {
    let run = |thread: &BotThread| {
        let bench = Bench { sandbox: Sandbox::new(Options::default()).unwrap(), thread };
        bench.empty_turn();
        bench.search();
        bench.champions();
        bench.python();
    };
    BotThread::run(run).unwrap();
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

impl<'a> Bench<'a> {
    fn start(&self, wasm: &[u8]) -> Instance<'a> {
        Instance::new(&self.sandbox.admit(wasm, "any").unwrap(), 0, self.thread).unwrap()
    }

    fn empty_turn(&self) {
        const CALLS: u32 = 1_000_000;
        let empty = r#"(module (memory (export "memory") 1) (func (export "turn") (param i32)))"#;
        let mut instance = self.start(&wat::parse_str(empty).unwrap());
        let (time, ()) = timed(|| (0..CALLS).for_each(|_| drop(instance.call(b"{}", ALLOWANCE).unwrap())));
        println!("an empty turn: {:?}", time / CALLS);
    }

    /// The fastest of many alternating runs is the one that other work on the machine has disturbed least.
    fn search(&self) {
        const STARTS: usize = 64;
        let wasm = Path::new(env!("CARGO_TARGET_TMPDIR")).join("search.wasm");
        let mut rustc = Command::new("rustc");
        rustc.args(
            "--edition=2024 --crate-type=cdylib --target=wasm32-unknown-unknown -O -Clto -Cstrip=debuginfo".split(' '),
        );
        rustc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/arena/search.rs")).arg("-o").arg(&wasm);
        assert!(rustc.status().unwrap().success());
        let mut instance = self.start(&std::fs::read(wasm).unwrap());

        let (mut native, mut sandboxed) = (Duration::MAX, Duration::MAX);
        for _ in 0..200 {
            native = native.min(timed(|| search::search(black_box(STARTS))).0);
            sandboxed = sandboxed.min(timed(|| instance.call(&[0; STARTS], ALLOWANCE).unwrap().result.unwrap()).0);
        }
        println!("breadth-first search: {:.2} times native", sandboxed.div_duration_f64(native));
    }
}
