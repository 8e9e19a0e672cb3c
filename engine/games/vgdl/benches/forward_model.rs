//! The speed of the forward model beside GVGAI's, on five of its games: random play from level 0 for up to 200 ticks.
//!
//! The aim is 10 times GVGAI's rate of `advance`, and 20 times its rate of a copy and an `advance`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fuelpit_core::conformance::original_file;
use fuelpit_core::{Rng, Seed};
use fuelpit_vgdl::{Action, Dice, Rules, State, World};

/// GVGAI's two rates a second, on one core of an AMD EPYC.
const GAMES: [(&str, [f64; 2]); 5] = [
    ("aliens", [71_000.0, 13_100.0]),
    ("butterflies", [38_000.0, 11_200.0]),
    ("zelda", [42_000.0, 21_500.0]),
    ("sokoban", [138_000.0, 28_800.0]),
    ("boulderdash", [8_600.0, 4_700.0]),
];
const PLAYS: u64 = 200;
const TICKS: usize = 200;
const TRIES: usize = 7;

fn main() {
    println!("{:12} {:>22} {:>22}", "", "advance", "copy and advance");
    for (name, theirs) in GAMES {
        let read = |suffix: &str| original_file(&format!("vgdl/single/{name}{suffix}.txt"));
        let Some((rules, level)) = read("").zip(read("_lvl0")) else { return };
        let start = World::new(Rules::parse(&rules).unwrap(), &level).unwrap().start(Dice::quick(0));
        let in_place = rate(&start, |state, action| state.advance(&[action]));
        let copying = rate(&start, |state, action| {
            // The original lives on through the step, so what changes has to be copied.
            let mut copy = state.clone();
            copy.advance(&[action]);
            *state = copy;
        });
        let [in_place, copying] = [(in_place, theirs[0]), (copying, theirs[1])]
            .map(|(ours, theirs)| format!("{ours:>11.0}/s {:>7.1}x", ours / theirs));
        println!("{name:12} {in_place} {copying}");
    }
}

/// Ticks a second. Each play counts with the median of its tries, which leaves out time lost to other programs.
fn rate(start: &State, step: impl Fn(&mut State, Action)) -> f64 {
    let mut rng = Rng::new(Seed(0), "actions");
    let (mut ticks, mut time) = (0, Duration::ZERO);
    for seed in 0..PLAYS {
        let actions = [(); TICKS].map(|()| *rng.pick(start.actions(0)).unwrap());
        let mut tries = [(); TRIES].map(|()| {
            let began = Instant::now();
            let mut state = start.clone();
            state.set_dice(Dice::quick(seed));
            for action in actions {
                if !state.is_over() {
                    step(&mut state, action);
                }
            }
            (began.elapsed(), black_box(state).tick())
        });
        tries.sort_unstable();
        let (elapsed, played) = tries[TRIES / 2];
        (time, ticks) = (time + elapsed, ticks + played);
    }
    f64::from(ticks) / time.as_secs_f64()
}
