use super::{Sketch, sketch};
use crate::{Direction, Event};

const GOLD: &str = "g > Resource value=3 limit=5; t > Immovable; s > Passive";

#[test]
fn rules_are_grouped_by_pair_and_a_marked_sprite_still_counts_as_b() {
    let rules = "t avatar > spawn stype=s; avatar t > stepBack scoreChange=1; t avatar > killSprite";
    let state = sketch(GOLD, rules).play("At", "R");
    assert_eq!((state.number("t"), state.places("avatar"), state.score()), (0, vec![[0, 0]], 1));
}

#[test]
fn a_large_layer_collides_with_itself_only_where_two_sprites_overlap() {
    let score = |rules: &str| {
        let rules = format!("{rules}; t t > halfSpeed scoreChange=1");
        sketch("t > Immovable", &rules).play("Atttttttttt", "R").score()
    };
    assert_eq!(["", "t avatar > cloneSprite", "t avatar > bounceForward"].map(score), [0, 2, 2]);
}

#[test]
fn with_two_edge_rules_each_runs_twice() {
    let rules = "avatar EOS > halfSpeed scoreChange=1; eos avatar > spawn stype=s scoreChange=10";
    let state = sketch(GOLD, rules).play("A", "L");
    assert_eq!((state.score(), state.all("avatar")[0].speed), (22, 0.25));
}

#[test]
fn a_flush_step_back_ends_against_the_other_sprite() {
    let game = sketch("avatar > MovingAvatar speed=0.7", "avatar wall > stepBack pixelPerfect=True");
    assert_eq!(
        [game.play("A.w", "RR"), game.play("w/./A", "UU")].map(|it| it.places("avatar")),
        [[[10, 0]], [[0, 10]]]
    );
}

#[test]
fn wrapping_comes_in_from_the_opposite_edge() {
    let game = sketch("m > Missile orientation=LEFT", "m EOS > wrapAround offset=1");
    assert_eq!(game.play("m...A", "..").places("m"), [[30, 0]]);
}

#[test]
fn conditional_kills_pay_only_when_they_kill() {
    let outcome = |rule: &str| {
        let state =
            sketch(GOLD, &format!("g avatar > collectResource; {rule} resource=g scoreChange=1")).play("Agt", "RR");
        (state.number("avatar") + state.number("t"), state.score(), state.holdings()[0])
    };
    assert_eq!(outcome("avatar t > killIfHasMore limit=3"), (1, 1, 3));
    assert_eq!(outcome("avatar t > killIfHasMore limit=4"), (2, 0, 3));
    assert_eq!(outcome("avatar t > killIfHasLess limit=3"), (1, 1, 3));
    assert_eq!(outcome("avatar t > killIfHasLess limit=2"), (2, 0, 3));
    assert_eq!(outcome("t avatar > killIfOtherHasMore limit=2 subtract=True"), (1, 1, 1));
    assert_eq!(outcome("t avatar > killIfOtherHasLess limit=3"), (1, 1, 3));
    assert_eq!(outcome("avatar t > spawnIfHasMore limit=3 spend=2 stype=s"), (2, 1, 1));
    assert_eq!(outcome("avatar t > spawnIfHasLess limit=2 stype=s"), (2, 0, 3));
}

#[test]
fn speed_scores_and_the_other_sprites_life_can_decide_a_kill() {
    let survives = |rules| {
        sketch("t > Immovable; m > Missile orientation=LEFT speed=0; avatar > OrientedAvatar speed=0.5", rules)
            .play("At", "R")
            .number("avatar")
            == 1
    };
    assert!(!survives("avatar t > killIfSlow") && survives("avatar t > killIfSlow limspeed=0.5"));
    assert!(survives("avatar t > killIfFast") && !survives("avatar t > killIfFast limspeed=0.4"));
    assert!(!survives("t avatar > transformTo stype=m; avatar m > killIfFast limspeed=1.9"));
    assert!(!survives("avatar t > killIfAlive") && survives("t avatar > killSprite; avatar t > killIfAlive"));
    assert!(survives("avatar t > killIfScoreNegative"));
    assert!(!survives("t avatar > killSprite scoreChange=-1; avatar t > killIfScoreNegative"));
}

#[test]
fn a_dead_avatar_stays_and_still_collides() {
    let state = sketch(GOLD, "avatar t > killSprite scoreChange=-1").play("At", "RRR");
    assert_eq!((state.score(), state.number("avatar"), state.avatar(0).unwrap().position.x), (-3, 0, 10));
}

#[test]
fn collecting_is_clipped_or_needs_the_whole_value_to_fit() {
    let state = sketch(GOLD, "g avatar > collectResource scoreChange=1").play("Aggg", "RRR");
    assert_eq!((state.holdings(), state.number("g"), state.score()), (vec![5], 1, 2));
    let rules = "k avatar > collectResource; g avatar > collectResourceIfHeld heldResource=k scoreChange=1";
    let state = sketch(&format!("{GOLD}; k > Resource"), rules).play("Agkgg", "RRRR");
    assert_eq!((state.holdings(), state.places("g"), state.score()), (vec![3, 1], vec![[10, 0]], 1));
}

#[test]
fn healing_stops_short_of_the_limit_or_at_it() {
    let health = |rule| {
        let game = sketch("t > Immovable; avatar > MovingAvatar healthPoints=1 limitHealthPoints=5", rule);
        game.play("At", "R..").all("avatar")[0].health
    };
    assert_eq!(["avatar t > addHealthPoints value=2", "avatar t > addHealthPointsToMax value=3"].map(health), [3, 5]);
}

#[test]
fn a_fatal_wound_pays_its_own_score_and_can_be_redirected() {
    let rule = "avatar t > subtractHealthPoints stype=b scoreChange=1 scoreChangeIfKilled=10";
    let state = sketch("t > Immovable; b > Immovable healthPoints=2", rule).play("Atbb", "R.");
    assert_eq!((state.places("b"), state.score()), (vec![[30, 0]], 11));
}

#[test]
fn spawns_appear_beside_the_other_sprite_or_the_place_that_it_left() {
    let place = |effect: &str| sketch(GOLD, &format!("t avatar > {effect} stype=s")).play("At", "R").places("s");
    let effects = ["spawnAbove", "spawnBelow", "spawnLeft", "spawnRight", "spawnBehind", "spawnBelow stepBack=True"];
    assert_eq!(effects.map(place), [[[10, -10]], [[10, 10]], [[0, 0]], [[20, 0]], [[0, 0]], [[0, 10]]]);
}

#[test]
fn counts_choose_between_two_types() {
    let sprites = "t > Immovable; yes > Passive; no > Passive; item > Immovable;  a >;  b >";
    let made = |effect: &str, level| {
        let rule = format!("t avatar > {effect} stype=yes estype=no stypeCount=item scoreChange=1");
        let state = sketch(sprites, &rule).play(level, "R");
        (state.number("yes"), state.number("no"), state.score())
    };
    assert_eq!(["Atab", "Ata"].map(|level| made("transformIfCount geq=2", level)), [(1, 0, 1), (0, 1, 0)]);
    let by_variety = |level| made("spawnIfCounterSubTypes limit=2 subTypesNum=1", level);
    assert_eq!(["Atab", "Ataa"].map(by_variety), [(1, 0, 1), (0, 1, 0)]);
}

#[test]
fn a_random_child_is_never_the_type_itself() {
    let state = sketch("t > Immovable; item > Passive;  a >;  b >", "t TIME > transformToRandomChild stype=item")
        .play(&format!("A{}", "t".repeat(20)), ".");
    assert!(state.number("a") + state.number("b") == 20 && state.number("a") * state.number("b") > 0);
}

#[test]
fn a_singleton_takes_over_and_lends_its_new_direction() {
    let sprites = "x > Immovable; t > Immovable; p > Portal stype=x; avatar > OrientedAvatar";
    let rules =
        "t avatar > transformToSingleton stype=x stype_other=wall takeOrientation=True; avatar p > teleportToExit";
    let state = sketch(sprites, rules).play("xAtp", "RR");
    assert_eq!([state.places("wall"), state.places("x"), state.places("avatar")], [[[0, 0]], [[20, 0]], [[20, 0]]]);
    assert_eq!(state.all("avatar")[0].facing, Direction::LEFT);
}

#[test]
fn speeds_change_for_all_and_stop_at_zero() {
    let speed = |effect: &str| {
        sketch("t > Immovable; m > Missile", &format!("avatar t > {effect} stype=m")).play("Atm", "R").all("m")[0].speed
    };
    let effects =
        ["setSpeedForAll", "increaseSpeedToAll", "decreaseSpeedToAll value=0.25", "decreaseSpeedToAll value=2"];
    assert_eq!(effects.map(speed), [0.0, 1.1, 0.75, 0.0]);
}

#[test]
fn a_spawner_can_be_given_another_product() {
    let rule = "avatar a > updateSpawnType spawnPoint=s stype=b";
    for spawner in ["SpawnPoint stype=a", "BomberRandomMissile stypeMissile=a,a"] {
        let state = sketch(&format!("a > Passive; b > Passive; s > {spawner}"), rule).play("Aas", "RL.");
        assert_eq!([state.number("a"), state.number("b")], [2, 2], "{spawner}");
    }
}

#[test]
fn a_score_is_removed_from_one_player() {
    let scores = |rule: &str| {
        let rules = format!("a TIME > halfSpeed scoreChange=3,4; {rule}");
        let game =
            Sketch { header: "no_players=2", ..sketch("t > Immovable; a > MovingAvatar; b > MovingAvatar", &rules) };
        game.play("atb", "R/.").players().iter().map(|player| player.score).collect::<Vec<_>>()
    };
    assert_eq!(["a t > removeScore", "a t > removeScore stype=b"].map(scores), [[0, 4], [3, 0]]);
}

#[test]
fn timers_fire_at_the_start_or_after_their_delay_and_may_repeat() {
    let scores = |rule: &str| {
        let rule = format!("{rule} timer=2 scoreChange=1");
        [".", "..", "...", "....."].map(|actions| sketch(GOLD, &rule).play("A", actions).score())
    };
    assert_eq!(scores("avatar TIME > halfSpeed repeating=True"), [1, 1, 2, 3]);
    assert_eq!(scores("TIME avatar > halfSpeed nextExecution=0"), [0, 0, 1, 1]);
    assert_eq!(scores("avatar time > addTimer ftype=killAll stype=t"), [1, 1, 2, 2]);
}

#[test]
fn a_conveyor_carries_sprites_by_its_strength() {
    let game = Sketch {
        header: "dialect=schaul",
        ..sketch("c > Conveyor orientation=DOWN strength=2", "avatar c > conveySprite")
    };
    assert_eq!(game.play("Ac", "R").places("avatar"), [[10, 20]]);
}

#[test]
fn events_tell_what_happened_in_order() {
    let state = sketch(GOLD, "g avatar > collectResource scoreChange=2").start("Ag");
    let (_, events) = state.step(&[crate::Action::Right]);
    let [
        Event::Collided { a, shot: false, .. },
        Event::ResourceChanged { by: 3, .. },
        Event::Killed(gold),
        Event::Scored { points: 2, .. },
    ] = events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!([a.id, gold.id], [state.all("avatar")[0].id, state.all("g")[0].id]);
}
