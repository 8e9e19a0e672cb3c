use super::*;

/// A bout of two in which the first player wins these many of the two matches.
fn bout(players: [Player; 2], wins: usize, detail: u64) -> BoutResult {
    let ranks = (0..2).map(|game| if game < wins { vec![1, 2] } else { vec![2, 1] }).collect();
    BoutResult { players: players.into(), ranks, fingerprints: vec![detail; 2] }
}

fn width(rating: &Rating) -> f64 {
    rating.high - rating.low
}

#[test]
fn three_wins_in_four_are_191_elo_with_the_interval_of_a_binomial() {
    // As independent games would fall: 9 bouts in 16 are won twice, 6 are split and 1 is lost twice.
    let wins = |index: u64| usize::from(index % 16 < 9) + usize::from(index % 16 < 15);
    let ratings = fit(3, &(0..1600).map(|index| bout([0, 1], wins(index), index)).collect::<Vec<_>>());
    assert!((ratings[0].elo - ratings[1].elo - 400.0 * 3_f64.log10()).abs() < 0.1, "{ratings:?}");
    assert!((ratings[0].elo + ratings[1].elo - 3000.0).abs() < 0.01, "{ratings:?}");
    // 1.96 * 173.7 / sqrt(3200 * 3/4 * 1/4) for the gap, so half that on each side of each rating.
    assert!((width(&ratings[0]) - 13.9).abs() < 0.1, "{ratings:?}");
    assert_eq!((ratings[0].bouts, ratings[2]), (1600, Rating::PRIOR));
}

#[test]
fn the_prior_keeps_an_unbeaten_bot_finite() {
    let ratings = fit(2, &(0..25).map(|index| bout([1, 0], 2, index)).collect::<Vec<_>>());
    // 25 (1 - p) = x (173.7 / 300)^2, where p = 1 / (1 + exp(-2x)), holds at x = 1.839, which is 319 Elo.
    assert_eq!(ratings.iter().map(|rating| rating.elo.round()).collect::<Vec<_>>(), [1181.0, 1819.0]);
}

#[test]
fn a_game_that_is_repeated_exactly_adds_no_confidence() {
    let (once, often) = (fit(2, &[bout([0, 1], 2, 7)]), fit(2, &vec![bout([0, 1], 2, 7); 50]));
    assert_eq!(Rating { bouts: 1, ..often[0] }, once[0]);
    assert!(once[0].low < 1500.0);
}

#[test]
fn a_bout_counts_as_one_game_where_the_seed_decides_both_its_matches() {
    let even = |wins: [usize; 4]| fit(2, &(0..400).map(|i| bout([0, 1], wins[i % 4], i as u64)).collect::<Vec<_>>());
    let ratio = width(&even([2, 0, 2, 0])[0]) / width(&even([2, 1, 1, 0])[0]);
    assert!((ratio - 2_f64.sqrt()).abs() < 0.01, "{ratio}");
}

#[test]
fn a_tie_is_half_a_win() {
    let tie = BoutResult { ranks: vec![vec![1, 1]; 2], ..bout([0, 1], 0, 0) };
    assert_eq!(fit(2, &[tie])[0].elo, 1500.0);
}

#[test]
fn the_order_of_the_results_makes_no_difference() {
    let mut bouts: Vec<_> = (0..200).map(|i| bout([i % 7, 7 + i % 5], i % 3, i as u64)).collect();
    let ratings = fit(12, &bouts);
    bouts.reverse();
    assert_eq!(fit(12, &bouts), ratings);
}

#[test]
fn two_groups_that_have_barely_met_are_not_sure_of_each_other() {
    let within = (0..2000).map(|i| bout([i % 2 * 2, i % 2 * 2 + 1], [2, 1, 1, 0][i / 2 % 4], i as u64));
    let ratings = fit(4, &within.chain([bout([0, 2], 1, 0)]).collect::<Vec<_>>());
    // Half the gap between the groups has a precision of 4 * 0.335 from the prior and 4 * 0.5 from the two games.
    let expected = 2.0 * 1.96 * 173.7 / 3.34_f64.sqrt();
    assert!((width(&ratings[0]) / expected - 1.0).abs() < 0.15, "{ratings:?}");
}
