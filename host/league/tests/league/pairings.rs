//! What holds for every field, with ties, byes, withdrawals, and results that come in any order.

use std::collections::{BTreeMap, BTreeSet};

use fuelpit_core::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn plans() -> impl Strategy<Value = Plan> {
    let seatings = [DUEL, DUEL, DUEL, Seating::Rivals(3), Seating::Rivals(5), Seating::Alone(1), Seating::Alone(2)];
    let (formats, seatings) = (prop::sample::select(&Format::ALL[..]), prop::sample::select(seatings.to_vec()));
    (formats, seatings, 2..14_usize, 1..3_u32)
        .prop_map(|(format, seating, players, seeds)| Plan {
            format,
            seating,
            players,
            seeds: Some(seeds),
            rounds: None,
        })
        .prop_filter("the format must suit the seats", |&plan| Tournament::new(plan, Seed(0)).is_ok())
}

/// Plays random results in a random order, and checks at each step that the past stands.
fn play(plan: Plan, luck: u64, withdrawals: bool) -> (Tournament, Progress) {
    let mut rng = Rng::new(Seed(luck.into()), "test");
    let mut tournament = Tournament::new(plan, Seed(luck.into())).unwrap();
    let mut results = Results::new();
    let mut offered = BTreeMap::new();
    let mut decided: BTreeMap<MeetingId, Meeting> = BTreeMap::new();
    loop {
        let progress = tournament.progress(&results);
        let meetings: BTreeMap<_, _> = progress.meetings().map(|meeting| (meeting.id, meeting)).collect();
        for (id, before) in &decided {
            let now = meetings[id];
            assert_eq!((&now.fixtures, now.winner, now.verdict), (&before.fixtures, before.winner, before.verdict));
        }
        decided.extend(progress.meetings().filter(|m| m.verdict.is_some()).map(|m| (m.id, m.clone())));
        let due: Vec<&Fixture> = progress.due().collect();
        for Fixture { id, seed, lineup, .. } in &due {
            assert_eq!(*offered.entry(*id).or_insert((*seed, lineup.clone())), (*seed, lineup.clone()));
            assert!(tournament.withdrawals().iter().all(|left| !lineup.contains(&left.player)));
        }
        assert_eq!(due.is_empty(), progress.finished);
        if progress.finished {
            return (tournament, progress);
        }

        // A match that was running when its player left still reports.
        if withdrawals && rng.below(6) == 0 {
            tournament.withdraw(rng.below(plan.players as u32) as usize, &results);
        }
        for _ in 0..=rng.below(due.len() as u32) {
            let fixture = rng.pick(&due).unwrap();
            results.insert(fixture.id, scored(fixture.lineup.iter().map(|_| rng.below(2).into()).collect(), 0));
        }
    }
}

fn pairs(progress: &Progress) -> Vec<BTreeSet<Player>> {
    progress.meetings().map(|meeting| meeting.players().collect::<BTreeSet<_>>()).filter(|two| two.len() == 2).collect()
}

fn all_differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 600, ..Default::default() })]

    #[test]
    fn every_tournament_ends_and_ranks_everyone_once_with_the_withdrawn_last(plan in plans(), luck: u64) {
        let (tournament, progress) = play(plan, luck, true);
        let standings = &progress.standings;
        prop_assert!(standings.len() == plan.players && all_differ(standings.iter().map(|row| row.player)));
        prop_assert!(standings.is_sorted_by_key(|row| row.rank) && standings.is_sorted_by_key(|row| row.withdrawn));
        prop_assert_eq!(standings.iter().filter(|row| row.withdrawn).count(), tournament.withdrawals().len());
        prop_assert_eq!(standings.iter().map(|row| i64::from(row.wins) - i64::from(row.losses)).sum::<i64>(), 0);
        prop_assert!(all_differ(progress.fixtures().map(|fixture| fixture.id)));
        prop_assert!(all_differ(progress.meetings().filter_map(|meeting| Some(meeting.fixtures.first()?.seed.0))));
        for stage in progress.stages.iter().filter(|_| plan.format != Format::Ring) {
            prop_assert!(all_differ(stage.meetings.iter().flat_map(Meeting::players)));
        }
        let stored = serde_json::to_string(&tournament).unwrap();
        prop_assert_eq!(serde_json::from_str::<Tournament>(&stored).unwrap(), tournament);
    }

    #[test]
    fn each_format_keeps_its_promise(plan in plans(), luck: u64) {
        let (_, progress) = play(plan, luck, false);
        let (pairs, matches) = (pairs(&progress), progress.fixtures().count() as u64);
        let defeats = |player| {
            let played = progress.meetings().filter(|meeting| meeting.players().any(|other| other == player));
            played.filter(|meeting| meeting.winner != Some(player)).count()
        };
        match plan.format {
            Format::RoundRobin => {
                prop_assert!(all_differ(&pairs) && pairs.len() == plan.players * (plan.players - 1) / 2);
                prop_assert_eq!(matches, plan.matches());
            }
            Format::Swiss | Format::CommonSeeds => {
                let byes = progress.meetings().filter(|meeting| meeting.verdict == Some(Verdict::Bye));
                prop_assert!(all_differ(byes.map(|bye| bye.winner)));
                for stage in &progress.stages {
                    prop_assert_eq!(stage.meetings.iter().flat_map(Meeting::players).count(), plan.players);
                }
                prop_assert_eq!(matches, plan.matches());
            }
            Format::SingleElimination | Format::DoubleElimination => {
                let lives = if plan.format == Format::SingleElimination { 1 } else { 2 };
                prop_assert!(defeats(progress.standings[0].player) < lives);
                prop_assert!(progress.standings[1..].iter().all(|row| defeats(row.player) == lives && row.rank > 1));
            }
            Format::Ring => prop_assert!(progress.stages.len() <= 10 && progress.standings[1].rank == 2),
        }
    }

    #[test]
    fn swiss_has_no_rematch_while_its_rounds_are_at_most_half_the_field(players in 2..24_usize, luck: u64) {
        let plan = Plan { format: Format::Swiss, seating: DUEL, players, seeds: None, rounds: Some(players as u32 / 2) };
        prop_assert!(all_differ(pairs(&play(plan, luck, false).1)));
    }
}
