//! The scheduler and the fit together, on entrants whose strengths are known.

use super::*;

fn uniform(rng: &mut Rng) -> f64 {
    (f64::from(rng.next_u32()) + 0.5) / 2_f64.powi(32)
}

fn contender(player: Player, elo: f64, bouts: u32) -> Contender {
    Contender { player, entrant: player as u64, elo, bouts }
}

/// Runs a ladder until it rests. Returns its rank correlation with the truth, and the share of intervals that hold it.
fn simulate(ladder: Ladder, seed_decides: bool) -> (f64, f64) {
    const ENTRANTS: usize = 1000;

    let rng = &mut Rng::new(Seed(1), "simulation");
    let normal = |rng: &mut Rng| (-2.0 * uniform(rng).ln()).sqrt() * (std::f64::consts::TAU * uniform(rng)).cos();
    let truth: Vec<f64> = (0..ENTRANTS).map(|_| 250.0 * normal(rng)).collect();
    // With Gumbel noise on each performance, any two players compare by Elo's formula.
    let form = |rng: &mut Rng, player: Player| ((truth[player] - 173.72 * (-uniform(rng).ln()).ln()) * 1000.0) as i64;

    let (mut bouts, mut ratings) = (Vec::new(), vec![Rating::PRIOR; ENTRANTS]);
    loop {
        let field: Vec<_> =
            ratings.iter().enumerate().map(|(i, rating)| contender(i, rating.elo, rating.bouts)).collect();
        let batch = ladder.pair(&field, ENTRANTS, Seed(bouts.len() as u128));
        if batch.is_empty() {
            break;
        }
        for players in batch {
            let on_this_seed: Vec<i64> = players.iter().map(|&player| form(rng, player)).collect();
            let play = |lineup: &Vec<Player>| {
                let score = |player: &Player| match players.iter().position(|other| other == player) {
                    Some(place) if seed_decides => on_this_seed[place],
                    _ => form(rng, *player),
                };
                scored(lineup.iter().map(score).collect(), rng.next_u64())
            };
            let matches: Vec<Played> = ladder.seating.lineups(&players).iter().map(play).collect();
            bouts.push(ladder.seating.result(&players, &matches));
        }
        ratings = fit(ENTRANTS, &bouts);
    }
    let mean_bouts = ratings.iter().map(|rating| f64::from(rating.bouts)).sum::<f64>() / ENTRANTS as f64;
    assert!(ratings.iter().all(|rating| rating.bouts >= ladder.bouts_each));

    let elos: Vec<f64> = ratings.iter().map(|rating| rating.elo).collect();
    let rank = |values: &[f64], i: usize| values.iter().filter(|&&other| other > values[i]).count() as f64;
    let squares: f64 = (0..ENTRANTS).map(|i| (rank(&truth, i) - rank(&elos, i)).powi(2)).sum();
    let n = ENTRANTS as f64;
    let shift = 1500.0 - truth.iter().sum::<f64>() / n;
    let covered =
        ratings.iter().zip(&truth).filter(|&(rating, elo)| (rating.low..=rating.high).contains(&(elo + shift)));
    let found = (1.0 - 6.0 * squares / (n * (n * n - 1.0)), covered.count() as f64 / n);
    println!("{ladder:?}: {mean_bouts} bouts each; rank correlation and coverage {found:.3?}");
    assert!(mean_bouts < f64::from(ladder.bouts_each + 1));
    found
}

const LADDER: Ladder = Ladder { seating: DUEL, bouts_each: Ladder::BOUTS_EACH };

#[test]
fn fifty_games_each_order_a_thousand_entrants_with_honest_intervals() {
    // Opponents may be drawn past their quota, so a quota of 24 bouts keeps the mean within 50 games.
    let (correlation, coverage) = simulate(Ladder { bouts_each: 24, ..LADDER }, false);
    assert!(correlation >= 0.95 && (0.92..=0.98).contains(&coverage));
}

#[test]
fn intervals_stay_honest_where_the_seed_decides_a_whole_bout() {
    assert!((0.92..=0.98).contains(&simulate(LADDER, true).1));
}

#[test]
fn many_seats_and_players_alone_are_rated_as_well() {
    for (seating, bouts_each) in [(Seating::Rivals(4), 12), (Seating::Alone(1), 25)] {
        let (correlation, coverage) = simulate(Ladder { seating, bouts_each }, false);
        assert!(correlation >= 0.95 && (0.92..=0.98).contains(&coverage));
    }
}

#[test]
fn a_new_version_plays_first_and_mostly_against_near_equals_until_the_ladder_rests() {
    let mut field: Vec<_> = (0..21).map(|player| contender(player, 500.0 + 100.0 * player as f64, 25)).collect();
    assert!(LADDER.pair(&field, 100, Seed(0)).is_empty());
    field[10].bouts = 0;
    let bouts = LADDER.pair(&field, 100, Seed(0));
    assert!(bouts.len() == 25 && bouts.iter().all(|players| players[0] == 10));
    assert!(bouts.iter().filter(|players| players[1].abs_diff(10) <= 3).count() >= 18, "{bouts:?}");
}

#[test]
fn versions_of_one_entrant_never_meet() {
    let field: Vec<_> = (0..9).map(|i| Contender { entrant: i as u64 / 3, ..contender(i, 1500.0, 0) }).collect();
    let ladder = Ladder { seating: Seating::Rivals(4), ..LADDER };
    let bouts = ladder.pair(&field, 50, Seed(0));
    assert_eq!(bouts.len(), 50);
    for players in bouts {
        let mut entrants: Vec<_> = players.iter().map(|player| player / 3).collect();
        entrants.sort_unstable();
        assert_eq!(entrants, [0, 1, 2]);
    }
    assert!(ladder.pair(&field[..3], 50, Seed(0)).is_empty());
}
