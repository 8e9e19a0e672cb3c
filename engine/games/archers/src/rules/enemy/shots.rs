//! Enemies' projectiles.

use crate::geometry::{TURN, angle_of, at_angle};
use crate::rules::scenery::BLAST;
use crate::rules::{Fate, Tick};
use crate::{Entity, Family, Kind, State, Vec2};

/// Of a missile, in angles a tick.
const TURNING_RATE: i32 = 8;
const BOUNCES: i32 = 2;
/// Far enough for the face or two that a shot lands on, in px.
const BRAMBLE_REACH: i32 = 9;

/// The directions in which shots leave.
#[derive(Clone, Copy)]
pub(super) enum Volley {
    /// A fan around the direction of a player, with this angle between neighbours.
    Aimed { count: i32, gap: i32 },
    /// Evenly all round, from this angle.
    Ring { count: i32, first: i32 },
}

const fn speed_of(shot: Kind) -> i32 {
    match shot {
        Kind::KingReaperBomb | Kind::CataclysmBullet => 256,
        Kind::TechnoMissile | Kind::CataclysmMissile => 320,
        Kind::CyclopsShot | Kind::CataclysmBlade => 512,
        _ => 384,
    }
}

impl Tick<'_> {
    pub(super) fn fire_volley(&mut self, caster: &Entity, kind: Kind, volley: Volley, target: Vec2) {
        let (count, first, gap) = match volley {
            Volley::Aimed { count, gap } => (count, angle_of(target) - gap * (count - 1) / 2, gap * count),
            Volley::Ring { count, first } => (count, first, TURN),
        };
        for angle in (0..count).map(|index| first + index * gap / count) {
            let shot = self.spawn(kind, caster.body.center());
            shot.body.speed = at_angle(angle, speed_of(kind));
            shot.count = if kind == Kind::CyclopsShot { 0 } else { angle.rem_euclid(TURN) };
            shot.parent = (caster.kind.family() == Family::Boss).then_some(caster.id);
            shot.face(shot.body.speed.x);
        }
    }

    pub(in crate::rules) fn run_shot(&mut self, shot: &mut Entity) -> Fate {
        match shot.kind {
            Kind::CataclysmBlade => {
                shot.body.speed.x = if shot.state == State::Active { shot.facing * speed_of(shot.kind) } else { 0 };
                shot.body.shift(shot.body.speed);
                return Fate::Stays;
            }
            Kind::TechnoMissile | Kind::CataclysmMissile => {
                let target = self.to_nearest_player(&shot.body).unwrap_or_default();
                let side = shot.direction().left().dot(target).signum() as i32;
                shot.count = (shot.count + side * TURNING_RATE).rem_euclid(TURN);
                shot.body.speed = at_angle(shot.count, speed_of(shot.kind));
            }
            _ => {}
        }
        let speed = shot.body.speed;
        match self.glide(&mut shot.body) {
            Vec2::ZERO => {}
            bump if shot.kind == Kind::CyclopsShot && shot.count < BOUNCES => {
                shot.body.rebound(speed, bump);
                shot.count += 1;
            }
            _ => return self.end_shot(shot),
        }
        Fate::Stays
    }

    pub(in crate::rules) fn end_shot(&mut self, shot: &Entity) -> Fate {
        let at = shot.body.center();
        match shot.kind {
            Kind::KingReaperBomb => self.spawn(Kind::ShockCircle, at).parent = shot.parent,
            Kind::AmaranthShot => self.grow_brambles(at, BRAMBLE_REACH, None),
            Kind::CataclysmMissile => self.explode(at, BLAST, None),
            _ => {}
        }
        self.shatter(shot)
    }
}
