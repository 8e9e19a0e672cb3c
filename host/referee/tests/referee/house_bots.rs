//! What the house bots promise, played in the sandbox like any other bot.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fuelpit_core::replay::SeatResult;
use fuelpit_core::settings::Changes;

use super::*;

pub(super) fn play_house(game: &str, names: &[&str], seed: u128, settings: &Changes) -> Replay {
    let game = fuelpit_catalog::find(game).unwrap();
    let entrant = |name: &&str| {
        static COMPILED: Mutex<BTreeMap<String, Entrant>> = Mutex::new(BTreeMap::new());
        let wasm = fuelpit_assets::house_bot(game.name(), name).unwrap().wasm;
        let admit =
            || Entrant { name: name.to_string(), bot: SANDBOX.admit(wasm, game.rules.as_str()).unwrap().into() };
        COMPILED.lock().unwrap().entry(format!("{} {name}", game.name())).or_insert_with(admit).clone()
    };
    let entrants = &names.iter().map(entrant).collect::<Vec<_>>();
    let replay =
        BotThread::run(|thread| Match { seed: Seed(seed), settings, entrants }.play(game, thread)).unwrap().unwrap();
    replay.result().seats.iter().for_each(|seat| assert_eq!(seat.faults, [], "{} on seed {seed}", seat.name));
    replay
}

/// The results of a bot and of its opponent, on each of the first seeds from both seats.
pub(super) fn duels(game: &str, bot: &str, opponent: &str, games: u128) -> Vec<[SeatResult; 2]> {
    let duel = |index: u128| {
        let seat = index as usize % 2;
        let mut names = [opponent; 2];
        names[seat] = bot;
        let seats = play_house(game, &names, index / 2, &Changes::new()).result().seats;
        [seats[seat].clone(), seats[1 - seat].clone()]
    };
    (0..games).map(duel).collect()
}

#[track_caller]
pub(super) fn assert_wins(duels: &[[SeatResult; 2]], percent: usize) {
    let wins = duels.iter().filter(|[bot, opponent]| bot.rank < opponent.rank).count();
    println!("{} beat {} in {wins} of {}", duels[0][0].name, duels[0][1].name, duels.len());
    assert!(100 * wins >= percent * duels.len());
}

#[test]
fn in_miners_idle_bots_keep_their_starting_score_for_the_seeds_whole_length() {
    let result = play_house("miners", &["@idle"; 2], 0, &Changes::new()).result();
    assert_eq!(result.turns, 498);
    assert_eq!(result.seats.iter().map(|seat| (seat.rank, seat.score)).collect::<Vec<_>>(), [(1, 350); 2]);
}

#[test]
fn in_miners_the_starter_scores_2000_against_idle() {
    for [starter, _] in duels("miners", "@starter", "@idle", 4) {
        assert!(starter.score >= 2000, "{starter:?}");
    }
}

#[test]
fn in_miners_the_champion_beats_the_starter() {
    assert_wins(&duels("miners", "@champion", "@starter", 100), 90);
}

#[test]
fn in_mages_each_house_bot_beats_the_weaker_ones() {
    assert_wins(&duels("mages", "@starter", "@random", 200), 90);
    assert_wins(&duels("mages", "@champion", "@random", 200), 95);
    assert_wins(&duels("mages", "@champion", "@starter", 200), 75);
}

#[test]
fn in_conquer_each_house_bot_beats_the_weaker_ones_and_the_champion_takes_the_world() {
    assert_wins(&duels("conquer", "@starter", "@random", 200), 90);
    assert_wins(&duels("conquer", "@champion", "@starter", 200), 75);
    let against_random = duels("conquer", "@champion", "@random", 200);
    assert_wins(&against_random, 95);
    let conquests = against_random.iter().filter(|[champion, _]| champion.score == 174).count();
    println!("@champion took the whole world in {conquests} of 200");
    assert!(conquests >= 160);
}

#[test]
fn in_mages_and_conquer_house_bots_beat_idle_under_unusual_settings() {
    let only_group_spells = r#"<magic><elements><element name="Wind"/></elements><spells>
        <spell name="Gale" type="group"><element>Wind</element>
        <effect type="attack" power="30" accuracy="80" critical_hit_prob="0"/></spell></spells></magic>"#;
    let unusual = [
        ("mages", json!({"spells": only_group_spells})),
        ("mages", json!({"team_size": 1, "budget": 1000, "rounds": 2})),
        ("conquer", json!({"map": "A B\nB C\nC D\nD E\nE A\n"})),
        ("conquer", json!({"map": "generated", "economy": "kit", "initial_troops": 0})),
        (
            "conquer",
            json!({"map": "small", "initial_countries": 100, "income": {"divisor": 1, "interval": 1}, "rounds": 5}),
        ),
    ];
    for ((game, settings), bot) in unusual.iter().flat_map(|case| ["@starter", "@champion"].map(|bot| (case, bot))) {
        let seats = play_house(game, &[bot, "@idle"], 7, settings.as_object().unwrap()).result().seats;
        assert!(seats[0].score > seats[1].score, "{bot} with {settings}");
    }
}

#[test]
fn every_game_has_the_four_house_bots_and_they_play_from_every_seat_count() {
    for game in fuelpit_catalog::games() {
        for seats in [*game.seats.start(), game.usual_seats, *game.seats.end()] {
            for first in 0..4 {
                let names: Vec<_> =
                    ["@idle", "@random", "@starter", "@champion"].into_iter().cycle().skip(first).take(seats).collect();
                // In VGDL the settings decide how many play.
                let is_vgdl_duel = (game.name(), seats) == ("vgdl", 2);
                let settings = if is_vgdl_duel { json!({"game": "gemrush", "last_tick": 40}) } else { json!({}) };
                fuelpit_catalog::verify(&play_house(game.name(), &names, 3, settings.as_object().unwrap())).unwrap();
            }
        }
    }
}

#[test]
fn in_miners_the_champion_mines_expands_and_fights_in_a_replay_under_60_kb() {
    use fuelpit_miners::{Event, Kind, Loss, Miners};

    let replay = play_house("miners", &["@champion"; 2], 0, &Changes::new());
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
fn in_miners_house_bots_play_unusual_settings_without_a_fault() {
    let unusual = [
        json!({"ore_deposits.clusters": {"min": 0, "max": 0}, "fuel_deposits.clusters": {"min": 0, "max": 0}}),
        json!({"start": {"miners": 0, "fighters": 0}, "hold": 1, "site_min_cargo": 1}),
        json!({"miner.cost": {"ore": 0, "fuel": 0}, "base.cost": {"ore": 0, "fuel": 0}, "length": {"min": 150, "max": 150}}),
    ];
    for settings in unusual {
        for names in [["@champion", "@starter"], ["@random", "@idle"]] {
            fuelpit_catalog::verify(&play_house("miners", &names, 7, settings.as_object().unwrap())).unwrap();
        }
    }
}
