use std::collections::BTreeMap;

use fuelpit_core::{Rng, Seat, Seed};

use super::Ring;
use crate::{Country, Dice};

const WAYS: u32 = 7776;

/// The troops left in the source and the destination, and whether it was conquered.
type Aftermath = (u32, u32, bool);

/// How many of the ways for the dice to fall end in each aftermath.
fn aftermaths(attackers: u32, defenders: u32) -> BTreeMap<Aftermath, u32> {
    let Ring { map, view } =
        Ring::new([attackers, defenders, 1, 0, 1], [Some(0), Some(1), Some(1), None, Some(2)], [0; 3]);
    let attack = super::action([1, 0, 1, 0]);
    let mut counts = BTreeMap::new();
    for dice in Dice::all() {
        let mut after = view.clone();
        after.play(&map, Seat(0), attack, dice).unwrap();
        let is_conquered = after.owner(Country(1)) == Some(Seat(0));
        *counts.entry((after.troops(Country(0)), after.troops(Country(1)), is_conquered)).or_default() += 1;
    }
    counts
}

#[test]
fn attacks_from_position_p() {
    // Dice that are not thrown are sixes, so that counting one would show.
    let examples = [
        (0, [1, 0, 4, 0], [6, 5, 1], [4, 4], [6, 1, 4, 0, 1], "001-0"),
        (0, [1, 0, 4, 0], [6, 3, 1], [4, 4], [5, 1, 4, 0, 1], "001-0"),
        (0, [1, 0, 4, 0], [4, 4, 1], [4, 4], [5, 1, 4, 0, 1], "001-2"),
        (1, [1, 2, 3, 0], [6, 6, 6], [6, 6], [7, 1, 3, 1, 2], "00112"),
        (1, [1, 2, 1, 0], [1, 1, 1], [6, 6], [7, 1, 2, 0, 2], "011-2"),
        (2, [1, 4, 0, 0], [3, 2, 6], [3, 2], [7, 1, 4, 0, 0], "001-2"),
        (2, [1, 4, 0, 0], [6, 6, 6], [3, 2], [5, 1, 4, 0, 2], "001-2"),
    ];
    for (seat, numbers, attacker, defender, troops, owners) in examples {
        let after = Ring::p().after(seat, numbers, Dice { attacker, defender });
        assert_eq!((after.troops(), after.owners()), (troops.into(), owners.into()), "{attacker:?} {defender:?}");
        assert_eq!(after.view.dead, Vec::from_iter((!owners.contains('2')).then_some(Seat(2))));
    }
}

#[test]
fn the_odds_are_exactly_the_originals() {
    let table = [
        (2, 1, vec![((0, 2), 125), ((1, 1), 91)], 216),
        (2, 2, vec![((0, 2), 295), ((1, 1), 420), ((2, 0), 581)], 1296),
        (3, 1, vec![((0, 3), 855), ((1, 2), 441)], 1296),
        (3, 2, vec![((0, 3), 2890), ((1, 2), 2611), ((2, 1), 2275)], 7776),
    ];
    for (attackers, defenders, outcomes, out_of) in table {
        let mut counts = BTreeMap::new();
        for losses in Dice::all().map(|dice| dice.losses(attackers, defenders)) {
            *counts.entry((losses.attacker, losses.defender)).or_insert(0) += 1;
        }
        assert_eq!(counts, outcomes.into_iter().map(|(losses, ways)| (losses, ways * WAYS / out_of)).collect());
    }
}

#[test]
fn one_attack_ends_as_in_100_000_trials_on_the_original_server() {
    let trials = [
        (2, 0, vec![((1, 1, true), 100_000)]),
        (2, 1, vec![((1, 1, true), 57_905), ((0, 1, true), 42_095)]),
        (2, 2, vec![((1, 1, true), 22_773), ((1, 1, false), 32_295), ((0, 2, false), 44_932)]),
        (2, 5, vec![((2, 3, false), 22_412), ((1, 4, false), 32_438), ((0, 5, false), 45_150)]),
        (3, 1, vec![((2, 1, true), 66_130), ((1, 1, true), 33_870)]),
        (3, 2, vec![((2, 1, true), 36_970), ((1, 1, true), 33_536), ((1, 1, false), 29_494)]),
        (10, 10, vec![((10, 7, false), 37_175), ((9, 8, false), 33_440), ((8, 9, false), 29_385)]),
    ];
    for (attackers, defenders, results) in trials {
        let exact = aftermaths(attackers, defenders);
        assert_eq!(exact.len(), results.len());
        for (aftermath, seen) in results {
            let expected = exact[&aftermath] * 100_000 / WAYS;
            assert!(expected.abs_diff(seen) < 500, "{attackers} v {defenders}: {aftermath:?} {expected}");
        }
    }
}

#[test]
fn sieges_succeed_as_often_as_on_the_original_server() {
    const TRIALS: u32 = 50_000;
    let mut rng = Rng::new(Seed(0), "dice");
    let attack = super::action([1, 0, 1, 0]);
    for (attackers, defenders, percent) in [(5, 5, 76.4), (10, 10, 92.6), (10, 15, 71.7), (10, 20, 48.3)] {
        let Ring { map, view } =
            Ring::new([attackers, defenders, 1, 0, 1], [Some(0), None, Some(1), None, Some(2)], [0; 3]);
        let succeeds = |_: &u32| {
            let mut view = view.clone();
            while view.play(&map, Seat(0), attack, Dice::roll(&mut rng)).is_ok() {}
            view.owner(Country(1)).is_some()
        };
        let measured = (0..TRIALS).filter(succeeds).count() as f64 * 100.0 / f64::from(TRIALS);
        assert!((measured - percent).abs() < 1.0, "{attackers} v {defenders}: {measured}%");
    }
}
