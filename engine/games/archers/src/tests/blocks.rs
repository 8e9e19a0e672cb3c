use super::*;
use crate::{ArrowState, State};

/// An archer who faces a block.
fn before(block: &str) -> Lab {
    Lab::new(&format!("archer 30 107, {block} 110 110 size 20 20"))
}

#[test]
fn switch_blocks_swap_every_240_ticks_after_a_warning() {
    let mut lab = Lab::new("archer 50 107, switchBlock 105 105, switchBlock 125 105 off");
    let solid = |lab: &Lab| lab.all(Kind::SwitchBlock).map(Entity::is_collidable).collect::<Vec<_>>();
    assert_eq!(lab.until("", |lab| lab.the(Kind::SwitchBlock).is_about_to_switch()), 180);
    assert_eq!([59, 1, 240].map(|ticks| solid(lab.wait(ticks))), [[true, false], [false, true], [true, false]]);
}

#[test]
fn a_block_never_turns_solid_around_an_archer() {
    let mut lab = Lab::new("archer 105 107, switchBlock 105 105 off");
    assert!(!lab.wait(300).the(Kind::SwitchBlock).is_collidable());
    assert!(lab.hold("r", 20).the(Kind::SwitchBlock).is_collidable());
}

#[test]
fn a_proximity_block_opens_within_20_pixels_and_for_30_ticks_after() {
    let mut lab = before("proximityBlock");
    assert!(lab.teleport(0, 76, 107).wait(1).the(Kind::ProximityBlock).is_collidable());
    assert!(!lab.teleport(0, 77, 107).wait(99).the(Kind::ProximityBlock).is_collidable());
    assert_eq!(lab.teleport(0, 50, 107).timeline(Kind::ProximityBlock), [(30, "idle")]);
}

#[test]
fn a_cracked_platform_gives_way_and_comes_back() {
    let mut lab = Lab::new("archer 50 147, crackedPlatform 50 138");
    assert_eq!(lab.timeline(Kind::CrackedPlatform), [(1, "shaking"), (30, "shifting")]);
    assert!(!lab.me().on_ground);
    assert_eq!(lab.timeline(Kind::CrackedPlatform), [(10, "dead"), (180, "respawning"), (20, "waiting")]);
}

#[test]
fn a_ghost_platform_holds_only_from_above_and_only_while_it_is_there() {
    let mut lab = Lab::new("archer 50 107, ghostPlatform 50 122");
    assert_eq!(lab.hold("j", 60).at().y, 131);
    assert_eq!(lab.timeline(Kind::GhostPlatform), [(120, "opened"), (90, "idle")]);
    assert_eq!(lab.at().y, 107);
}

#[test]
fn moon_glass_opens_to_an_arrow_which_then_falls() {
    let mut lab = before("moonGlassBlock");
    assert_eq!(lab.shoot("r").timeline::<2>(Kind::MoonGlassBlock)[1], (300, "idle"));
    assert_eq!(lab.arrow().state, ArrowState::LayingOnGround);
}

#[test]
fn a_cracked_wall_takes_five_arrows_or_one_explosion() {
    let mut lab = before("crackedWall").armed(ArrowType::Normal);
    assert_eq!([(); 4].map(|()| lab.shoot("r").wait(20).the(Kind::CrackedWall).hits), [4, 3, 2, 1]);
    assert!(!lab.shoot("r").wait(20).has(Kind::CrackedWall));
    assert!(!before("crackedWall").armed(ArrowType::Bomb).shoot("r").wait(50).has(Kind::CrackedWall));
}

#[test]
fn a_crumble_block_goes_40_ticks_after_it_is_stood_on_or_hung_from() {
    assert!(before("crumbleBlock").hold("r", 200).has(Kind::CrumbleBlock));
    assert_eq!(
        before("crumbleBlock").teleport(0, 110, 127).timeline(Kind::CrumbleBlock),
        [(1, "shaking"), (40, "gone")]
    );
    assert_eq!(before("crumbleBlock").teleport(0, 96, 114).hold("r", 2).the(Kind::CrumbleBlock).state, State::Shaking);
}

#[test]
fn a_crumble_wall_takes_its_neighbours_along() {
    let walls = "crumbleWall 120 110 size 40 20, crumbleWall 145 105, crumbleWall 165 105";
    let mut lab = Lab::new(&format!("archer 30 107, item 90 104 bomb, {walls}"));
    assert_eq!([69, 1, 10, 99].map(|ticks| lab.wait(ticks).all(Kind::CrumbleWall).count()), [3, 2, 1, 1]);
}

#[test]
fn granite_stops_a_drill_and_yields_only_to_a_super_bomb() {
    assert_eq!(before("graniteBlock").armed(ArrowType::Drill).shoot("r").wait(20).arrow().state, ArrowState::Stuck);
    let stands = |arrow_type| before("graniteBlock").armed(arrow_type).shoot("r").wait(70).has(Kind::GraniteBlock);
    assert_eq!([ArrowType::Bomb, ArrowType::SuperBomb].map(stands), [true, false]);
}

#[test]
fn a_fake_wall_stops_nothing_and_goes_when_entered() {
    let mut lab = before("fakeWall");
    assert!(lab.shoot("r").wait(30).arrow().body.center().x > 120 && lab.has(Kind::FakeWall));
    assert!(!lab.hold("r", 60).has(Kind::FakeWall));
}
