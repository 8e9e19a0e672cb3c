use super::{Sketch, sketch};
use crate::{Dialect, Rules, State};

/// What one game comes to in GVGAI's dialect, Schaul's and Vereecken's.
fn each<T>(game: Sketch, level: &str, actions: &str, measure: impl Fn(State) -> T) -> [T; 3] {
    ["", "dialect=schaul", "dialect=rubenvereecken"]
        .map(|header| measure(Sketch { header, ..game }.play(level, actions)))
}

#[test]
fn python_sprites_drift_and_turn_at_once() {
    assert_eq!(each(sketch("m > Missile", ""), "mA", ".", |it| it.places("m")[0]), [[0, 0], [10, 0], [10, 0]]);
    assert_eq!(each(sketch("avatar > OrientedAvatar", ""), "A", "D", |it| it.places("avatar")[0][1]), [0, 10, 10]);
}

#[test]
fn the_avatar_moves_first_or_last_or_as_declared() {
    let caught_up = |sprites| each(sketch(sprites, ""), "cA", "L", |it| it.places("c") == [[10, 0]]);
    // A chaser that is on its target already has no way to get closer, and Java's seed 1 then sends it down.
    assert_eq!(caught_up("w > Immovable; avatar > MovingAvatar; c > Chaser stype=avatar"), [false, true, false]);
    assert_eq!(caught_up("c > Chaser stype=avatar; avatar > MovingAvatar"), [false, true, true]);
}

#[test]
fn python_rules_run_in_file_order_and_always_pay() {
    let rules = "t avatar > halfSpeed; avatar t > stepBack; t avatar > killSprite";
    assert_eq!(each(sketch("t > Immovable", rules), "At", "R", |it| it.number("t")), [0, 1, 1]);
    let rules = "t avatar > killIfHasMore resource=t limit=1 scoreChange=1; t avatar > killSprite; t avatar > killSprite scoreChange=10";
    assert_eq!(each(sketch("t > Immovable", rules), "At", "R", |it| it.score()), [0, 11, 1]);
}

#[test]
fn a_python_avatar_dies_like_any_sprite() {
    let game = sketch("t > Immovable", "avatar t > killSprite scoreChange=1");
    assert_eq!(each(game, "At", "R..", |it| (it.score(), it.avatar(0).is_some())), [(3, true), (1, false), (1, false)]);
}

#[test]
fn terminations_come_at_different_moments() {
    let ticks = |ends| {
        each(Sketch { ends, ..sketch("t > Immovable", "t avatar > killSprite") }, "At", "R.....", |it| it.tick())
    };
    assert_eq!(ticks("SpriteCounter stype=t win=True"), [1, 2, 1]);
    assert_eq!(ticks("Timeout limit=3"), [4, 3, 3]);
}

#[test]
fn python_resources_are_clamped_and_not_used_up() {
    let game = sketch("g > Resource", "g avatar > collectResource");
    assert_eq!(each(game, "Ag", "R...", |it| (it.holdings()[0], it.number("g"))), [(1, 0), (2, 1), (4, 1)]);
}

#[test]
fn flickers_and_spawners_keep_other_times() {
    assert_eq!(each(sketch("f > Flicker limit=2", ""), "Af", "..", |it| it.number("f")), [1, 1, 0]);
    let spawner = sketch("b > Passive; s > SpawnPoint stype=b cooldown=3", "");
    assert_eq!(each(spawner, "As", "....", |it| it.number("b")), [2, 1, 1]);
}

#[test]
fn vereeckens_extras_work_together() {
    let game = Sketch {
        header: "dialect=rubenvereecken",
        sprites: "s > Passive; t > Immutable; avatar > ShootEverywhereAvatar stype=s",
        rules: "avatar ANY > changeResource resource=fuel value=3; avatar ANY > SpendResource target=fuel; \
                s t > TransformOthersTo target=t stype=wall",
        ends: "ResourceCounter stype=fuel limit=4 scoreChange=7",
    };
    let state = game.play("At.t", "X..");
    assert_eq!((state.number("s"), state.number("wall"), state.tick(), state.score()), (4, 2, 2, 7));
    assert_eq!(state.wins(), [Some(true)]);
}

#[test]
fn a_python_tab_reaches_the_next_stop_and_a_leafs_class_wins() {
    let text = "BasicGame\n  SpriteSet\n    outer>Missile\n\tinner>Immovable color=(1,2,3)";
    let inner = |dialect| Rules::check(text, dialect).result.unwrap().types()[3].clone();
    assert_eq!([inner(Dialect::Gvgai).parent, inner(Dialect::Schaul).parent], [None, Some(crate::Kind(2))]);
    assert!(inner(Dialect::Schaul).is_static() && inner(Dialect::Schaul).look.color == Some([1, 2, 3]));
}
