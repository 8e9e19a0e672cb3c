//! The results of an independent simulation of the rules, on flat ground.

use super::*;
use crate::{ArrowState, Body, State};

/// A path from where it starts, in u.
#[derive(Default)]
struct Path {
    end: Vec2,
    highest: i32,
    furthest: i32,
}

impl Path {
    fn add(&mut self, body: &Body) {
        self.end += body.moved;
        self.highest = self.highest.max(self.end.y);
        self.furthest = self.furthest.max(self.end.x.abs());
    }
}

/// Holds buttons until the archer has landed, and returns its path and the ticks that it took.
fn leap(lab: &mut Lab, first: &str, then: &str) -> (Path, u32) {
    let mut path = Path::default();
    path.add(&lab.hold(first, 1).me().body);
    let ticks = lab.until(then, |lab| {
        path.add(&lab.me().body);
        lab.me().on_ground
    });
    (path, ticks + 1)
}

#[test]
fn bodies_rest_on_a_floor() {
    let mut lab = Lab::new("archer 50 150, slime 200 150");
    lab.wait(60);
    assert_eq!([lab.me().body.pos.y, lab.the(Kind::Slime).body.pos.y], [107 * 256, 105 * 256]);
}

#[test]
fn a_run_reaches_top_speed_in_9_ticks_and_crosses_the_world_in_209() {
    assert_eq!(Lab::new("archer 10 107").until("r", |lab| lab.me().body.speed.x == 400), 9);
    let mut path = Path::default();
    let ticks = Lab::new("archer 10 107").until("r", |lab| {
        path.add(&lab.me().body);
        path.end.x >= 320 * 256
    });
    assert_eq!(ticks, 209);
}

#[test]
fn a_tapped_jump_clears_two_cells() {
    let (path, ticks) = leap(&mut Lab::new("archer 50 107"), "j", "");
    assert_near(path.highest, 21.1);
    assert_eq!(ticks, 27);
}

#[test]
fn a_held_jump_clears_three_and_a_half() {
    let (path, ticks) = leap(Lab::new("archer 50 107").hold("r", 9), "jr", "jr");
    assert_near(path.highest, 35.4);
    assert_near(path.end.x, 59.0);
    assert_eq!(ticks, 38);
}

#[test]
fn a_wall_jump_cannot_gain_height_on_one_wall() {
    let mut lab = Lab::among(&[WALL], "archer 196 130");
    let mut path = Path::default();
    let ticks = lab.until("jr", |lab| {
        path.add(&lab.me().body);
        lab.at().x == 196
    });
    assert_near(path.furthest, 20.0);
    assert_near(path.end.y, -2.0);
    assert_eq!(ticks, 38);
}

#[test]
fn a_dodge_covers_34_pixels() {
    let mut lab = Lab::new("archer 50 107");
    assert_eq!(lab.hold("z", 1).me().body.moved.x, 1216);
    assert_near(lab.wait(17).me().body.pos.x, 50.0 + 34.5);
}

fn shot(direction: &str) -> (Path, u32) {
    let mut lab = Lab::new("archer 20 107");
    let mut path = Path::default();
    // The archer steps aside, since the arrow may come back down on it.
    path.add(&lab.shoot(direction).teleport(0, 300, 107).arrow().body);
    let ticks = lab.until("", |lab| {
        path.add(&lab.arrow().body);
        lab.arrow().state == ArrowState::Stuck
    });
    (path, ticks + 1)
}

#[test]
fn a_level_shot_is_straight_for_90_pixels_and_lands_at_143() {
    let mut lab = Lab::new("archer 20 107");
    assert_eq!(lab.shoot("r").wait(17).arrow().body.pos, Vec2::new(110, 110) * 256);
    let (path, ticks) = shot("r");
    assert_near(path.end.x, 143.0);
    assert_eq!(ticks, 29);
}

#[test]
fn a_diagonal_shot_is_236_pixels_long_and_112_high() {
    let (path, _) = shot("ru");
    assert_near(path.end.x, 236.0);
    assert_near(path.highest, 112.0);
}

#[test]
fn a_vertical_shot_rises_187_pixels() {
    assert_near(shot("u").0.highest, 187.5);
}

#[test]
fn a_stomp_bounces_higher_with_jump_held() {
    for (buttons, height) in [("", 16.5), ("j", 28.5)] {
        let mut lab = Lab::new("archer 50 130, slime 50 105");
        lab.until(buttons, |lab| lab.the(Kind::Slime).is_dead());
        assert_eq!(lab.at().y - lab.the(Kind::Slime).body.center().y, 12);
        assert_near(leap(&mut lab, buttons, buttons).0.highest, height);
    }
}

#[test]
fn a_jump_pad_throws_an_archer_52_pixels() {
    let mut lab = Lab::new("archer 50 107, jumpPad 50 102");
    assert_near(leap(&mut lab, "j", "j").0.highest, 52.5);
}

#[test]
fn slimes_leap_further_by_colour() {
    for (colour, length) in [("green", 30.0), ("red", 41.0), ("blue", 52.5)] {
        let mut lab = Lab::new(&format!("archer 130 107, slime 100 105 {colour} right"));
        let mut path = Path::default();
        lab.watch_until(|lab| {
            path.add(&lab.the(Kind::Slime).body);
            lab.the(Kind::Slime).state == State::Resting
        });
        assert_near(path.highest, 26.0);
        assert_near(path.end.x, length);
    }
}
