use super::*;
use crate::ArrowState::{Drilling, Falling, Gravity, Shooting, Stuck};
use crate::{ArcherState, State};

fn facing_a_wall(arrow_type: ArrowType, others: &str) -> Lab {
    let mut lab = Lab::among(&[FLOOR, WALL], &format!("archer 130 107, {others}")).armed(arrow_type);
    lab.shoot("r");
    lab
}

#[test]
fn bombs_explode_some_time_after_sticking() {
    for (arrow_type, fuse, radius) in [(ArrowType::Bomb, 30, 22), (ArrowType::SuperBomb, 45, 44)] {
        let mut lab = facing_a_wall(arrow_type, "");
        lab.until("", |lab| lab.arrow().state == Stuck);
        assert_eq!(lab.timeline(Kind::Explosion), [(fuse, "active"), (6, "gone")]);
        assert!(lab.events.happened().contains(&Event::Exploded { at: Vec2::new(198, 110), radius }));
    }
}

#[test]
fn a_bomb_explodes_on_a_body_and_a_wall_hides_others_from_it() {
    let mut lab = facing_a_wall(ArrowType::SuperBomb, "archer 196 107, archer 214 107");
    assert_eq!(lab.wait(20).deaths(), [(1, Some(0), Cause::Explosion)]);
}

#[test]
fn collecting_a_bomb_stops_its_fuse() {
    let mut lab = facing_a_wall(ArrowType::Bomb, "");
    assert_eq!(lab.wait(20).teleport(0, 196, 107).wait(60).me().quiver.len(), 6);
}

#[test]
fn an_explosion_sets_off_other_bombs() {
    let mut lab = facing_a_wall(ArrowType::Bomb, "");
    lab.wait(15).shoot("r").until("", |lab| lab.has(Kind::Explosion));
    assert_eq!(lab.wait(1).all(Kind::Explosion).count(), 2);
}

#[test]
fn a_laser_bounces_five_times_or_flies_for_180_ticks() {
    let mut lab = facing_a_wall(ArrowType::Laser, "");
    assert_eq!(lab.wait(12).arrow().body.speed, Vec2::new(-1792, 0));
    let mut lab = Lab::among(&[FLOOR, WALL, [100, 100, 110, 200]], "archer 130 107").armed(ArrowType::Laser);
    lab.shoot("r").watch_until(|lab| lab.arrow().state == Gravity);
    assert_eq!((lab.arrow().turns, lab.arrow().arrow_type), (5, ArrowType::Normal));
    let mut lab = Lab::new("archer 130 107").armed(ArrowType::Laser);
    assert_eq!(lab.shoot("r").watch_until(|lab| lab.arrow().arrow_type == ArrowType::Normal), 180);
}

#[test]
fn a_bramble_arrow_overgrows_the_faces_near_it_in_turn() {
    let mut lab = facing_a_wall(ArrowType::Bramble, "");
    lab.until("", |lab| lab.arrow().state == Stuck);
    assert_eq!(lab.arrow().arrow_type, ArrowType::Normal);
    // Three faces on each side of the wall, and three on each side of the floor.
    let distances: Vec<_> =
        lab.all(Kind::Brambles).map(|it| Vec2::new(198, 110).to(it.body.center()).length_squared()).collect();
    assert!(distances.len() == 12 && distances[0] == 25, "{distances:?}");
    assert_eq!(lab.wait(8).all(Kind::Brambles).filter(|brambles| brambles.is_listed()).count(), 3);
    assert_eq!(lab.hold("r", 60).deaths(), [(0, Some(0), Cause::Brambles)]);
}

#[test]
fn a_drill_goes_through_a_wall_slowly_and_comes_out_normal() {
    let mut lab = facing_a_wall(ArrowType::Drill, "archer 220 107");
    lab.until("", |lab| lab.arrow().state == Drilling);
    assert_eq!(lab.arrow().body.speed.x / 10, 63);
    lab.until("", |lab| lab.arrow().state == Shooting);
    assert_eq!((lab.arrow().arrow_type, lab.wait(5).deaths().len()), (ArrowType::Normal, 1));
}

#[test]
fn a_drill_is_lost_after_90_ticks_inside() {
    let mut lab =
        Lab::among(&[[0, 0, 320, 100], [0, 120, 320, 240], [0, 100, 40, 120], [60, 100, 320, 120]], "archer 50 107")
            .armed(ArrowType::Drill);
    lab.shoot("r").until("", |lab| lab.arrow().state == Drilling);
    assert_eq!(lab.until("", |lab| lab.view().arrows.is_empty()), 90);
}

#[test]
fn a_bolt_turns_at_an_opponent_in_sight() {
    let ends = |shelf| {
        let mut lab = Lab::among(&[FLOOR, shelf], "archer 50 107, archer 120 177").armed(ArrowType::Bolt);
        lab.shoot("r").wait(11).arrow().heading
    };
    assert_eq!([[0; 4], [100, 150, 140, 160]].map(ends), [Vec2::new(0, 1), Vec2::new(1, 0)]);
}

#[test]
fn a_feather_weaves_six_pixels_either_way_for_240_ticks() {
    let mut lab = Lab::new("archer 50 107").armed(ArrowType::Feather);
    lab.shoot("r").watch(7);
    let points = [0, 8, 8, 8].map(|ticks| lab.watch(ticks).arrow().body.center());
    assert_eq!(points.map(|point| (point.x, point.y)), [(78, 116), (106, 110), (134, 104), (162, 110)]);
    assert_eq!(32 + lab.watch_until(|lab| lab.arrow().state == Gravity), 241);
}

#[test]
fn a_trigger_waits_for_its_shooters_next_press() {
    let mut lab = facing_a_wall(ArrowType::Trigger, "archer 50 107");
    assert!(!lab.wait(200).hold("|s", 1).has(Kind::Explosion));
    assert!(lab.hold("s|s", 1).has(Kind::Explosion));
    assert_eq!(lab.hold("s|s", 5).hold("|s", 1).me().quiver.len(), 5);
}

#[test]
fn a_prism_seals_its_victim_away_for_180_ticks() {
    let mut lab = facing_a_wall(ArrowType::Prism, "archer 170 107");
    lab.until("", |lab| lab.has(Kind::Prism));
    lab.edit(0).quiver = [ArrowType::Bomb].into_iter().collect();
    lab.shoot("r").teleport(0, 50, 107);
    assert_eq!(2 + lab.until("|l", |lab| lab.archer(1).state != ArcherState::Frozen), 180);
    assert_eq!((lab.has(Kind::Prism), lab.archer(1).body.center().x), (false, 170));
}

#[test]
fn a_prism_holds_a_monster_too_and_is_empty_on_a_wall() {
    let mut lab = facing_a_wall(ArrowType::Prism, "bird 190 110");
    lab.until("", |lab| lab.has(Kind::Prism));
    let bird = *lab.wait(170).the(Kind::Bird);
    assert_eq!((bird.state, bird.body.center()), (State::Resting, lab.the(Kind::Prism).body.center()));
    assert_eq!(facing_a_wall(ArrowType::Prism, "").wait(20).the(Kind::Prism).body.center(), Vec2::new(198, 110));
}

#[test]
fn a_toy_shoves_and_never_sticks() {
    let mut lab = facing_a_wall(ArrowType::Toy, "archer 150 107");
    lab.until("", |lab| lab.arrow().state == Falling);
    assert!((505..=512).contains(&lab.archer(1).body.speed.x));
    assert_eq!(facing_a_wall(ArrowType::Toy, "").wait(14).arrow().state, Falling);
}
