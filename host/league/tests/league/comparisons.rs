//! The promises of `fuelpit compare`, by simulation.

use fuelpit_core::{Rng, Seed, StateHash};
use fuelpit_league::comparison::{Challenge, Decision, Sprt, Tally};
use fuelpit_league::{Played, Seating};

const PAIRS: Challenge = Challenge(Seating::Rivals(2));
const RUNS: u32 = 1000;

/// A kind of game, and how much stronger the challenger is in it.
#[derive(Clone, Copy, Debug)]
struct World {
    challenge: Challenge,
    elo: f64,
    draws: f64,
    /// How often the seed decides, so that the games of a bout all end as the first did.
    alike: f64,
}

fn worlds(elo: f64) -> [World; 4] {
    let plain = World { challenge: PAIRS, elo, draws: 0.0, alike: 0.0 };
    let alone = World { challenge: Challenge(Seating::Alone(1)), ..plain };
    [plain, World { draws: 0.7, ..plain }, World { alike: 0.8, ..plain }, alone]
}

impl World {
    fn bout(self, rng: &mut Rng) -> u32 {
        let mut uniform = || f64::from(rng.below(1 << 30)) / f64::from(1 << 30);
        let wins = 1.0 / (1.0 + 10_f64.powf(-self.elo / 400.0)) - self.draws / 2.0;
        let points = |luck: f64| u32::from(luck < wins) + u32::from(luck < wins + self.draws);
        let (first, is_alike) = (points(uniform()), uniform() < self.alike);
        first
            + (1..self.challenge.games_in_bout()).map(|_| if is_alike { first } else { points(uniform()) }).sum::<u32>()
    }

    /// The share of the runs in which `holds` does.
    fn rate(self, mut holds: impl FnMut(Tally, &mut dyn FnMut() -> u32) -> bool) -> f64 {
        let mut rng = Rng::new(Seed(1), "simulation");
        let held = (0..RUNS).filter(|_| holds(self.challenge.tally(), &mut || self.bout(&mut rng))).count();
        held as f64 / f64::from(RUNS)
    }
}

/// The decision, and the bouts that it took.
fn test(margin: f64, mut tally: Tally, bout: &mut dyn FnMut() -> u32) -> (Decision, u32) {
    let step = |bouts| {
        tally.add(bout());
        Some((Sprt { margin }.decide(&tally)?, bouts))
    };
    (1..100_000).find_map(step).expect("the test ends")
}

/// An error that never happened would mean that the test is far too slow, or that the simulation is broken.
fn check_error_rates(margin: f64) {
    type IsWrong = fn(Decision) -> bool;

    let errors: [(f64, IsWrong); 4] = [
        (0.0, |decision| decision == Decision::Stronger),
        (0.0, |decision| decision == Decision::Weaker),
        (margin, |decision| decision != Decision::Stronger),
        (-margin, |decision| decision != Decision::Weaker),
    ];
    for (elo, is_wrong) in errors {
        for world in worlds(elo) {
            let rate = world.rate(|tally, bout| is_wrong(test(margin, tally, bout).0));
            println!("{rate} in {world:?}");
            assert!(0.0 < rate && rate <= 0.05);
        }
    }
}

#[test]
fn the_sequential_test_makes_each_kind_of_error_at_most_one_time_in_twenty() {
    check_error_rates(100.0);
}

#[test]
#[ignore = "a fifth of the margin takes 25 times as long"]
fn the_error_rates_hold_at_the_default_margin_too() {
    check_error_rates(20.0);
}

#[test]
fn results_that_never_vary_still_end_the_test_and_not_at_once() {
    // At 20 Elo the score is 0.52875, so all draws are 0.9425 times as likely each bout, which is below 5% after 51.
    assert_eq!(test(20.0, PAIRS.tally(), &mut || 2), (Decision::Even, 51));
    // The ratios of a won bout are 1.0575, 1.171, 1.476 and 1.914, and their weighted powers pass 20 at the eighth.
    assert_eq!(test(20.0, PAIRS.tally(), &mut || 4), (Decision::Stronger, 8));
    assert_eq!(test(20.0, PAIRS.tally(), &mut || 0), (Decision::Weaker, 8));
}

#[test]
fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
    for (bouts, elo) in [(5, 0.0), (50, 0.0), (50, 100.0)] {
        for world in worlds(elo) {
            let rate = world.rate(|mut tally, bout| {
                (0..bouts).for_each(|_| tally.add(bout()));
                let estimate = tally.estimate();
                (estimate.low..=estimate.high).contains(&elo)
            });
            assert!(rate >= 0.925 && (bouts < 50 || rate < 0.995), "{rate} after {bouts} of {world:?}");
        }
    }
}

#[test]
fn three_quarters_of_the_points_are_191_elo_and_a_sweep_is_finite() {
    let estimate = |points: &[u32]| {
        let mut tally = PAIRS.tally();
        points.iter().for_each(|&points| tally.add(points));
        tally.estimate()
    };
    assert_eq!(estimate(&[4, 2, 3, 3]).elo.round(), 191.0);
    let (sweep, nothing) = (estimate(&[4; 50]), estimate(&[]));
    assert!(300.0 < sweep.low && sweep.low < sweep.elo && sweep.elo < sweep.high && sweep.high.is_finite());
    assert!(nothing.low < -300.0 && nothing.elo == 0.0 && nothing.high > 300.0);
}

#[test]
fn among_many_seats_the_challenger_takes_each_and_earns_points_from_each_rival() {
    let challenge = Challenge(Seating::Rivals(3));
    assert_eq!(challenge.lineups(), [[0, 1, 1], [1, 1, 0], [1, 0, 1]]);
    let played = |ranks: [u32; 3]| Played {
        ranks: ranks.into(),
        scores: vec![0; 3],
        won: false,
        hash: StateHash::of(&()),
        void: false,
    };
    assert_eq!(challenge.points(&[[1, 2, 3], [1, 2, 2], [1, 3, 2]].map(played)), [4, 1, 0]);
}
