//! Cells, which are this binary, without a server round them.

use std::time::Duration;

use fuelpit_cell::{BotSource, Cells, Failure, Limits, Options, Order, Played, Reach, Seating};
use fuelpit_core::{Seat, Seed};
use fuelpit_sandbox::{Sandbox, hash_of};
use rustix::process::Signal;

use super::processes::{cpu_time, signal};
use super::server::until;
use super::*;

/// Each new cell writes its id to the file `pid`.
fn cells(desk: &Desk, limits: Limits) -> Cells {
    desk.write("cell.sh", format!("echo $$ >'{}'; exec '{FUELPIT}' cell-for-parent", desk.path("pid").display()));
    let argument = desk.path("cell.sh").to_str().unwrap().to_owned().leak();
    let sandbox = Sandbox::new(Default::default()).unwrap();
    Cells::new(Options { program: "/bin/sh".into(), argument, sandbox, prepare_python: || {}, limits, spare_cells: 1 })
}

fn newest_cell(desk: &Desk) -> u32 {
    fs::read_to_string(desk.path("pid")).unwrap().trim().parse().unwrap()
}

/// A watched match, in which the second seat runs this in its third turn, on fuel that would last minutes.
fn play(cells: &Cells, body: &str) -> Result<Played, Failure> {
    let files = [bot_that_in_turn(1, "", ""), bot_that_in_turn(3, body, "")];
    let seat = |file: &Vec<u8>| Seating { name: "bot".to_owned(), bot: BotSource::File(hash_of(file)) };
    let settings = json!({"fuel.bank": 1_000_000_000_000_u64, "fuel.max_turn": 1_000_000_000_000_u64});
    let order = Order {
        rules: "miners@1".to_owned(),
        seed: Seed(1),
        settings: serde_json::from_value(settings).unwrap(),
        seats: files.iter().map(seat).collect(),
    };
    cells.play(&order, &|hash| Ok(files.iter().find(|file| hash_of(file) == hash).unwrap().clone()), true, false)
}

#[test]
fn a_cell_cannot_read_a_file_open_a_socket_or_start_a_program() {
    let desk = Desk::new();
    desk.write("data/secret", "a password's hash");
    let reach = |can| Reach { reads_files: can, opens_sockets: can, starts_programs: can };
    assert_eq!(Reach::try_out(&desk.path("data/secret"), Path::new(FUELPIT)), reach(true));

    let confinement = cells(&desk, Limits::default()).inspect(Some(&desk.path("data/secret"))).unwrap();
    assert_eq!(confinement.reach, reach(false));
    assert!(confinement.layers.rlimits && confinement.layers.seccomp);
}

#[test]
fn one_cell_plays_many_matches_and_outlives_bots_that_trap() {
    let desk = Desk::new();
    let cells = cells(&desk, Limits::default());
    let traps = ["unreachable", "(call $think (i32.const 0))", "(drop (i32.load (i32.const -1)))"];
    let players = traps.map(|body| {
        let fault = play(&cells, body).unwrap().result.seats.remove(1).faults.remove(0);
        assert_eq!((fault.turn, fault.kind), (3, fuelpit_core::FaultKind::Trap));
        newest_cell(&desk)
    });
    assert_eq!(players, [players[0]; 3]);
}

#[test]
fn a_cell_that_dies_or_stalls_is_replaced_and_the_bot_that_was_running_is_named() {
    for (sent, expected) in [(Signal::KILL, "died (signal: 9 (SIGKILL))"), (Signal::STOP, "stalled")] {
        let desk = Desk::new();
        let cells = cells(&desk, Limits { silence: Duration::from_secs(5), ..Limits::default() });
        let undisturbed = play(&cells, "").unwrap();
        let (first, idle) = (newest_cell(&desk), cpu_time(newest_cell(&desk)));
        let failure = std::thread::scope(|scope| {
            let played = scope.spawn(|| play(&cells, "(loop (br 0))"));
            until(|| (cpu_time(first) > idle + 20).then_some(()));
            signal(first, sent);
            played.join().unwrap().unwrap_err()
        });
        let Failure::Trouble { cause, suspect } = failure else { panic!("{failure:?}") };
        assert_eq!((cause, suspect), (format!("the bots' process {expected}"), Some(Seat(1))));
        assert!(!Path::new(&format!("/proc/{first}")).exists());
        assert_eq!(play(&cells, "").unwrap().replay, undisturbed.replay);
    }
}
