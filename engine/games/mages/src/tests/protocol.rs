//! The game as a bot that speaks JSON meets it.

use fuelpit_core::{FaultKind, Game, Message, Outcome, Rng, Seed};
use serde_json::{Value, json};

use super::*;
use crate::{Briefing, Mages, View};

fn reply(json: &Value) -> Action {
    Mages::action_from_json(json.to_string().as_bytes()).unwrap()
}

fn recruit(element: &str, [health, attack, defense, speed]: [f64; 4]) -> Value {
    json!({
        "name": "Ada", "element": element, "spells": ["Fireball", "Solar Blaze"],
        "health": health, "attack": attack, "defense": defense, "speed": speed,
    })
}

fn plain() -> Value {
    json!({ "team": [recruit("Fire", [25.0; 4])] })
}

/// The game after the first turn, and what seat 0 was told.
fn declare(replies: [Value; 2]) -> (Mages, Vec<String>) {
    let (mut game, mut events) = (Mages::new(&Settings::default(), 2, Seed(0)).unwrap(), Events::recording());
    game.step(&replies.map(|json| reply(&json)), &mut events);
    let refusals = events.refusals().iter().filter(|refusal| refusal.seat == Seat(0));
    (game, refusals.map(|refusal| refusal.reason.clone()).collect())
}

#[test]
fn declared_stats_lose_sign_and_fraction_and_are_scaled_to_the_budget() {
    for (declared, expected) in [
        ([100.0; 4], [25; 4]),
        ([50.0, 30.0, 20.0, 10.0], [45, 27, 18, 9]),
        ([-50.0, 20.9, 10.0, 20.0], [50, 20, 10, 20]),
        ([98.0, 1.0, 1.0, 1.0], [97, 0, 0, 0]),
        ([1.0, 200.0, 0.0, 0.0], [0, 99, 0, 0]),
        ([10.0; 4], [10; 4]),
        ([1e300; 4], [25; 4]),
    ] {
        let (game, _) = declare([json!({ "team": [recruit("Fire", declared)] }), plain()]);
        let Stats { health, attack, defense, speed } = game.teams()[0][0].base;
        assert_eq!([health, attack, defense, speed], expected);
    }
}

#[test]
fn an_invalid_element_becomes_ice() {
    let team = ["fire", "Normal", "", "Earth"].map(|element| recruit(element, [25.0; 4]));
    let (game, log) = declare([json!({ "team": team }), plain()]);
    assert_eq!(Vec::from_iter(game.teams()[0].iter().map(|mage| &*mage.element)), ["Ice", "Ice", "Ice", "Earth"]);
    assert_eq!(log[0], "the element 'fire' of 'Ada', who is now Ice; did you mean Fire?");
}

#[test]
fn long_lists_and_names_are_cut() {
    let mut mage = recruit("Fire", [25.0; 4]);
    (mage["name"], mage["spells"]) = (json!("x".repeat(5000)), json!(vec!["Jolt"; 500]));
    let team = json!({ "team": vec![mage; 100] });
    assert!(serde_json::to_vec(&reply(&team)).unwrap().len() < 5000, "a replay records little of it");
    let (game, log) = declare([team, plain()]);
    let team = &game.teams()[0];
    assert_eq!([team.len(), team[0].spells.len(), team[0].name.len()], [5, 4, 47]);
    assert_eq!(log[0], "the mages after the first 5");
}

#[test]
fn a_team_with_nobody_conscious_loses_at_once_and_two_such_are_a_double_knockout() {
    let cast = json!({ "cast": { "spell": "Jolt", "target": "enemies" } });
    for nobody in
        [Value::Null, json!("pass"), json!({ "team": [] }), cast, json!({ "team": [recruit("Ice", [0.0; 4])] })]
    {
        let outcome = |replies| declare(replies).0.outcome().unwrap();
        assert_eq!(outcome([nobody.clone(), plain()]), Outcome { ranks: vec![2, 1], scores: vec![0, 100] });
        assert_eq!(outcome([nobody.clone(), nobody]), Outcome { ranks: vec![1, 2], scores: vec![0, 0] });
    }
}

#[test]
fn a_fault_loses_only_that_move() {
    let (mut game, _) = declare([plain(), plain()]);
    game.fault(Seat(0), FaultKind::Trap);
    for _ in 0..2 {
        game.step(&[Action::default()], &mut Events::recording());
    }
    assert_eq!((game.outcome(), game.round(), game.queue()), (None, 2, &[CASTER, TARGET][..]));
}

#[test]
fn a_view_has_present_health_and_effective_stats_and_updates_the_briefing() {
    let (mut game, _) = declare([plain(), plain()]);
    let briefing = game.briefing(Seat(1), &Mages::FUEL);
    let boost = json!({ "cast": { "spell": "Solar Blaze", "target": { "ally": 0 } } });
    game.step(&[reply(&boost)], &mut Events::recording());

    let view = game.view(Seat(1));
    let status = |attack, stage| {
        let stages = json!({ "attack": stage, "defense": 0, "speed": 0 });
        json!({ "health": 25, "attack": attack, "defense": 25, "speed": 25, "stages": stages })
    };
    assert_eq!(
        serde_json::from_slice::<Value>(&Message::<Briefing, View>::Turn(view.clone()).to_json()).unwrap(),
        json!({
            "type": "turn", "seat": 1, "round": 1, "slot": 0, "waiting": [],
            "teams": [[status(37, 1)], [status(25, 0)]],
        })
    );
    let situation = briefing.situation(&view).unwrap();
    assert_eq!(situation.caster.id, TARGET);
    assert_eq!(&[situation.enemies, situation.allies], game.teams());
}

#[test]
fn bots_are_briefed_again_once_the_teams_are_known() {
    let start = Mages::new(&Settings::default(), 2, Seed(0)).unwrap();
    assert_eq!(start.briefing(Seat(0), &Mages::FUEL).situation(&start.view(Seat(0))), None);
    assert_ne!(start.scene(), declare([plain(), plain()]).0.scene());
}

/// The conformance suite's arbitrary replies seldom get past the first turn, so this starts from real teams.
#[test]
fn every_spell_at_every_target_keeps_the_mages_within_their_limits() {
    let (book, mut rng) = (classic(), Rng::new(Seed(1), "test"));
    for _ in 0..500 {
        let teams = [(); 2].map(|()| {
            let recruits = (0..=rng.below(5)).map(|_| {
                let spells = [(); 4].map(|()| rng.pick(book.spells()).unwrap());
                let mut recruit = recruit(&spells[0].element, [(); 4].map(|()| rng.below(60).into()));
                recruit["spells"] = json!(spells.map(|spell| spell.name));
                recruit
            });
            json!({ "team": Vec::from_iter(recruits) })
        });
        let (mut game, _) = declare(teams);
        while let Some(&MageId { seat, slot }) = game.queue().first() {
            let caster = &game.teams()[seat.index()][usize::from(slot)];
            assert!(caster.is_conscious() && game.round() <= 10);
            let slot = rng.below(6) as u8;
            let target =
                *rng.pick(&[Target::Allies, Target::Enemies, Target::Ally(slot), Target::Enemy(slot)]).unwrap();
            game.step(&[cast(rng.pick(&caster.spells).unwrap(), target)], &mut Events::recording());
            assert!(game.teams().iter().flatten().all(|mage| mage.health <= mage.base.health));
        }
        let Outcome { ranks, scores } = game.outcome().unwrap();
        assert!(ranks == [1, 2] && scores[0] >= scores[1] || ranks == [2, 1] && scores[1] >= scores[0]);
    }
}
