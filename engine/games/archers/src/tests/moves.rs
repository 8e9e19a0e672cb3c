use super::*;
use crate::ArcherState::{Dodging, Ducking, LedgeGrab, Normal};

const SHELF: Solid = [0, 90, 100, 100];

#[test]
fn falling_is_faster_with_down_and_slower_along_a_wall() {
    let speed = |buttons| Lab::among(&[[200, 0, 210, 240]], "archer 196 200").hold(buttons, 30).me().body.speed.y;
    assert_eq!(["", "d", "r"].map(speed), [-704, -960, -256]);
}

#[test]
fn speed_is_reported_the_short_way_round() {
    let mut lab = Lab::among(&[], "archer 160 100");
    lab.until("", |lab| lab.at().y > 200);
    assert_eq!(lab.me().body.moved, Vec2::new(0, -704));
}

#[test]
fn a_jump_counts_for_five_ticks_after_an_edge() {
    let jumps_after = |ticks| {
        let mut lab = Lab::among(&[SHELF], "archer 90 107");
        lab.until("r", |lab| !lab.me().on_ground);
        lab.hold("r", ticks).hold("rj", 1).me().body.speed.y == 800
    };
    assert_eq!([4, 5].map(jumps_after), [true, false]);
}

#[test]
fn a_press_of_jump_is_remembered_for_four_ticks() {
    let jumps_if_pressed = |early: u32| {
        let fall = Lab::new("archer 50 130").until("", |lab| lab.me().on_ground);
        Lab::new("archer 50 130").wait(fall - early).hold("j", 1).wait(early).me().body.speed.y == 800
    };
    assert_eq!([4, 5].map(jumps_if_pressed), [true, false]);
}

#[test]
fn a_wall_jump_reaches_two_pixels() {
    let speed = |x| Lab::among(&[WALL], &format!("archer {x} 150")).hold("j", 1).me().body.speed;
    assert_eq!([194, 193].map(speed), [Vec2::new(-448, 800), Vec2::new(0, -64)]);
}

fn hanging() -> Lab {
    let mut lab = Lab::among(&[FLOOR, WALL], "archer 196 205");
    lab.until("r", |lab| lab.me().state == LedgeGrab);
    lab
}

#[test]
fn an_archer_hangs_level_with_a_ledge_and_jumps_from_it() {
    assert_eq!(hanging().hold("r", 50).me().body.pos, Vec2::new(196, 193) * 256);
    assert_eq!(hanging().hold("rj", 1).me().body.speed, Vec2::new(0, 800));
    assert_eq!(hanging().hold("lj", 1).me().body.speed, Vec2::new(-448, 800));
}

#[test]
fn a_ledge_that_was_let_go_is_not_grabbed_again_at_once() {
    for buttons in ["", "rd", "rs"] {
        assert_eq!(hanging().hold(buttons, 1).hold("r", 1).me().state, Normal, "{buttons}");
    }
}

#[test]
fn ducking_keeps_the_feet_and_lasts_while_there_is_no_room() {
    let mut lab = Lab::among(&[FLOOR, [60, 110, 120, 120]], "archer 50 107");
    let rect = lab.hold("d", 1).me().body.rect();
    assert_eq!((lab.me().state, rect.bottom, rect.height), (Ducking, 100, 8));
    assert_eq!(lab.hold("drz", 1).wait(30).me().state, Ducking);
    assert!(lab.at().x > 80);
    assert_eq!(lab.teleport(0, 150, 104).wait(1).at(), Vec2::new(150, 107));
}

#[test]
fn a_dodge_lasts_18_ticks_and_the_next_waits_24() {
    let mut lab = Lab::new("archer 50 107");
    assert_eq!(lab.until("z", |lab| lab.me().state != Dodging), 19);
    assert_eq!(lab.wait(22).hold("z", 1).me().state, Normal);
    assert!(!lab.me().dodge_cooldown());
    assert_eq!(lab.wait(1).hold("z", 1).me().state, Dodging);
}

#[test]
fn a_cancelled_dodge_keeps_its_speed() {
    // 1216 has become 1064 and then 931, and running on the ground takes 32 from that.
    let mut lab = Lab::new("archer 50 107");
    lab.hold("rz", 1).hold("r", 1).hold("rz", 1);
    assert_eq!((lab.me().state, lab.me().body.speed.x), (Normal, 899));
    assert_eq!(Lab::new("archer 50 107").hold("rz", 1).hold("rj", 1).me().body.speed, Vec2::new(1064, 800));
}

#[test]
fn aiming_takes_over_the_direction_keys_and_a_dodge_cancels_it() {
    let mut lab = Lab::new("archer 50 107");
    let archer = *lab.hold("slu", 9).me();
    assert_eq!((archer.aiming, archer.aim, archer.facing, lab.at().x), (true, Vec2::new(-1, 1), -1, 50));
    assert_eq!(lab.hold("sz", 1).wait(30).me().quiver.len(), 3);
}

#[test]
fn a_stomp_kills_an_opponent_and_only_bounces_off_a_teammate() {
    assert_eq!(Lab::new("archer 50 140, archer 50 107").wait(30).deaths(), [(1, Some(0), Cause::JumpedOn)]);
    let entities = "archer 50 140, archer 50 107";
    let team =
        json!({"mode": "sandbox", "solids": grid(&[FLOOR]).to_string(), "entities": entities, "teams": "red,red"});
    let mut lab = Lab::of(&team, 2, 0);
    lab.until("", |lab| lab.me().body.speed.y == 704);
    assert_eq!(lab.deaths(), []);
}

#[test]
fn level_archers_part_with_the_lower_index_to_the_left() {
    let mut lab = Lab::new("archer 50 107, archer 50 107");
    assert_eq!([lab.wait(9).at().x, lab.archer(1).body.center().x], [46, 54]);
}

#[test]
fn ice_is_slippery_and_mud_is_heavy() {
    let on = |surface| Lab::new(&format!("archer 50 107, {surface} 100 101 size 200 2"));
    assert_eq!(on("ice").hold("r", 10).me().body.speed.x, 120);
    assert_eq!(on("ice").hold("r", 10).wait(1).me().body.speed.x, 104);
    assert_eq!(on("mud").hold("r", 20).hold("rj", 1).me().body.speed, Vec2::new(200, 640));
}

#[test]
fn hot_coals_bounce_an_archer_and_spoil_its_aim() {
    let mut lab = Lab::new("archer 50 115, hotCoals 50 101");
    assert!(lab.hold("s", 1).me().aiming);
    lab.until("s", |lab| lab.me().body.speed.y == 512);
    assert_eq!(lab.hold("s", 3).wait(1).me().quiver.len(), 3);
}
