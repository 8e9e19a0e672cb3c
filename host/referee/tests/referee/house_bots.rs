//! What the house bots promise, played in the sandbox like any other bot.

use fuelpit_core::settings::Changes;

use super::*;

fn play_miners(names: [&str; 2], seed: u128, settings: &Changes) -> Replay {
    let game = fuelpit_catalog::find("miners").unwrap();
    let entrants = &names.map(|name| {
        let wasm = fuelpit_assets::house_bot("miners", name).unwrap().wasm;
        Entrant { name: name.into(), bot: SANDBOX.admit(wasm, game.rules.as_str()).unwrap() }
    });
    let replay =
        BotThread::run(|thread| Match { seed: Seed(seed), settings, entrants }.play(game, thread)).unwrap().unwrap();
    replay.result().seats.iter().for_each(|seat| assert_eq!(seat.faults, [], "{} on seed {seed}", seat.name));
    replay
}

/// The results of a bot from both seats.
fn from_both_seats(bot: &str, opponent: &str, seed: u128) -> [fuelpit_core::replay::SeatResult; 2] {
    [([bot, opponent], 0), ([opponent, bot], 1)]
        .map(|(names, seat)| play_miners(names, seed, &Changes::new()).result().seats.remove(seat))
}

#[test]
fn idle_bots_keep_their_starting_score_for_the_seeds_whole_length() {
    let result = play_miners(["@idle"; 2], 0, &Changes::new()).result();
    assert_eq!(result.turns, 498);
    assert_eq!(result.seats.iter().map(|seat| (seat.rank, seat.score)).collect::<Vec<_>>(), [(1, 350); 2]);
}

#[test]
fn the_starter_scores_2000_against_idle() {
    for result in [0, 1].into_iter().flat_map(|seed| from_both_seats("@starter", "@idle", seed)) {
        assert!(result.score >= 2000, "{result:?}");
    }
}

#[test]
fn the_champion_beats_the_starter_in_90_of_100_games() {
    let games = (0..50).flat_map(|seed| from_both_seats("@starter", "@champion", seed));
    let wins = games.filter(|starter| starter.rank == 2).count();
    println!("@champion won {wins} of 100");
    assert!(wins >= 90);
}

#[test]
fn the_champion_mines_expands_and_fights_in_a_replay_under_60_kb() {
    use fuelpit_miners::{Event, Kind, Loss, Miners};

    let replay = play_miners(["@champion"; 2], 0, &Changes::new());
    assert!(replay.to_bytes().len() < 60_000);
    let (mut playback, mut events) = (Playback::<Miners>::new(&replay).unwrap(), fuelpit_core::Events::recording());
    let mut seen = Vec::new();
    while playback.advance(&replay, &mut events).unwrap().is_some() {
        seen.extend_from_slice(events.happened());
    }
    assert!(seen.iter().any(|event| matches!(event, Event::Mined { .. })));
    assert!(seen.iter().any(|event| matches!(event, Event::Built { piece } if piece.kind == Kind::Base)));
    assert!(seen.iter().any(|event| matches!(event, Event::Destroyed { cause: Loss::Shot, .. })));
}

#[test]
fn house_bots_play_unusual_settings_without_a_fault() {
    let unusual = [
        json!({"ore_deposits.clusters": {"min": 0, "max": 0}, "fuel_deposits.clusters": {"min": 0, "max": 0}}),
        json!({"start": {"miners": 0, "fighters": 0}, "hold": 1, "site_min_cargo": 1}),
        json!({"miner.cost": {"ore": 0, "fuel": 0}, "base.cost": {"ore": 0, "fuel": 0}, "length": {"min": 150, "max": 150}}),
    ];
    for settings in unusual {
        for names in [["@champion", "@starter"], ["@random", "@idle"]] {
            fuelpit_catalog::verify(&play_miners(names, 7, settings.as_object().unwrap())).unwrap();
        }
    }
}
