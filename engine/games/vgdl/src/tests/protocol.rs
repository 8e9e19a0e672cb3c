use fuelpit_core::live::{self, Frame};
use fuelpit_core::replay::{Playback, Recorder};
use fuelpit_core::settings::{MatchSettings, Source};
use fuelpit_core::{Events, ForwardModel, Game, Rng, Seat, Seed, StateHash, start};
use serde_json::json;

use super::{Sketch, sketch};
use crate::library::GAMES;
use crate::{Action, Dialect, Dice, Rules, Settings, Vgdl, World};

fn settings(game: Sketch, level: &str) -> Settings {
    Settings { game: Source(game.text()), level: Source(level.replace('/', "\n") + "\n"), ..Settings::default() }
}

fn built_in(game: &str, level: &str) -> Settings {
    Settings { game: Source(game.into()), level: Source(level.into()), ..Settings::default() }
}

fn play(settings: &Settings, ticks: &[&[Action]]) -> Vgdl {
    let mut game: Vgdl = start(settings, ticks[0].len(), Seed(1)).unwrap();
    ticks.iter().for_each(|actions| game.step(actions, &mut Events::refusals_only()));
    game
}

#[test]
fn every_built_in_game_and_level_loads_without_a_warning() {
    for game in GAMES {
        let rules = Rules::check(game.rules, Dialect::Gvgai);
        assert_eq!(rules.diagnostics, [], "{}", game.name);
        for level in game.levels {
            assert_eq!(World::check(rules.result.clone().unwrap(), level).diagnostics, [], "{}", game.name);
        }
    }
}

#[test]
fn with_the_same_dice_a_rebuilt_state_plays_on_like_the_match() {
    let mut rng = Rng::new(Seed(1), "actions");
    for built_in_game in GAMES {
        let seats = Rules::parse(built_in_game.rules).unwrap().players();
        let mut game: Vgdl = start(&built_in(built_in_game.name, "1"), seats, Seed(1)).unwrap();
        let world = World::from_briefing(&game.briefing(Seat(0), &Vgdl::FUEL)).unwrap();
        for seed in 0..150 {
            let actions = [0, 1].map(|player| *rng.pick(game.state().actions(player)).unwrap());
            let (mut real, rebuilt) = (game.state().clone(), world.restore(&game.view(Seat(0)), Dice::quick(seed)));
            real.set_dice(Dice::quick(seed));
            let [real, rebuilt] = [real, rebuilt].map(|state| StateHash::of(&state.step(&actions).0));
            assert_eq!(real, rebuilt, "{}, tick {seed}", built_in_game.name);
            game.step(&actions[..seats], &mut Events::refusals_only());
        }
    }
}

#[test]
fn without_chance_a_bots_model_foresees_the_whole_match() {
    let mut game: Vgdl = start(&built_in("crates", "2"), 1, Seed(5)).unwrap();
    let briefing = game.briefing(Seat(0), &Vgdl::FUEL);
    let mut model = World::from_briefing(&briefing).unwrap().restore(&briefing.view, Dice::quick(99));
    let mut rng = Rng::new(Seed(2), "actions");
    while game.outcome().is_none() {
        let action = [*rng.pick(&Action::ALL).unwrap()];
        game.step(&action, &mut Events::refusals_only());
        model.advance(&action);
        assert_eq!(StateHash::of(&model.board), StateHash::of(&game.state().board));
    }
}

#[test]
fn a_state_that_is_copied_over_another_plays_on_like_its_source() {
    let source = built_in("burrow", "0").world(Seed(0)).unwrap().start(Dice::quick(1)).after("RD");
    let mut reused = source.clone().after("RRDDXL");
    reused.clone_from(&source);
    assert_eq!(StateHash::of(&reused.after("DDRRXU")), StateHash::of(&source.after("DDRRXU")));
}

#[test]
fn a_view_reads_well_as_json() {
    let game =
        sketch("g > Resource; m > Missile orientation=LEFT speed=0.5", "g avatar > collectResource scoreChange=2");
    let view =
        serde_json::to_value(play(&settings(game, "Agw/..m"), &[&[Action::Right], &[Action::Nil]]).view(Seat(0)))
            .unwrap();
    assert_eq!(view["actions"], json!(["nil", "up", "left", "down", "right"]));
    assert_eq!(view["grid"], json!([[[], ["avatar"], ["wall"]], [[], ["m"], ["m"]]]));
    assert_eq!(view["sprites"]["wall"], json!([{"id": 3, "category": "static", "x": 20, "y": 0, "details": null}]));
    assert_eq!(
        view["collisions"],
        json!([{"tick": 0, "shot": false, "types": ["avatar", "g"], "ids": [0, 1], "x": 10, "y": 0}])
    );
    let (player, avatar) = (&view["players"][0], &view["players"][0]["avatar"]);
    assert_eq!([&player["score"], &avatar["column"], &avatar["resources"]], [&json!(2), &json!(1), &json!({"g": 1})]);
}

#[test]
fn concealed_levels_that_look_alike_give_the_same_messages() {
    let game = sketch("m > Immovable hidden=True", "");
    let briefing = |level, conceal| {
        play(&Settings { conceal, ..settings(game, level) }, &[&[Action::Nil]]).briefing(Seat(0), &Vgdl::FUEL)
    };
    assert_eq!(briefing("mAw.w", true), briefing(".Awmw", true));
    assert_eq!(briefing("mAw.w", false).view.sprites["m"].len(), 1);
    let model = World::from_briefing(&briefing("mAw.w", true)).unwrap();
    assert_eq!(model.restore(&briefing("mAw.w", true).view, Dice::quick(0)).after("L").places("avatar"), [[0, 0]]);
}

#[test]
fn a_hidden_avatar_is_known_only_to_its_player() {
    let game = Sketch { header: "no_players=2", ..sketch("a > MovingAvatar hidden=True; b > MovingAvatar", "") };
    let game = play(&Settings { conceal: true, ..settings(game, "a.b") }, &[&[Action::Right, Action::Nil]]);
    assert!(game.has_secrets());
    let [own, other] = [0, 1].map(|seat| game.view(Seat(seat)));
    assert_eq!((own.players[0].last_action, own.sprites["a"].len()), (Action::Right, 1));
    assert_eq!(
        (other.players[0].last_action, &other.players[0].avatar, other.sprites["a"].len()),
        (Action::Nil, &None, 0)
    );
}

#[test]
fn a_person_is_told_no_event_that_would_give_a_concealed_sprite_away() {
    let game = sketch("m > Immovable hidden=True", "m avatar > killSprite scoreChange=1");
    let told = |conceal| {
        let mut game: Vgdl = start(&Settings { conceal, ..settings(game, "Am") }, 1, Seed(1)).unwrap();
        let mut events = Events::recording();
        game.step(&[Action::Right], &mut events);
        assert_eq!(game.score(Seat(0)), 1);
        match Frame::<Vgdl>::from_bytes(&live::turn(&game, Some(Seat(0)), 1, &events)) {
            Some(Frame::Turn(turn)) => turn.events.len(),
            _ => panic!("a turn reads back"),
        }
    };
    // A collision, a death and a point.
    assert_eq!([told(false), told(true)], [3, 0]);
}

#[test]
fn a_forward_model_plays_on_without_what_is_concealed() {
    let game = Sketch { header: "no_players=2", ..sketch("a > MovingAvatar hidden=True; b > MovingAvatar", "") };
    let game = play(&Settings { conceal: true, ..settings(game, "a.b") }, &[&[Action::Nil; 2]]);
    let briefing = game.briefing(Seat(1), &Vgdl::FUEL);
    let mut model = Vgdl::from_view(&briefing, &briefing.view, &mut Rng::new(Seed(0), "test"));
    assert_eq!(model.view(Seat(1)), briefing.view);
    model.advance(|_, _| Action::Left);
    assert!(model.state().places("a").is_empty());
    // One block, of ten pixels, to the left of the third.
    assert_eq!(model.state().places("b"), [[10, 0]]);
}

#[test]
fn actions_are_read_in_friendly_forms() {
    for reply in [r#""left""#, r#""L""#, r#""ACTION_LEFT""#, r#"{"action": "Left", "why": 1}"#] {
        assert_eq!(Vgdl::action_from_json(reply.as_bytes()).unwrap(), Action::Left);
    }
    assert_eq!(Vgdl::action_from_json(b"null").unwrap(), Action::Nil);
    assert!(Vgdl::action_from_json(br#""jump""#).unwrap_err().to_string().starts_with("'jump' is not an action"));
}

#[test]
fn an_action_that_the_avatar_lacks_is_reported() {
    let (mut game, mut events) = (start::<Vgdl>(&Settings::default(), 1, Seed(0)).unwrap(), Events::refusals_only());
    game.step(&[Action::Use], &mut events);
    assert_eq!(events.refusals()[0].reason, "your avatar has no action use, so it counts as nil");
}

#[test]
fn a_win_outranks_a_score_and_is_worth_at_least_a_point() {
    let game = Sketch {
        header: "no_players=2",
        sprites: "t > Immovable",
        rules: "t TIME > killSprite scoreChange=-3,9",
        ends: "Timeout win=True,False",
    };
    let outcome = play(&settings(game, "AAt"), &[&[Action::Nil; 2]]).outcome().unwrap();
    assert_eq!((outcome.ranks, outcome.scores), (vec![1, 2], vec![1, 9]));
}

#[test]
fn wrong_settings_say_what_the_game_takes() {
    let problem = |settings: Settings, seats| start::<Vgdl>(&settings, seats, Seed(0)).unwrap_err().to_string();
    assert_eq!(problem(Settings::default(), 2), "Butterflies takes 1 bot, not 2");
    assert_eq!(
        problem(settings(Sketch { header: "no_players=2", ..sketch("", "") }, "AA"), 1),
        "this game takes 2 bots, not 1"
    );
    assert_eq!(
        problem(built_in("crates", "5"), 1),
        "the setting level must be 0, 1, 2, 3, 4, random or a file, not '5'"
    );
    assert_eq!(problem(built_in("BasicGame\n", "0"), 1), "the setting level must be a file, as the game is one");
    assert_eq!(problem(built_in("crates", "random"), 1), "the setting level can be random only in butterflies");
}

#[test]
fn a_replay_holds_the_texts_of_a_built_in_game_and_a_generated_level() {
    let all = MatchSettings { fuel: Vgdl::FUEL, game: Settings { last_tick: 9, ..built_in("butterflies", "random") } };
    let mut recorder = Recorder::<Vgdl>::new(&all, Seed(4), String::new(), vec![Default::default()]).unwrap();
    (0..10).for_each(|_| recorder.step(&[Action::Up], &mut Events::refusals_only()));
    let mut replay = recorder.finish(vec![None]);
    assert_eq!(replay.header.settings["game"], GAMES[0].rules);
    assert_eq!(replay.header.settings["level"].as_str().unwrap().lines().count(), 30);
    assert_eq!(replay.result().seats[0].won, Some(false));
    assert!(Playback::<Vgdl>::verify(&replay).is_ok());
    replay.header.seats[0].result.won = Some(true);
    assert!(Playback::<Vgdl>::verify(&replay).is_err());
}
