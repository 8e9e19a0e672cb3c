use super::*;
use crate::{ArrowState, State};

fn against(boss: &str) -> Lab {
    Lab::new(&format!("archer 60 107, {boss} 160 170"))
}

impl Lab {
    /// Sets off an explosion on the first entity of a kind, and returns the hits that it has left.
    fn bomb(&mut self, kind: Kind) -> u8 {
        let mut explosion = *Lab::new("archer 0 0, explosion 0 0").the(Kind::Explosion);
        explosion.body.pos = self.the(kind).body.pos;
        let view = self.world().view_mut();
        view.entities.push(Entity { id: view.next_id, ..explosion });
        view.next_id += 1;
        self.watch(1).the(kind).hits
    }
}

#[test]
fn bosses_take_many_hits_and_kill_whoever_lands_on_them() {
    for (boss, hits) in
        [("kingReaper", 8), ("amaranthBoss", 10), ("dreadEye", 10), ("cyclopsEye", 10), ("cataclysmEye", 14)]
    {
        let mut lab = against(boss);
        lab.teleport(0, 160, 193).edit(0).body.speed.y = -704;
        assert_eq!(
            (lab.wait(5).deaths(), lab.view().entities[0].hits),
            (vec![(0, None, Cause::Enemy)], hits),
            "{boss}"
        );
    }
}

#[test]
fn a_boss_is_immune_for_60_ticks_and_its_parts_die_with_it() {
    let mut lab = against("cataclysmEye");
    assert_eq!([0, 50, 9].map(|ticks| lab.watch(ticks).bomb(Kind::CataclysmEye)), [13, 13, 12]);
    while lab.watch(60).bomb(Kind::CataclysmEye) > 0 {}
    assert!(lab.view().entities.iter().all(|entity| matches!(entity.kind, Kind::CataclysmEye | Kind::Explosion)));
}

#[test]
fn the_king_reaper_follows_and_shields_itself_after_a_hit() {
    let mut lab = Lab::new("archer 60 107, kingReaper 200 115");
    assert_eq!(lab.wait(3).the(Kind::KingReaper).body.moved.x, -127);
    assert_eq!([0, 100].map(|ticks| lab.watch(ticks).bomb(Kind::KingReaper)), [7, 7]);
    assert_eq!(101 + lab.watch_until(|lab| !lab.the(Kind::KingReaper).has_shield()), 180);
}

#[test]
fn the_reapers_beam_warns_and_then_kills_along_its_line() {
    assert_eq!(against("kingReaper").timeline(Kind::KingReaperBeam), [(150, "warning"), (45, "active"), (30, "gone")]);
    let dies = |y| {
        let mut lab = Lab::among(&[[0, y - 17, 320, y - 7]], &format!("archer 10 {y}, kingReaperBeam 200 117"));
        !lab.wait(45).deaths().is_empty()
    };
    assert_eq!([107, 117, 127, 137].map(dies), [true, true, true, false]);
    let mut lab = Lab::new("archer 20 107, kingReaper 170 200");
    assert_eq!(lab.until("", |lab| !lab.deaths().is_empty()), 195);
}

#[test]
fn the_reapers_bomb_ends_in_a_shock_and_three_crystals_circle_it() {
    let mut lab = against("kingReaper");
    lab.watch(299).teleport(0, 160, 107).watch(1);
    assert!(!lab.the(Kind::KingReaperBomb).body.speed.is_within(254));
    lab.watch_until(|lab| !lab.has(Kind::KingReaperBomb));
    assert!(lab.has(Kind::ShockCircle));
    assert_eq!(lab.watch(2000).all(Kind::KingReaperCrystal).count(), 3);
    let offset = |lab: &Lab| lab.the(Kind::KingReaper).body.center().to(lab.the(Kind::KingReaperCrystal).body.center());
    let before = offset(&lab);
    assert!(before.is_within(31) && !before.is_within(28) && (offset(lab.watch(64)) + before).is_within(2));
    assert!(!Lab::new("archer 50 107, kingReaperCrystal 80 110").shoot("r").wait(9).has(Kind::KingReaperCrystal));
}

#[test]
fn amaranth_bounces_and_fans_out_shots_that_leave_brambles() {
    let mut lab = against("amaranthBoss");
    assert_eq!(lab.watch(3).the(Kind::AmaranthBoss).body.moved, Vec2::new(-192, 192));
    let angles: Vec<_> = lab.watch(147).all(Kind::AmaranthShot).map(|shot| shot.count).collect();
    assert_eq!(angles.windows(2).map(|pair| (pair[1] - pair[0]).rem_euclid(1024)).collect::<Vec<_>>(), [48; 4]);
    assert!(lab.watch(100).all(Kind::Brambles).count() >= 5);
}

#[test]
fn a_tentacle_rises_from_the_floor_under_a_player() {
    let mut lab = against("dreadEye");
    let tentacle = lab.wait(140).hold("j", 10).the(Kind::DreadTentacle).body.rect();
    assert_eq!((tentacle.center().x, tentacle.bottom), (60, 100));
    assert_eq!(lab.until("", |lab| !lab.deaths().is_empty()), 45);
    assert_eq!(lab.timeline(Kind::DreadTentacle), [(60, "gone")]);
}

#[test]
fn the_dread_eye_is_safe_while_it_has_a_flower() {
    let level = flat_level("spawn 60 107, dreadEye 160 170, point 20 150, point 100 150, point 250 150");
    let mut lab = Lab::of(&json!({"mode": "sandbox", "level": level}), 1, 0);
    assert_eq!(lab.watch_until(|lab| lab.has(Kind::DreadFlower)), 300);
    assert_eq!((lab.the(Kind::DreadFlower).body.center().y, lab.bomb(Kind::DreadEye)), (150, 10));
    assert_eq!(1 + lab.watch_until(|lab| lab.has(Kind::CasterShot)), 120);
    assert_eq!([lab.bomb(Kind::DreadFlower), lab.watch(1).bomb(Kind::DreadEye)], [0, 9]);
    assert_eq!(lab.watch(1500).all(Kind::DreadFlower).count(), 2);
}

#[test]
fn the_cyclops_is_open_only_while_a_fist_is_down() {
    let mut lab = against("cyclopsEye");
    assert_eq!(lab.bomb(Kind::CyclopsEye), 10);
    assert_eq!(lab.watch(150).the(Kind::CyclopsFist).body.moved, Vec2::new(-256, 0));
    let [.., (_, down)] = lab.timeline::<3>(Kind::CyclopsFist);
    assert_eq!((down, lab.deaths()), ("resting", vec![(0, None, Cause::Squish)]));
    assert_eq!(lab.bomb(Kind::CyclopsEye), 9);
    assert_eq!(lab.timeline(Kind::CyclopsFist), [(89, "returning")]);
    assert!(lab.the(Kind::CyclopsEye).has_shield());
}

#[test]
fn a_cyclops_shot_bounces_twice() {
    // The shelf keeps the fist away.
    let mut lab = Lab::among(&[FLOOR, [0, 190, 320, 200], [0, 130, 140, 140]], "archer 60 107, cyclopsEye 160 170");
    lab.watch(299).teleport(0, 180, 107).watch(1);
    let mut directions = Vec::new();
    lab.watch_until(|lab| {
        directions.extend(lab.all(Kind::CyclopsShot).map(|shot| shot.body.speed.y.signum()));
        !lab.has(Kind::CyclopsShot)
    });
    directions.dedup();
    assert_eq!(directions, [-1, 1, -1]);
}

#[test]
fn four_orbs_shield_the_cataclysm_and_come_back() {
    let mut lab = Lab::new("archer 60 107, cataclysmEye 130 110");
    assert_eq!(lab.wait(1).all(Kind::CataclysmShieldOrb).count(), 4);
    let hidden = |lab: &Lab| lab.all(Kind::CataclysmShieldOrb).filter(|orb| orb.state == State::Hidden).count();
    lab.shoot("r").until("", |lab| hidden(lab) == 1);
    assert_eq!((lab.arrow().state, lab.the(Kind::CataclysmEye).hits), (ArrowState::Falling, 14));
    assert_eq!(lab.watch_until(|lab| hidden(lab) == 0), 300);
}

#[test]
fn the_cataclysm_sends_bullets_a_missile_a_blade_and_a_block() {
    let mut lab = Lab::among(&[FLOOR, [250, 100, 260, 200]], "archer 60 107, cataclysmEye 160 170");
    assert_eq!(lab.watch(150).all(Kind::CataclysmBullet).count(), 12);
    lab.watch(150).watch_until(|lab| !lab.has(Kind::CataclysmMissile));
    assert!(lab.has(Kind::Explosion));
    lab.watch_until(|lab| lab.has(Kind::CataclysmBlade));
    assert_eq!(lab.timeline(Kind::CataclysmBlade), [(45, "active")]);
    assert_eq!(lab.watch(99).the(Kind::CataclysmBlade).body.center(), Vec2::new(110, 107));
    assert!(!lab.watch(6).the(Kind::CataclysmBlock).is_collidable());
    assert_eq!(lab.timeline(Kind::CataclysmBlock), [(45, "idle"), (300, "gone")]);
}
