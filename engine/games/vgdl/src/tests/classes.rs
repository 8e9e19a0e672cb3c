use super::sketch;
use crate::{Action, Direction};

#[test]
fn a_sprites_first_drift_is_skipped_and_speeds_are_cut_to_pixels() {
    assert_eq!(sketch("m > Missile orientation=RIGHT speed=0.35", "").play("mA", "...").places("m"), [[6, 0]]);
}

#[test]
fn lifetimes_end_in_the_stated_update() {
    let game = sketch("f > Flicker limit=2; t > Immovable timeToLive=2", "");
    let left = |actions| ["f", "t"].map(|name| game.play("Aft", actions).number(name));
    assert_eq!(["..", "...", "...."].map(left), [[1, 1], [1, 0], [0, 0]]);
}

#[test]
fn a_leaf_takes_its_ancestors_class_but_its_own_parameters() {
    let text = sketch("outer > Missile orientation=DOWN;  m > Immovable orientation=RIGHT", "").text();
    let rules = crate::Rules::parse(&text).unwrap();
    assert_eq!(crate::World::new(rules, "mA").unwrap().start(crate::Dice::java(1)).after("..").places("m"), [[10, 0]]);
}

#[test]
fn each_avatar_class_offers_its_own_actions() {
    let letters = |class: &str| -> String {
        let state = sketch(&format!("s > Passive; avatar > {class}"), "").start("A");
        state
            .actions(0)
            .iter()
            .map(|action| if *action == Action::Use { 'x' } else { action.to_string().remove(0) })
            .collect()
    };
    let classes = ["NullAvatar", "VerticalAvatar", "HorizontalAvatar", "FlakAvatar stype=s", "MissileAvatar"];
    assert_eq!(classes.map(letters), ["n", "nud", "nlr", "nlrx", "nuldr"]);
    assert_eq!(sketch("avatar > VerticalAvatar", "").play("A", "RD").places("avatar"), [[0, 10]]);
}

#[test]
fn a_shoot_only_avatar_has_a_shot_for_each_action() {
    let game = sketch("l > Passive; u > Passive; avatar > ShootOnlyAvatar stype=l,u orientation=DOWN", "");
    let state = game.play("A", "ULUX");
    assert_eq!([state.places("avatar"), state.places("l")], [[[0, 0]], [[0, 10]]]);
    assert_eq!(state.number("u"), 2);
}

#[test]
fn flak_needs_more_than_its_reserve_and_pays_its_cost() {
    let sprites = "s > Passive; g > Resource value=6 limit=9; avatar > FlakAvatar stype=s ammo=g minAmmo=2 ammoCost=2";
    let state = sketch(sprites, "g avatar > collectResource").play("Ag", "XRXXX");
    assert_eq!((state.places("s"), state.holdings()), (vec![[10, 0]; 2], vec![2]));
}

#[test]
fn an_ongoing_shooter_drifts_before_it_shoots() {
    let state = sketch("s > Missile speed=0; avatar > OngoingShootAvatar stype=s", "").play("A", ".DX");
    assert_eq!((state.places("s"), state.all("s")[0].facing), (vec![[0, 30]], Direction::DOWN));
}

#[test]
fn rotating_avatars_turn_and_go_forwards() {
    let end = |class| sketch(class, "").play("A", "RUDU").places("avatar");
    assert_eq!(["avatar > RotatingAvatar", "avatar > RotatingFlippingAvatar"].map(end), [[[0, 10]], [[0, 0]]]);
}

#[test]
fn a_multi_spawner_counts_each_sprite_towards_its_total() {
    let state = sketch("a > Passive; b > Passive; s > SpawnPointMultiSprite stypes=a,b total=4", "").play("As", "...");
    assert_eq!(["a", "b", "s"].map(|name| state.number(name)), [2, 2, 0]);
}

#[test]
fn a_random_bomber_walks_before_it_spawns() {
    let state = sketch("b > Passive; r > RandomBomber stype=b", "").play("Ar", ".");
    assert_eq!((state.places("b"), state.all("r")[0].position.distance([10, 0].into())), (state.places("r"), 10));
}

#[test]
fn path_chasers_go_round_walls_and_stand_without_a_path() {
    for class in ["PathChaser stype", "PathAltChaser stype1", "RandomPathAltChaser stype1", "AStarChaser stype"] {
        let sprites = format!("c > {class}=avatar");
        assert_eq!(sketch(&sprites, "").play("cwA/.w./...", ".....").places("c"), [[20, 10]], "{class}");
        assert_eq!(sketch(&sprites, "").play("cwA", "...").places("c"), [[0, 0]], "{class}");
    }
}

#[test]
fn a_dogged_chaser_keeps_its_target_and_heads_for_where_it_could_last_reach_it() {
    let game = sketch("prey >;  t > Immovable;  avatar > MovingAvatar; c > PathAltChaser stype1=prey cooldown=2", "");
    assert_eq!(game.play("t...c.A....", ".RRR").places("c"), [[60, 0]]);
    assert_eq!(game.play("c..Aw.", ".RR.......").places("c"), [[30, 0]]);
}

#[test]
fn an_alternate_chaser_runs_straight_at_the_nearest_member() {
    let game = sketch("prey > Immovable;  t >;  u >; c > AlternateChaser stype1=prey stype2=avatar", "");
    assert_eq!(game.play("t...c.wu/A", "..").places("c"), [[60, 0]]);
}

#[test]
fn a_line_of_sight_chaser_charges_only_along_its_course() {
    // The first draw of Java's seed 1 is DOWN, and the second is UP.
    let game = sketch("c > LOSChaser stype=avatar", "");
    assert_eq!(game.play("c/././w/./A", "....").places("c"), [[0, 40]]);
    assert_eq!(game.play("c./../../.A", "..").places("c"), [[0, 0]]);
}

#[test]
fn a_resource_pack_sets_no_cap_of_its_own() {
    let game = sketch(
        "p > ResourcePack limit=5; q > ResourcePack resource_name=g value=9; g > Resource",
        "p avatar > collectResource; q avatar > collectResource",
    );
    let state = game.play("Apq", "RR");
    assert_eq!((state.number("p"), state.number("q"), state.holdings()), (1, 0, vec![2]));
}

#[test]
fn the_later_avatar_is_the_first_player_and_extras_are_deleted() {
    let game = super::Sketch { header: "no_players=2", ..sketch("", "") };
    let state = game.play("AAA", "D/U");
    assert_eq!(state.places("avatar"), [[10, -10], [20, 10]]);
}
