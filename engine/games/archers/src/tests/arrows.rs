//! What all arrows do.

use super::*;
use crate::ArrowState::{Buried, Falling, LayingOnGround, Stuck};

#[test]
fn a_kill_leaves_a_corpse_with_the_arrow_in_it_a_hat_and_the_quiver() {
    let mut lab = Lab::new("archer 50 107, archer 110 107");
    lab.shoot("r").until("", |lab| lab.view().archer(1).is_none());
    assert_eq!((lab.deaths(), lab.view().deaths.len()), (vec![(1, Some(0), Cause::Arrow)], 1));
    assert!(lab.view().arrows[1..].iter().all(|arrow| arrow.body.speed.y == 512 && arrow.body.speed.x.abs() <= 256));
    assert_eq!(lab.timeline(Kind::Hat), [(300, "gone")]);
    let states: Vec<_> = lab.view().arrows.iter().map(|arrow| arrow.state).collect();
    assert_eq!(states, [Buried, LayingOnGround, LayingOnGround, LayingOnGround]);
    let corpse = lab.the(Kind::PlayerCorpse);
    assert_eq!((corpse.player, corpse.body.center().y, corpse.body.speed), (Some(1), 103, Vec2::ZERO));
    assert_eq!(lab.arrow().body.pos, corpse.body.pos);
}

#[test]
fn archers_can_kill_each_other_in_one_tick() {
    let mut lab = Lab::new("archer 50 107, archer 250 107");
    lab.hold("sr|sl", 1).wait(13);
    // Each arrow is now on its way to the other's place.
    lab.teleport(1, 122, 107).teleport(0, 178, 107).wait(1);
    assert_eq!(lab.deaths(), [(0, Some(1), Cause::Arrow), (1, Some(0), Cause::Arrow)]);
}

#[test]
fn arrows_that_meet_both_fall() {
    for gap in 100..110 {
        let mut lab = Lab::new(&format!("archer 50 107, archer {} 107", 50 + gap));
        lab.hold("sr|sl", 1).wait(13);
        assert!(lab.view().arrows.iter().all(|arrow| arrow.state == Falling), "{gap}");
    }
}

#[test]
fn a_dodge_catches_an_arrow_if_there_is_room_for_it() {
    for (before, after, loose) in [(3, 4, 0), (6, 6, 1)] {
        let mut lab = Lab::new("archer 50 107, archer 130 107");
        lab.edit(1).quiver = std::iter::repeat_n(ArrowType::Normal, before).collect();
        lab.shoot("r").wait(7).hold("|lz", 1).wait(9);
        assert_eq!((lab.archer(1).quiver.len(), lab.view().arrows.len()), (after, loose));
    }
}

#[test]
fn an_arrow_spares_its_shooter_only_at_first() {
    let mut lab = Lab::new("archer 50 107");
    assert_eq!(lab.shoot("u").wait(40).deaths(), []);
    assert_eq!(lab.wait(80).deaths(), [(0, Some(0), Cause::Arrow)]);
    assert_eq!(lab.view().players[0].kills, 0);
}

#[test]
fn a_stuck_arrow_is_collected_at_the_back_and_the_quiver_rotates() {
    let mut lab = Lab::among(&[FLOOR, WALL], "archer 150 107");
    lab.edit(0).quiver = [ArrowType::Normal, ArrowType::Bolt, ArrowType::Toy].into_iter().collect();
    let arrow = *lab.shoot("r").wait(20).arrow();
    assert_eq!((arrow.state, arrow.body.center()), (Stuck, Vec2::new(198, 110)));
    let quiver = lab.hold("r", 40).hold("a", 5).me().quiver;
    assert_eq!(quiver.iter().collect::<Vec<_>>(), [ArrowType::Toy, ArrowType::Normal, ArrowType::Bolt]);
}

#[test]
fn an_empty_quiver_fires_nothing() {
    let mut lab = Lab::new("archer 50 107");
    assert_eq!(lab.shoot("r").shoot("r").shoot("r").shoot("r").view().arrows.len(), 3);
}

#[test]
fn an_arrow_seeks_a_standing_opponent_that_it_can_make_out() {
    let lift = |buttons: &str, change: fn(&mut Lab)| {
        let mut lab = Lab::among(&[FLOOR, [110, 120, 130, 130]], "archer 50 107, archer 120 137");
        change(&mut lab);
        lab.hold(&format!("sr|{buttons}"), 1).hold(&format!("|{buttons}"), 2).arrow().body.speed.y
    };
    assert_eq!(lift("", |_| {}), 32);
    assert_eq!(lift("d", |_| {}), 0);
    assert_eq!(lift("", |lab| lab.edit(1).timers.mirror = 9), 0);
    assert_eq!(lift("", |lab| lab.world().view_mut().orbs.dark = 9), 0);
    assert_eq!(lift("", |lab| _ = lab.teleport(1, 90, 160)), 0);
}

#[test]
fn a_shield_takes_one_arrow_and_gives_30_ticks_of_immunity() {
    let mut lab = Lab::new("archer 50 107, archer 110 107");
    lab.edit(1).shield = true;
    lab.shoot("r").until("", |lab| !lab.archer(1).shield);
    assert_eq!((lab.arrow().state, lab.arrow().body.speed.x, lab.archer(1).timers.immune), (Falling, -320, 30));
    assert_eq!(lab.shoot("r").wait(28).deaths(), []);
    assert_eq!(lab.shoot("r").wait(20).deaths().len(), 1);
}
