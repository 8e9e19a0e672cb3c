use super::*;
use crate::{ItemType, State};

/// Just after the archer has taken the item.
fn having(item: &str, others: &str) -> Lab {
    let mut lab = Lab::new(&format!("archer 50 107, item 50 104 {item}, {others}"));
    assert_eq!(lab.until("", |lab| !lab.has(Kind::Item)), 20);
    lab
}

#[test]
fn each_bundle_puts_its_arrows_in_front() {
    for &arrow_type in ArrowType::ALL {
        let count = match arrow_type {
            ArrowType::SuperBomb | ArrowType::Prism => 1,
            ArrowType::Toy => 3,
            _ => 2,
        };
        let quiver: Vec<_> = having(&format!("arrow{arrow_type}"), "").me().quiver.iter().collect();
        assert_eq!(quiver, [vec![arrow_type; count], vec![ArrowType::Normal; 3]].concat());
    }
}

#[test]
fn arrows_beyond_six_drop_from_the_back() {
    let lab = having("arrowToy", "item 50 104 arrowBomb");
    assert_eq!((lab.me().quiver.first(), lab.me().quiver.len()), (Some(ArrowType::Bomb), 6));
    assert_eq!(lab.view().arrows.iter().map(|arrow| arrow.arrow_type).collect::<Vec<_>>(), [ArrowType::Normal; 2]);
}

#[test]
fn wings_beat_every_12_ticks_and_slow_a_fall() {
    let mut lab = having("wings", "");
    assert_eq!(lab.hold("j", 1).wait(5).hold("j", 1).me().body.speed.y, 640);
    assert_eq!(10 + lab.wait(9).hold("j", 1).until("", |lab| lab.me().body.speed.y == 640), 12);
    assert_eq!(lab.teleport(0, 50, 200).hold("j", 50).me().body.speed.y, -256);
}

#[test]
fn gear_is_worn() {
    assert_eq!(having("speedBoots", "").hold("r", 20).me().body.speed.x, 560);
    assert!(having("shield", "").me().shield);
    assert_eq!(having("mirror", "").until("", |lab| lab.me().timers.mirror == 0), 600);
}

#[test]
fn a_bomb_cannot_be_taken_and_explodes() {
    let mut lab = Lab::new("archer 50 107, item 50 104 bomb");
    assert_eq!(lab.until("", |lab| !lab.deaths().is_empty()), 60);
    assert_eq!(lab.deaths(), [(0, None, Cause::Explosion)]);
}

#[test]
fn orbs_darken_slow_and_lighten_the_world() {
    assert_eq!(having("orbDark", "").until("", |lab| lab.view().orbs.dark == 0), 600);
    let mut lab = having("orbTime", "");
    assert_eq!(lab.shoot("r").wait(9).arrow().body.center().x, 75);
    assert_eq!(11 + lab.until("", |lab| lab.view().orbs.time == 0), 300);
    assert_eq!(having("orbSpace", "").hold("j", 1).wait(10).me().body.speed.y, 480);
    assert!(having("orbLava", "").has(Kind::Lava));
}

#[test]
fn chaos_is_two_different_orbs() {
    for seed in 0..20 {
        let mut lab =
            Lab::of(&json!({"mode": "sandbox", "level": flat_level("spawn 50 107, item 50 104 orbChaos")}), 1, seed);
        let orbs = lab.wait(21).view().orbs;
        assert_eq!(
            [orbs.dark, orbs.time, orbs.space].iter().filter(|&&left| left > 0).count() + lab.all(Kind::Lava).count(),
            2
        );
    }
}

#[test]
fn the_nearer_archer_gets_a_pickup_and_a_tie_is_tossed_for() {
    let winner = |x: i32, seed| {
        let level = flat_level(&format!("spawn 46 107, spawn 54 107, item {x} 104 shield"));
        Lab::of(&json!({"mode": "sandbox", "level": level}), 2, seed).wait(20).archer(1).shield
    };
    assert!((0..10).all(|seed| winner(51, seed)));
    assert!((5..=15).contains(&(0..20).filter(|&seed| winner(50, seed)).count()));
}

#[test]
fn a_chest_opens_at_a_touch() {
    let mut lab = Lab::new("archer 50 107, chest 100 105 special wings");
    assert_eq!(lab.timeline(Kind::Chest), [(30, "closed")]);
    lab.wait(200).until("r", |lab| lab.the(Kind::Chest).state == State::Opening);
    assert_eq!(lab.teleport(0, 50, 107).timeline(Kind::Chest), [(10, "opened")]);
    assert_eq!((lab.the(Kind::Item).item_type(), lab.the(Kind::Item).body.speed.y), (Some(ItemType::Wings), 512));
    assert_eq!(lab.timeline(Kind::Chest), [(60, "gone")]);
}

#[test]
fn chests_differ_by_type() {
    let mut lab = Lab::new("archer 50 107, chest 100 105 autoOpen");
    assert_eq!(lab.timeline(Kind::Chest), [(30, "closed"), (60, "opening")]);
    assert_eq!(Lab::new("archer 50 107, chest 50 107 large").wait(40).all(Kind::Item).count(), 3);
    let mut lab = Lab::new("archer 50 107, chest 50 105 bottomless");
    assert_eq!(lab.wait(40).teleport(0, 200, 107).timeline(Kind::Chest), [(170, "opening"), (10, "opened")]);
    assert_eq!(
        Lab::new("archer 50 107, chest 150 105, item 160 104 bomb").wait(60).the(Kind::Chest).state,
        State::Opening
    );
}

#[test]
fn items_are_drawn_by_weight() {
    let changes = json!({"mode": "sandbox", "level": flat_level("spawn 50 107, chest 50 107 large")});
    let draw =
        |seed| Lab::of(&changes, 1, seed).wait(40).all(Kind::Item).filter_map(Entity::item_type).collect::<Vec<_>>();
    let items: Vec<_> = (0..490).flat_map(draw).collect();
    // The weights add up to 49, so each unit of weight comes up about 30 times.
    let count = |wanted| items.iter().filter(|&&item| item == wanted).count();
    assert!((140..220).contains(&count(ItemType::Shield)) && (15..50).contains(&count(ItemType::OrbChaos)));
    assert!(ItemType::ALL.iter().all(|&item| count(item) > 0));
}

#[test]
fn a_bottomless_chest_does_not_fill_the_world() {
    let mut lab = Lab::new("archer 50 107, chest 50 105 bottomless");
    assert!((16..20).contains(&(lab.watch(15_000).view().arrows.len() + lab.all(Kind::Item).count())));
}
