use super::*;
use crate::Rect;
use crate::geometry::{angle_of, at_angle};

#[test]
fn angles_agree_with_floating_point() {
    for angle in 0..1024 {
        let (sin, cos) = (f64::from(angle) * std::f64::consts::TAU / 1024.0).sin_cos();
        let vector = at_angle(angle, 65_536);
        assert_eq!([vector.x, vector.y], [cos, sin].map(|exact| (exact * 65_536.0).round() as i32), "{angle}");
        assert!([0, 1, 1023].contains(&(angle_of(vector) - angle).rem_euclid(1024)), "{angle}");
    }
    assert_eq!(
        [(9, 0), (5, 5), (0, 9), (-9, 0), (0, -9)].map(|(x, y)| angle_of(Vec2::new(x, y))),
        [0, 128, 256, 512, 768]
    );
}

#[test]
fn a_vector_keeps_its_direction_at_another_length() {
    let at_1280 = |x, y| Vec2::new(x, y).with_length(1280);
    assert_eq!([at_1280(0, -7), at_1280(-1, 1)], [Vec2::new(0, -1280), Vec2::new(-905, 905)]);
    assert_eq!([at_1280(3, 4), at_1280(0, 0)], [Vec2::new(768, 1024), Vec2::ZERO]);
}

#[test]
fn boxes_overlap_across_the_wrap_but_not_by_touching() {
    let at = |x, y| Rect::around(Vec2::new(x, y), Vec2::new(8, 8));
    assert_eq!(
        [at(315, 2), at(314, 2), at(2, 235), at(2, 234)].map(|other| at(2, 2).overlaps(other)),
        [true, false, true, false]
    );
    let corner = grid(&[[310, 230, 320, 240]]);
    assert_eq!(
        [at(3, 3), at(4, 3), at(3, 4), at(307, 227)].map(|rect| corner.overlaps(rect)),
        [true, false, false, true]
    );
    assert_eq!(Vec2::new(310, 5).to(Vec2::new(10, 235)), Vec2::new(20, -10));
}

#[test]
fn buttons_are_read_from_letters_and_opposites_cancel() {
    assert_eq!(Action::from_letters("j?rré"), Action::JUMP | Action::RIGHT);
    assert_eq!(Action::from_letters("lrd").direction(), Vec2::new(0, -1));
    assert_eq!(Action::toward(Vec2::new(-5, 9)).to_string(), "lu");
}
