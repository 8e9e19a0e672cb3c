use super::*;
use crate::{ArcherState, ArrowState, State};

/// Its speed in the first tick in which it moves, with the player far away, straight to its left.
fn cruising(monster: &str) -> Vec2 {
    Lab::new(&format!("archer 50 107, {monster}")).wait(3).view().entities[0].body.moved
}

#[test]
fn each_monster_keeps_still_for_two_ticks_and_then_has_its_own_pace() {
    let paces = [
        ("slime 200 105", 128),
        ("cultist 200 108 right", 160),
        ("cultist 200 108 scythe", 256),
        ("cultist 200 108 boss", 256),
        ("mole 200 105", 96),
        ("worm 200 104", 64),
        ("bat 200 107 right", 128),
        ("batBomb 200 107", 128),
        ("batSuperBomb 200 107", 128),
        ("bird 200 180", 256),
        ("birdman 200 108", 192),
        ("ghost 200 180", 96),
        ("exploder 200 180", 128),
        ("evilCrystal 200 180", 96),
        ("technoMage 200 108", 128),
    ];
    for (monster, pace) in paces {
        assert_eq!(Lab::new(&format!("archer 50 107, {monster}")).wait(2).view().entities[0].body.moved, Vec2::ZERO);
        assert_eq!(cruising(monster).x, -pace, "{monster}");
    }
}

#[test]
fn attackers_wind_up_lunge_and_rest() {
    let attackers = [
        (Kind::Bat, 40, 512),
        (Kind::Bird, 60, 768),
        (Kind::Birdman, 70, 896),
        (Kind::Ghost, 30, 512),
        (Kind::Mole, 80, 640),
    ];
    for (kind, reach, speed) in attackers {
        let level = 100 + kind.size().y / 2;
        let mut lab = Lab::new(&format!("archer 50 107, {kind} 140 {}", level.max(107)));
        lab.watch_until(|lab| lab.the(kind).state == State::Attack);
        assert!((reach - 1..=reach).contains(&(lab.the(kind).body.center().x - 50)), "{kind}");
        assert_eq!((lab.watch(14).the(kind).can_hurt(), lab.the(kind).body.moved), (false, Vec2::ZERO));
        assert!(lab.watch(1).the(kind).can_hurt() && (lab.the(kind).body.moved.x + speed).abs() <= 1, "{kind}");
        assert_eq!(lab.timeline(kind), [(30, "resting"), (60, "idle")]);
    }
}

#[test]
fn only_an_attack_kills_and_a_dodge_slips_through_it() {
    assert_eq!(Lab::new("archer 50 107, slime 48 105").wait(2).hold("r", 10).deaths(), []);
    assert_eq!(Lab::new("archer 50 107, mole 100 105").wait(50).deaths(), [(0, None, Cause::Enemy)]);
    assert_eq!(Lab::new("archer 50 107, mole 100 105").wait(28).hold("rz", 1).wait(30).deaths(), []);
}

#[test]
fn an_arrow_flies_on_through_a_slime_and_stays_in_anything_else() {
    let mut lab = Lab::new("archer 50 107, slime 110 105 right, cultist 140 108");
    lab.shoot("r").until("", |lab| lab.the(Kind::Slime).is_dead());
    assert_eq!(lab.timeline(Kind::Slime), [(12, "gone")]);
    assert_eq!((lab.arrow().state, lab.view().players[0].kills), (ArrowState::Buried, 2));
    assert_eq!(lab.wait(40).arrow().state, ArrowState::LayingOnGround);
}

#[test]
fn walkers_and_birds_turn_at_walls() {
    for monster in ["slime 180 105 right", "mole 180 105 right", "bird 180 180 right"] {
        assert_eq!(
            Lab::among(&[FLOOR, WALL], &format!("archer 50 107, {monster}")).wait(50).view().entities[0].facing,
            -1
        );
    }
}

#[test]
fn a_cultists_swing_kills_and_parries() {
    let mut lab = Lab::new("archer 50 107, cultist 68 108");
    assert_eq!(lab.timeline(Kind::EnemyAttack), [(18, "active"), (8, "gone")]);
    assert_eq!(Lab::new("archer 50 107, cultist 68 108").wait(18).deaths(), [(0, None, Cause::Enemy)]);
    let mut lab = Lab::new("archer 50 107, cultist 68 108");
    assert_eq!(lab.wait(17).teleport(0, 30, 107).shoot("r").wait(3).arrow().state, ArrowState::Falling);
}

#[test]
fn some_monsters_take_more_hits_and_an_explosion_is_one() {
    for (monster, left) in [
        ("cultist 150 108 boss", 2),
        ("ghost 150 110 green", 1),
        ("ghost 150 110 greenFire", 1),
        ("ghost 150 110 fire", 0),
    ] {
        let mut lab = Lab::new(&format!("archer 20 107, {monster}, explosion 150 110"));
        assert_eq!(lab.wait(10).view().entities[0].hits, left, "{monster}");
    }
}

#[test]
fn a_worm_crawls_round_corners_of_both_kinds() {
    let mut lab = Lab::among(&[FLOOR, [200, 100, 220, 120]], "archer 60 107, worm 190 104 right");
    let turns = [(); 4].map(|()| {
        let before = lab.the(Kind::Worm).surface();
        lab.until("", |lab| lab.the(Kind::Worm).surface() != before);
        let (at, surface) = (lab.the(Kind::Worm).body.center(), lab.the(Kind::Worm).surface());
        [at.x, at.y, surface.x, surface.y]
    });
    assert_eq!(turns, [[195, 104, 1, 0], [196, 124, 0, -1], [225, 123, -1, 0], [225, 104, 0, -1]]);
}

#[test]
fn a_worm_hangs_from_a_ceiling_and_springs() {
    let mut lab = Lab::among(&[FLOOR, [40, 130, 100, 140]], "archer 30 107, worm 90 144 right");
    lab.until("", |lab| lab.the(Kind::Worm).state == State::Attack);
    assert_eq!(lab.the(Kind::Worm).surface(), Vec2::new(0, 1));
    assert_eq!(lab.wait(30).deaths().len(), 1);
}

#[test]
fn bomb_bats_and_exploders_go_off_30_ticks_after_death() {
    for (kind, radius) in [(Kind::BatBomb, 22), (Kind::BatSuperBomb, 44), (Kind::Exploder, 22)] {
        let mut lab = Lab::new(&format!("archer 50 107, {kind} 130 110"));
        lab.shoot("r").until("", |lab| lab.the(kind).is_dead());
        assert_eq!(lab.timeline(kind), [(30, "gone")]);
        assert_eq!((lab.the(Kind::Explosion).body.size.x, lab.the(Kind::Explosion).player), (2 * radius, Some(0)));
    }
}

#[test]
fn an_exploder_goes_off_near_a_player() {
    let mut lab = Lab::new("archer 50 107, exploder 80 107");
    lab.until("", |lab| lab.the(Kind::Exploder).state == State::Attack);
    assert_eq!(lab.the(Kind::Exploder).body.center().x, 74);
    assert_eq!(lab.until("", |lab| lab.deaths() == [(0, None, Cause::Explosion)]), 30);
}

#[test]
fn a_dashing_birdman_deflects_arrows() {
    let mut lab = Lab::new("archer 50 107, birdman 120 108");
    assert_eq!(lab.wait(16).shoot("r").wait(8).arrow().state, ArrowState::Falling);
    assert!(!lab.the(Kind::Birdman).is_dead());
}

#[test]
fn a_ghost_patrols_and_chases_through_walls() {
    let mut lab = Lab::new("archer 50 107, ghost 200 200");
    let turn = lab.until("", |lab| lab.the(Kind::Ghost).facing == 1);
    assert_eq!((lab.the(Kind::Ghost).body.center().x, lab.wait(turn).the(Kind::Ghost).facing), (151, -1));
    let mut lab = Lab::among(&[FLOOR, WALL], "archer 160 107, ghost 230 107 right");
    assert_eq!(lab.wait(200).deaths().len(), 1);
}

#[test]
fn fiery_monsters_burn_a_stomper() {
    let survives = |monster| Lab::new(&format!("archer 50 124, {monster}")).wait(12).deaths().is_empty();
    let monsters = ["ghost 50 107", "ghost 50 107 fire", "ghost 50 107 greenFire", "flamingSkull 54 105"];
    assert_eq!(monsters.map(survives), [true, false, false, false]);
}

#[test]
fn a_flaming_skull_bounces_diagonally() {
    let mut lab = Lab::among(&[FLOOR, WALL, [100, 170, 200, 180]], "archer 50 107, flamingSkull 180 140 right");
    let speeds = [10, 10, 10].map(|ticks| lab.wait(ticks).the(Kind::FlamingSkull).body.moved);
    assert_eq!(speeds, [(1, 1), (-1, 1), (-1, -1)].map(|(x, y)| Vec2::new(x, y) * 256));
}

#[test]
fn crystals_fire_in_the_pattern_of_their_colour() {
    let axes = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let diagonals = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
    let all: Vec<_> = axes.into_iter().zip(diagonals).flat_map(<[_; 2]>::from).collect();
    for (colour, pattern) in [("red", &[(-1, -1)][..]), ("blue", &axes), ("green", &diagonals), ("pink", &all)] {
        let mut lab = Lab::new(&format!("archer 50 107, evilCrystal 120 160 {colour} to 120 160"));
        assert_eq!(lab.until("", |lab| lab.has(Kind::CasterShot)), 150);
        let speeds: Vec<_> = lab.all(Kind::CasterShot).map(|shot| shot.body.moved).collect();
        assert_eq!(speeds.iter().map(|speed| (speed.x.signum(), speed.y.signum())).collect::<Vec<_>>(), pattern);
        assert!(speeds.iter().all(|speed| speed.is_within(384) && !speed.is_within(382)));
        assert_eq!(lab.wait(70).deaths().len(), usize::from(colour == "red"), "{colour}");
    }
}

#[test]
fn a_shot_that_meets_nothing_ends_after_240_ticks() {
    assert_eq!(Lab::new("archer 50 107, casterShot 150 150").timeline(Kind::CasterShot), [(240, "gone")]);
}

#[test]
fn a_techno_mage_keeps_its_distance_and_its_missile_homes() {
    let mut lab = Lab::new("archer 50 107, technoMage 80 108");
    assert_eq!(lab.until("", |lab| lab.has(Kind::TechnoMissile)), 180);
    assert!((128..=132).contains(&lab.the(Kind::TechnoMage).body.center().x));
    let before = lab.the(Kind::TechnoMissile).count;
    assert_eq!(lab.teleport(0, 130, 200).wait(5).the(Kind::TechnoMissile).count, before - 40);
    assert!(!Lab::new("archer 50 107, technoMissile 90 110").shoot("r").wait(12).has(Kind::TechnoMissile));
}

#[test]
fn an_enemy_archer_walks_and_shoots_every_90_ticks_when_lined_up() {
    let mut lab = Lab::among(&[FLOOR, [160, 100, 170, 200], [20, 100, 30, 200]], "archer 50 207, enemyArcher 100 107");
    assert_eq!(lab.wait(8).view().archers[1].body.moved.x, -200);
    let shots = |lab: &Lab| lab.events.happened().iter().filter(|event| matches!(event, Event::Shot { .. })).count();
    lab.teleport(0, 150, 107).watch_until(|lab| shots(lab) == 1);
    assert_eq!(lab.watch_until(|lab| shots(lab) == 2), 90);
    assert_eq!(Lab::new("archer 50 107, enemyArcher 130 107").wait(40).deaths(), [(0, None, Cause::Arrow)]);
}

#[test]
fn a_purple_portal_lets_out_one_shielded_archer_who_dies_like_an_enemy() {
    let mut lab = Lab::new("archer 50 107, purpleArcherPortal 100 107");
    assert_eq!(lab.timeline(Kind::PurpleArcherPortal), [(60, "gone")]);
    let enemy = &mut lab.world().view_mut().archers[1];
    assert!(enemy.is_enemy() && std::mem::take(&mut enemy.shield));
    lab.shoot("r").until("", |lab| lab.view().archers[1].state == ArcherState::Dying);
    assert_eq!((lab.until("", |lab| lab.view().archers.len() == 1), lab.has(Kind::PlayerCorpse)), (12, false));
}

#[test]
fn a_stomp_counts_in_the_tick_in_which_a_dead_enemy_archer_goes() {
    let mut lab = Lab::new("enemyArcher 200 107, archer 50 122, archer 50 107");
    let enemy = &mut lab.world().view_mut().archers[0];
    (enemy.state, enemy.timers.state) = (ArcherState::Dying, 1);
    lab.edit(0).body.speed.y = -704;
    assert_eq!(lab.wait(1).deaths(), [(1, Some(0), Cause::JumpedOn)]);
}
