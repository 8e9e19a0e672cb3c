//! Whole battles between the original's two sample teams.

use fuelpit_core::{Rng, Seed};

use self::Team::{Alpha, Marvels};
use super::*;
use crate::Effectiveness;

#[derive(Clone, Copy, Debug)]
enum Team {
    Alpha,
    Marvels,
    Idle(usize),
}

impl Team {
    fn mages(self) -> Vec<Mage> {
        match self {
            Alpha => [
                ("Water", ""),
                ("Earth", "Rock Smash"),
                ("Ice", "Ice Breaker"),
                ("Fire", "Fireball"),
                ("Thunder", "Jolt"),
            ]
            .map(|(element, spell)| mage(element, [50, 20, 10, 20], &[spell]))
            .into(),
            Marvels => [
                ("Earth", ["Landslide", "Bassault"]),
                ("Ice", ["Glacier", "Frostbite"]),
                ("Fire", ["Flame Wave", "Drop Mixtape"]),
                ("Water", ["Sting of Neptune", "Absorb"]),
                ("Thunder", ["Thunder Storm", "Lightning Blade"]),
            ]
            .map(|(element, [many, few])| {
                mage(element, [50, 25, 15, 10], &[many, few, "Kinetic Blast", "Healing Wave"])
            })
            .into(),
            Self::Idle(size) => vec![mage("Ice", [25; 4], &[]); size],
        }
    }

    fn action(self, book: &Book, battle: &Battle, id: MageId) -> Action {
        let caster = &battle[id];
        match self {
            Alpha if id.slot > 0 => cast(&caster.spells[0], Target::Enemies),
            Alpha | Self::Idle(_) => Action::Pass,
            Marvels => marvel(book, caster, &battle.teams[id.seat.index()], &battle.teams[1 - id.seat.index()]),
        }
    }
}

fn marvel(book: &Book, caster: &Mage, allies: &[Mage], enemies: &[Mage]) -> Action {
    let conscious = allies.iter().filter(|ally| ally.is_conscious());
    let weakest = conscious.min_by(|a, b| a.health_share().total_cmp(&b.health_share())).unwrap();
    if caster.element == "Water" && weakest.health_share() < 0.8 {
        return cast("Healing Wave", Target::Ally(weakest.id.slot));
    }
    let mut enemies = enemies.iter().filter(|enemy| enemy.is_conscious());
    let takes_double = |enemy: &&Mage| book.effectiveness(caster.element, enemy.element) == Effectiveness::Double;
    match Vec::from_iter(enemies.clone().filter(takes_double))[..] {
        [] => cast("Kinetic Blast", Target::Enemy(enemies.next().unwrap().id.slot)),
        [first] | [first, _] => cast(&caster.spells[1], Target::Enemy(first.id.slot)),
        _ => cast(&caster.spells[0], Target::Enemies),
    }
}

struct Report {
    end: Battle,
    winner: usize,
    moves: u32,
    draws: u32,
    events: Events<Event>,
}

fn fight(teams: [Team; 2], mut draw: impl FnMut(u32) -> u32) -> Report {
    let (book, mut battle, mut events) = (classic(), battle(teams.map(Team::mages)), Events::recording());
    let (mut moves, mut draws) = (0, 0);
    let mut rolls = |bound| {
        draws += 1;
        draw(bound)
    };
    while let Some(mover) = battle.mover() {
        let action = teams[mover.seat.index()].action(&book, &battle, mover);
        battle.play(&action, &book, &mut rolls, &mut events);
        moves += 1;
    }
    Report { winner: battle.winner().unwrap().index(), end: battle, moves, draws, events }
}

fn mid(bound: u32) -> u32 {
    (bound - 1) / 2
}

fn lcg(mut state: u32) -> impl FnMut(u32) -> u32 {
    move |bound| {
        state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        state / 65_536 % bound
    }
}

#[test]
fn scripted_battles_end_as_they_did_in_the_original() {
    assert_eq!([101; 4].map(lcg(1)), [72, 1, 13, 42]);
    let rows = [
        (fight([Alpha, Marvels], |_| 0), (1, 14, 2), [12, 50, 50, 50, 50], Some(30)),
        (fight([Alpha, Marvels], mid), (1, 24, 3), [50, 50, 27, 50, 50], Some(52)),
        (fight([Alpha, Marvels], lcg(1)), (1, 38, 5), [47, 50, 38, 47, 47], Some(72)),
        (fight([Alpha, Marvels], lcg(2)), (1, 54, 7), [35, 33, 50, 50, 50], Some(94)),
        (fight([Alpha, Marvels], lcg(3)), (1, 52, 7), [47, 50, 41, 50, 0], Some(94)),
        (fight([Marvels, Marvels], lcg(1)), (0, 51, 8), [30, 0, 30, 10, 50], None),
        (fight([Marvels, Marvels], lcg(2)), (1, 56, 8), [30, 0, 30, 10, 50], None),
        (fight([Alpha, Alpha], lcg(1)), (0, 69, 10), [30, 16, 25, 18, 14], None),
    ];
    for (row, (report, winner_moves_round, health, draws)) in rows.into_iter().enumerate() {
        assert_eq!((report.winner, report.moves, report.end.round), winner_moves_round, "row {row}");
        assert_eq!(healths(&report.end.teams[report.winner]), health, "row {row}");
        assert_eq!(healths(&report.end.teams[1 - report.winner]), [0; 5], "row {row}");
        assert!(draws.is_none_or(|draws| draws == report.draws), "row {row} draws {}", report.draws);
    }
}

#[test]
fn the_first_round_with_middling_rolls_goes_blow_by_blow() {
    let report = fight([Alpha, Marvels], mid);
    let blows = report.events.happened().iter().filter_map(|event| match *event {
        Event::Passed { mage } => Some((mage.seat.0, mage.slot, 0)),
        Event::Hit { mage, lost, .. } => Some((mage.seat.0, mage.slot, -i64::from(lost))),
        Event::Healed { mage, regained } => Some((mage.seat.0, mage.slot, regained.into())),
        _ => None,
    });
    let alpha = [(0, 0, 0), (1, 2, -14), (1, 2, -3), (1, 2, -3), (1, 2, -3)];
    let marvels = [(0, 3, -28), (0, 0, -28), (0, 2, -28), (1, 2, 20), (0, 0, -22)];
    assert_eq!(Vec::from_iter(blows.take(10)), [alpha, marvels].concat());
}

#[test]
fn after_ten_rounds_more_health_wins_and_a_tie_goes_to_seat_1() {
    let idle = |sizes: [usize; 2]| fight(sizes.map(Team::Idle), mid);
    assert_eq!([idle([1, 1]), idle([2, 1])].map(|report| (report.moves, report.winner)), [(20, 1), (30, 0)]);
}

/// The original's figures are samples of the same size, so each tolerance is four standard deviations of the
/// difference between two samples, plus the rounding of the published figure.
#[test]
fn random_battles_have_the_statistics_of_the_original() {
    let mut rng = Rng::new(Seed(1), "test");
    for (teams, count, wins, moves, round, on_health) in [
        ([Alpha, Marvels], 10_000, 0.0, 45.3, 5.79, 23.0),
        ([Marvels, Marvels], 2000, 1091.0, 48.3, 8.09, 241.0),
        ([Alpha, Alpha], 2000, 1035.0, 70.9, 9.80, 1636.0),
    ] {
        let samples = Vec::from_iter((0..count).map(|_| {
            let Report { end, winner, moves, .. } = fight(teams, |bound| rng.below(bound));
            let both_stand = end.teams.iter().all(|team| team.iter().any(Mage::is_conscious));
            [f64::from(winner == 0), moves.into(), end.round.into(), f64::from(both_stand)]
        }));
        let count = f64::from(count);
        let published = [(wins / count, 0.0), (moves, 0.05), (round, 0.005), (on_health / count, 0.0)];
        for (column, (expected, rounding)) in published.into_iter().enumerate() {
            let mean = samples.iter().map(|sample| sample[column]).sum::<f64>() / count;
            let variance = samples.iter().map(|sample| (sample[column] - mean).powi(2)).sum::<f64>() / count;
            let tolerance = 4.0 * (2.0 * variance / count).sqrt() + rounding;
            assert!((mean - expected).abs() <= tolerance, "{teams:?}: {mean} is not {expected} ± {tolerance}");
        }
    }
}
