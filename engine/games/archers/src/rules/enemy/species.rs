//! The numbers of each monster and boss.

use super::shots::Volley;
use crate::geometry::TURN;
use crate::{Entity, Kind, SubType};

pub(super) struct Species {
    pub(super) hits: u8,
    pub(super) gait: Gait,
    pub(super) speed: i32,
    pub(super) attack: Attack,
}

/// How it gets about between attacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// On the ground, turning at walls.
    Walk,
    /// On the ground, toward a player.
    Stalk,
    /// Along floors, walls and ceilings.
    Crawl,
    /// Through the air, toward a player.
    Follow,
    /// Level through the air, turning at walls.
    Cruise,
    /// Between the ends of its route.
    Patrol,
    /// A patrol through solids, which it leaves for a player who is near.
    Haunt,
    /// Diagonally, at its speed on each axis.
    Bounce,
    /// At a distance from a player.
    Hover,
    Rooted,
}

#[derive(Clone, Copy)]
pub(super) enum Attack {
    None,
    /// At a player within so many px: a wind-up, the lunge, and a rest.
    Close(i32, Lunge),
    /// It explodes near a player within so many px.
    Fuse(i32),
    /// Each of these in turn, one every so many ticks.
    Casts(i32, &'static [Spell]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lunge {
    /// Ahead, with this speed across, until it lands.
    Leap(i32),
    /// Along the ground, at a player who is level with it.
    Charge(i32),
    /// Straight at the player.
    Dash(i32),
    Swing,
}

#[derive(Clone, Copy)]
pub(super) enum Spell {
    Fire(Kind, Volley),
    Beam,
    Crystal,
    Tentacle,
    Flower,
    Fist,
    Blade,
    Block,
}

const CAST_TICKS: i32 = 150;
const ONE: Volley = Volley::Aimed { count: 1, gap: 0 };

impl Entity {
    pub(super) fn species(&self) -> Species {
        use Attack::{Casts, Close, Fuse};
        use Gait::*;
        use Lunge::*;
        use Spell::*;
        use SubType::{Blue, Boss, Green, GreenFire, Pink, Red, Scythe};

        const AIMED: &[Spell] = &[Fire(Kind::CasterShot, ONE)];
        const AXES: &[Spell] = &[Fire(Kind::CasterShot, Volley::Ring { count: 4, first: 0 })];
        const DIAGONALS: &[Spell] = &[Fire(Kind::CasterShot, Volley::Ring { count: 4, first: TURN / 8 })];
        const STAR: &[Spell] = &[Fire(Kind::CasterShot, Volley::Ring { count: 8, first: 0 })];
        const FAN: &[Spell] = &[Fire(Kind::AmaranthShot, Volley::Aimed { count: 5, gap: 48 })];
        const BULLETS: Spell = Fire(Kind::CataclysmBullet, Volley::Ring { count: 12, first: 0 });

        let (hits, gait, speed, attack) = match (self.kind, self.sub_type()) {
            (Kind::Slime, Some(Red)) => (1, Walk, 128, Close(36, Leap(352))),
            (Kind::Slime, Some(Blue)) => (1, Walk, 128, Close(36, Leap(448))),
            (Kind::Slime, _) => (1, Walk, 128, Close(36, Leap(256))),
            (Kind::Cultist, Some(Boss)) => (3, Stalk, 256, Close(20, Swing)),
            (Kind::Cultist, Some(Scythe)) => (1, Stalk, 256, Close(20, Swing)),
            (Kind::Cultist, _) => (1, Stalk, 160, Close(20, Swing)),
            (Kind::Mole, _) => (1, Walk, 96, Close(80, Charge(640))),
            (Kind::Worm, _) => (1, Crawl, 64, Close(40, Dash(640))),

            (Kind::Bat | Kind::BatBomb | Kind::BatSuperBomb, _) => (1, Follow, 128, Close(40, Dash(512))),
            (Kind::Bird, _) => (1, Cruise, 256, Close(60, Dash(768))),
            (Kind::Birdman, _) => (1, Follow, 192, Close(70, Dash(896))),
            (Kind::Ghost, Some(Green | GreenFire)) => (2, Haunt, 96, Close(30, Dash(512))),
            (Kind::Ghost, _) => (1, Haunt, 96, Close(30, Dash(512))),
            (Kind::FlamingSkull, _) => (1, Bounce, 256, Attack::None),
            (Kind::Exploder, _) => (1, Patrol, 128, Fuse(24)),

            (Kind::EvilCrystal, Some(Blue)) => (1, Patrol, 96, Casts(CAST_TICKS, AXES)),
            (Kind::EvilCrystal, Some(Green)) => (1, Patrol, 96, Casts(CAST_TICKS, DIAGONALS)),
            (Kind::EvilCrystal, Some(Pink)) => (1, Patrol, 96, Casts(CAST_TICKS, STAR)),
            (Kind::EvilCrystal, _) => (1, Patrol, 96, Casts(CAST_TICKS, AIMED)),
            (Kind::TechnoMage, _) => (1, Hover, 128, Casts(180, &[Fire(Kind::TechnoMissile, ONE)])),
            (Kind::DreadFlower, _) => (1, Rooted, 0, Casts(120, AIMED)),

            (Kind::KingReaper, _) => {
                (8, Follow, 128, Casts(CAST_TICKS, &[Beam, Fire(Kind::KingReaperBomb, ONE), Crystal]))
            }
            (Kind::AmaranthBoss, _) => (10, Bounce, 192, Casts(CAST_TICKS, FAN)),
            (Kind::DreadEye, _) => (10, Rooted, 0, Casts(CAST_TICKS, &[Tentacle, Flower])),
            (Kind::CyclopsEye, _) => (10, Rooted, 0, Casts(CAST_TICKS, &[Fist, Fire(Kind::CyclopsShot, ONE)])),
            (Kind::CataclysmEye, _) => {
                (14, Rooted, 0, Casts(CAST_TICKS, &[BULLETS, Fire(Kind::CataclysmMissile, ONE), Blade, Block]))
            }
            _ => (0, Rooted, 0, Attack::None),
        };
        Species { hits, gait, speed, attack }
    }
}
