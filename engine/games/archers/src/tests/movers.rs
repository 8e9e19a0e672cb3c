use super::*;
use crate::ArcherState;

#[test]
fn a_touched_shift_block_shakes_crosses_and_crushes() {
    let block = "shiftBlock 110 110 size 20 20 to 190 110";
    let mut lab = Lab::among(&[FLOOR, WALL], &format!("archer 96 107, archer 150 107, slime 180 105 right, {block}"));
    lab.edit(1).shield = true;
    // 80 px at 3 px a tick, the first of them in the tick in which it starts.
    assert_eq!(lab.timeline(Kind::ShiftBlock), [(1, "shaking"), (30, "moving"), (26, "waiting")]);
    assert_eq!(lab.the(Kind::ShiftBlock).body.center(), Vec2::new(190, 110));
    assert_eq!((lab.deaths(), lab.the(Kind::Slime).is_dead()), (vec![(1, None, Cause::Squish)], true));
    assert_eq!(lab.teleport(0, 190, 127).wait(57).at(), Vec2::new(110, 127));
}

#[test]
fn moving_platforms_shuttle_with_their_riders() {
    for (kind, rise) in [(Kind::MovingPlatform, 12), (Kind::CyclopsPlatform, 9)] {
        let mut lab = Lab::new(&format!("archer 50 {}, {kind} 50 130 to 80 170", 130 + rise));
        assert_eq!(lab.timeline(kind), [(30, "moving"), (99, "waiting")]);
        assert_eq!(lab.at(), Vec2::new(80, 170 + rise));
        assert_eq!(lab.wait(129).at(), Vec2::new(50, 130 + rise));
    }
}

#[test]
fn a_block_carries_an_archer_who_hangs_from_it_and_an_arrow_stuck_in_it() {
    let mut lab = Lab::new("archer 70 107, movingPlatform 110 120 size 20 40 to 130 150");
    lab.shoot("r").wait(9).teleport(0, 96, 133).hold("r", 100);
    assert_eq!((lab.me().state, lab.at()), (ArcherState::LedgeGrab, Vec2::new(116, 163)));
    assert_eq!(lab.arrow().body.center(), Vec2::new(118, 140));
}

#[test]
fn a_loop_platform_goes_through_the_wrap() {
    assert_eq!(Lab::new("archer 310 139, loopPlatform 310 130 right").wait(40).at(), Vec2::new(10, 139));
}

#[test]
fn a_sensor_block_drops_on_an_archer_in_clear_line_and_returns() {
    let mut lab = Lab::new("archer 50 107, sensorBlock 50 190");
    assert_eq!(lab.timeline(Kind::SensorBlock), [(1, "shaking"), (20, "falling"), (20, "returning"), (161, "waiting")]);
    assert_eq!((lab.deaths(), lab.the(Kind::SensorBlock).body.center().y), (vec![(0, None, Cause::Squish)], 190));
    let mut lab = Lab::among(&[FLOOR, [40, 130, 60, 140]], "archer 50 107, sensorBlock 50 190");
    assert_eq!(lab.wait(50).the(Kind::SensorBlock).body.center().y, 190);
}
