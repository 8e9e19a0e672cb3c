//! Each format on a small field, worked out by hand.

use super::*;

fn tables(stage: &Stage) -> Vec<Vec<Player>> {
    stage.meetings.iter().map(|meeting| meeting.players().collect()).collect()
}

/// Scores for a match of two in which the listed winners beat the listed losers, and all others tie.
fn beats(wins: &[[Player; 2]]) -> impl Fn(&Fixture) -> Vec<i64> {
    |Fixture { lineup, .. }| {
        [[0, 1], [1, 0]].map(|seats| i64::from(wins.contains(&seats.map(|seat| lineup[seat])))).to_vec()
    }
}

#[test]
fn thirty_teams_play_870_battles_in_a_round_robin() {
    let progress = tournament(Format::RoundRobin, DUEL, 30).progress(&Results::new());
    assert_eq!((progress.stages.len(), progress.due().count()), (29, 870));
}

#[test]
fn a_round_robin_breaks_ties_head_to_head_and_shows_a_cross_table() {
    let wins = [[1, 0], [0, 2], [0, 3], [1, 2], [3, 1], [2, 3]];
    let progress = finish(&tournament(Format::RoundRobin, DUEL, 4), beats(&wins));
    assert_eq!(ranks(&progress), [(1, 1), (0, 2), (2, 3), (3, 4)]);
    let Standing { points, tie_breaks, wins, losses, .. } = &progress.standings[0];
    assert_eq!((*points, &tie_breaks[..], *wins, *losses), (4.0, &[2.0, 2.0 * 4.0 + 2.0 * 2.0][..], 4, 2));
    let top_row: Vec<_> = progress.cross_table()[0].iter().map(|cell| cell.map(|cell| cell.points)).collect();
    assert_eq!(top_row, [None, Some(2.0), Some(2.0), Some(0.0)]);
}

#[test]
fn swiss_folds_each_score_group_and_gives_the_bye_to_the_lowest() {
    let progress = finish(&tournament(Format::Swiss, DUEL, 9), better_seed_wins);
    assert_eq!(tables(&progress.stages[0]), [vec![0, 4], vec![1, 5], vec![2, 6], vec![3, 7], vec![8]]);
    assert_eq!(tables(&progress.stages[1]), [vec![0, 2], vec![1, 3], vec![8, 4], vec![5, 6], vec![7]]);
    assert_eq!((progress.stages.len(), progress.standings[0].points), (4, 8.0));
}

#[test]
fn the_winner_of_a_small_table_earns_as_much_as_that_of_a_full_one() {
    let progress = finish(&tournament(Format::Swiss, Seating::Rivals(4), 7), better_seed_wins);
    let points = |meeting: &Meeting| meeting.slots.iter().map(|slot| slot.points).collect::<Vec<_>>();
    let first_round: Vec<_> = progress.stages[0].meetings.iter().map(points).collect();
    assert_eq!(first_round, [vec![12.0, 8.0, 4.0, 0.0], vec![12.0, 6.0, 0.0]]);
}

#[test]
fn a_knockout_gives_the_byes_to_the_top_seeds_who_meet_last() {
    let progress = finish(&tournament(Format::SingleElimination, DUEL, 6), better_seed_wins);
    let titles: Vec<_> = progress.stages.iter().map(|stage| &stage.title).collect();
    assert_eq!(titles, ["Quarter-finals", "Semi-finals", "Final"]);
    assert_eq!(tables(&progress.stages[0]), [vec![0], vec![3, 4], vec![1], vec![2, 5]]);
    assert_eq!(tables(&progress.stages[1]), [[0, 3], [1, 2]]);
    assert_eq!(progress.stages[2].meetings[0].slots[1].source, Some(Source::Winner(MeetingId { round: 2, table: 2 })));
    assert_eq!(ranks(&progress), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
}

#[test]
fn a_tied_knockout_meeting_plays_three_more_seeds_and_then_goes_by_score_or_by_lots() {
    let ending = |scores: &dyn Fn(&Fixture) -> Vec<i64>| {
        let last = finish(&tournament(Format::SingleElimination, DUEL, 2), scores).stages.remove(0).meetings.remove(0);
        (last.fixtures.len(), last.verdict.unwrap(), last.winner.unwrap())
    };
    let second_seed_decides =
        |fixture: &Fixture| if fixture.id.leg > 2 { beats(&[[1, 0]])(fixture) } else { vec![1, 0] };
    assert_eq!(ending(&second_seed_decides), (4, Verdict::Played, 1));
    assert_eq!(ending(&|fixture| vec![1 + fixture.lineup[0] as i64, 0]), (8, Verdict::Score, 1));
    assert!(matches!(ending(&|_| vec![0, 0]), (8, Verdict::Lots, _)));
}

#[test]
fn double_elimination_has_a_second_final_only_if_the_unbeaten_player_loses_the_first() {
    let cup = tournament(Format::DoubleElimination, DUEL, 8);
    let progress = finish(&cup, better_seed_wins);
    assert_eq!(ranks(&progress), [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 5), (6, 7), (7, 7)]);
    assert_eq!((progress.stages.len(), progress.meetings().count()), (8, 14));

    let upset = |fixture: &Fixture| match fixture.id.meeting.round {
        8.. => beats(&[[1, 0]])(fixture),
        _ => better_seed_wins(fixture),
    };
    let progress = finish(&cup, upset);
    assert_eq!((&progress.stages[8].title[..], &ranks(&progress)[..2]), ("Second final", &[(1, 1), (0, 2)][..]));
}

#[test]
fn in_a_ring_each_team_plays_its_successor_from_the_first_seat_and_two_teams_play_once() {
    let ring = |teams, secret| {
        let plan = *tournament(Format::Ring, DUEL, teams).plan();
        let progress = Tournament::new(plan, Seed(secret)).unwrap().progress(&Results::new());
        progress.due().map(|fixture| fixture.lineup.clone()).collect::<Vec<_>>()
    };
    let five = ring(5, 1);
    assert_eq!(five.len(), 5);
    assert!((0..5).all(|place| five[place][1] == five[(place + 1) % 5][0]));
    assert!((0..5).all(|team| five.iter().any(|lineup| lineup[0] == team)));
    assert_ne!(five, ring(5, 2));
    assert_eq!(ring(2, 1).len(), 1);
}

#[test]
fn only_the_teams_that_share_the_top_of_a_ring_play_off() {
    let league = tournament(Format::Ring, DUEL, 6);
    let order: Vec<Player> = league.progress(&Results::new()).due().map(|fixture| fixture.lineup[0]).collect();
    // Every other team beats both its neighbours.
    let mut leaders = [order[0], order[2], order[4]];
    leaders.sort_unstable();
    let strength = |&team: &Player| if leaders.contains(&team) { 10 + team as i64 } else { 0 };
    let progress = finish(&league, |fixture| fixture.lineup.iter().map(strength).collect());
    assert_eq!(progress.stages.iter().map(|stage| stage.meetings.len()).collect::<Vec<_>>(), [6, 3]);
    assert_eq!(ranks(&progress)[..3], [(leaders[2], 1), (leaders[1], 2), (leaders[0], 3)]);
    assert!(progress.standings[3..].iter().all(|standing| standing.rank == 4));
}

#[test]
fn idle_teams_whose_second_seat_always_wins_draw_lots_after_ten_rings() {
    let progress = finish(&tournament(Format::Ring, DUEL, 3), |_| vec![0, 1]);
    assert_eq!(progress.stages.len(), 10);
    let rows: Vec<_> = progress.standings.iter().map(|standing| (standing.rank, standing.tie_breaks[1])).collect();
    assert_eq!(rows, [(1, 1.0), (2, 0.0), (2, 0.0)]);
}

#[test]
fn on_common_seeds_one_huge_score_counts_for_one_seed() {
    let scores = |fixture: &Fixture| match (fixture.lineup[0], fixture.id.meeting.round) {
        (0, 1) => vec![1000, 1000],
        (player, _) => vec![player as i64, 0],
    };
    let progress = finish(&tournament(Format::CommonSeeds, Seating::Alone(2), 3), scores);
    let points: Vec<_> = progress.standings.iter().map(|standing| (standing.player, standing.points)).collect();
    assert_eq!(points, [(2, 19.0), (1, 9.0), (0, 2.0)]);
    assert!(progress.meetings().all(|round| round.fixtures.iter().all(|leg| leg.seed == round.fixtures[0].seed)));
}

#[test]
fn a_plan_that_cannot_work_is_refused_with_the_reason() {
    let refusal = |format, players, rounds| {
        Tournament::new(Plan { format, seating: DUEL, players, seeds: None, rounds }, Seed(0)).unwrap_err()
    };
    assert_eq!(refusal(Format::RoundRobin, 1000, None), PlanError::TooLong(999_000));
    assert_eq!(refusal(Format::CommonSeeds, 4, None), PlanError::NotAlone);
    assert_eq!(refusal(Format::Ring, 4, Some(3)), PlanError::Rounds(Format::Ring));
    assert!(matches!(refusal(Format::Swiss, usize::MAX, None), PlanError::Count { what: "players", .. }));
}
