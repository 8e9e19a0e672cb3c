//! Hazard areas, and props.

use super::*;
use crate::{ArrowState, State};

#[test]
fn brambles_grow_for_15_ticks_last_480_and_burn() {
    assert_eq!(Lab::new("archer 50 107, brambles 150 102").timeline(Kind::Brambles), [(15, "active"), (480, "gone")]);
    assert!(!Lab::new("archer 50 107, brambles 150 102, item 160 104 bomb").wait(60).has(Kind::Brambles));
}

#[test]
fn lava_rises_stays_sinks_and_ignores_a_shield() {
    let mut lab = Lab::new("archer 50 107, lava 160 0");
    let tops = [4, 116, 480, 60].map(|ticks| lab.wait(ticks).the(Kind::Lava).body.rect().top());
    assert_eq!((tops, lab.wait(60).has(Kind::Lava)), ([1, 30, 30, 15], false));
    let mut lab = Lab::among(&[[0, 10, 320, 20]], "archer 50 27, lava 160 0");
    lab.edit(0).shield = true;
    assert_eq!(lab.until("", |lab| lab.deaths() == [(0, None, Cause::Lava)]), 84);
}

#[test]
fn floor_miasma_hides_warns_and_kills() {
    let mut lab = Lab::new("archer 50 107, floorMiasma 50 103 size 40 6");
    assert_eq!(lab.timeline(Kind::FloorMiasma), [(240, "warning"), (60, "active"), (120, "hidden")]);
    assert_eq!(lab.deaths(), [(0, None, Cause::Miasma)]);
}

#[test]
fn a_spike_ball_circles_either_way_kills_and_deflects() {
    let after_a_quarter = |seed| {
        let level = flat_level("spawn 50 107, spikeBall 150 150 to 150 180");
        Lab::of(&json!({"mode": "sandbox", "level": level}), 1, seed).wait(64).the(Kind::SpikeBall).body.center()
    };
    let places: std::collections::HashSet<_> = (0..8).map(after_a_quarter).collect();
    assert_eq!(places, [Vec2::new(120, 150), Vec2::new(180, 150)].into());
    assert_eq!(Lab::new("archer 50 107, spikeBall 50 140 to 50 170").wait(128).deaths(), [(0, None, Cause::SpikeBall)]);
    let mut lab = Lab::new("archer 50 107, spikeBall 90 110 to 90 112");
    assert_eq!(lab.shoot("r").wait(7).arrow().state, ArrowState::Falling);
}

#[test]
fn a_shock_circle_is_a_ring_that_grows_to_40() {
    let dies = |x: i32, late: u32| {
        let mut lab = Lab::new("archer 200 107, shockCircle 100 107");
        lab.wait(late).teleport(0, x, 107).wait(50).deaths() == [(0, None, Cause::Shock)]
    };
    assert_eq!([dies(144, 0), dies(145, 0), dies(100, 20)], [true, false, false]);
}

#[test]
fn a_dodge_is_no_defence_against_terrain_or_explosions() {
    assert_eq!(Lab::new("archer 50 107, brambles 70 102").wait(15).hold("rz", 18).deaths().len(), 1);
    assert_eq!(Lab::new("archer 50 107, item 60 104 bomb").wait(55).hold("rz", 6).deaths().len(), 1);
}

#[test]
fn a_tornado_drifts_and_lifts() {
    let mut lab = Lab::new("archer 50 107, tornado 50 130 to 54 130");
    assert_eq!([8, 8].map(|ticks| lab.wait(ticks).the(Kind::Tornado).body.pos.x / 256), [54, 50]);
    lab.until("", |lab| lab.me().body.speed.y == 768 - 64);
    let mut lab = Lab::new("archer 20 107, tornado 50 130 to 50 130");
    assert_eq!(lab.shoot("r").wait(12).arrow().body.speed.y, 5 * 96);
}

#[test]
fn a_loosened_icicle_or_orb_kills_from_above() {
    for prop in ["icicle 100 160", "orb 100 160"] {
        let mut lab = Lab::among(&[FLOOR, [40, 140, 60, 150]], &format!("archer 50 157, archer 100 107, {prop}"));
        lab.world().view_mut().orbs.dark = 99;
        assert_eq!(lab.shoot("r").wait(60).deaths(), [(1, Some(0), Cause::FallingObject)], "{prop}");
    }
}

#[test]
fn an_icicle_falls_at_a_touch_breaks_on_landing_and_can_be_shot() {
    let mut lab = Lab::new("archer 50 107, icicle 60 112");
    assert!(!lab.hold("r", 30).has(Kind::Icicle) && lab.deaths().is_empty());
    let mut lab = Lab::new("archer 50 107, icicle 50 200");
    lab.world().view_mut().entities[0].state = State::Falling;
    lab.shoot("u").until("", |lab| !lab.has(Kind::Icicle));
    assert!(lab.deaths().is_empty() && lab.arrow().is_dangerous());
}

#[test]
fn an_orb_rolls_off_a_solid_perch() {
    let mut lab = Lab::among(&[FLOOR, [100, 100, 110, 110]], "archer 50 107, orb 105 114");
    lab.hold("j", 1).shoot("r").until("", |lab| lab.the(Kind::Orb).body.center().y < 110);
    assert!(!lab.wait(20).has(Kind::Orb));
}

#[test]
fn a_lantern_blocks_an_arrow_drops_for_a_dodge_and_is_harmless() {
    let mut lab = Lab::new("archer 50 107, lantern 80 112");
    assert_eq!(
        (lab.shoot("r").wait(5).arrow().state, lab.the(Kind::Lantern).state),
        (ArrowState::Falling, State::Falling)
    );
    assert!(Lab::new("archer 50 107, lantern 70 112").hold("r", 40).has(Kind::Lantern));
    let mut lab = Lab::new("archer 50 107, lantern 50 150");
    assert!(!lab.hold("uz", 1).wait(90).has(Kind::Lantern) && lab.deaths().is_empty());
}

#[test]
fn one_hit_removes_a_dummy() {
    assert!(Lab::new("archer 50 107, dummy 70 108").hold("r", 40).has(Kind::Dummy));
    assert!(!Lab::new("archer 50 107, dummy 70 108").shoot("r").wait(5).has(Kind::Dummy));
    assert!(!Lab::new("archer 50 140, dummy 50 108").wait(20).has(Kind::Dummy));
}

#[test]
fn a_chain_is_only_a_decoration() {
    let mut lab = Lab::new("archer 50 107, chain 80 150 to 80 200");
    assert_eq!((lab.view().next_id, lab.world().level().placements[1].kind), (1, Kind::Chain));
}
