//! How enemies get about.

use super::species::{Gait, Species};
use crate::rules::Tick;
use crate::rules::archer::PAD_SPEED;
use crate::rules::motion::{DOWN, RIGHT, UP};
use crate::{Entity, Kind, Route, Vec2};

/// In px.
const HAUNTING_RANGE: i32 = 80;
const HOVER_DISTANCE: i32 = 80;
/// How near is near enough, in px. Without it, a follower would jitter.
const SLACK: i32 = 2;
/// The side on which a crawler's surface lies, by its `count`.
const SIDES: [Vec2; 4] = [DOWN, RIGHT, UP, Vec2::new(-1, 0)];

impl Gait {
    pub(super) fn is_on_foot(self) -> bool {
        matches!(self, Self::Walk | Self::Stalk)
    }
}

impl Tick<'_> {
    /// `target` is the offset to the nearest player.
    pub(super) fn roam(&self, enemy: &mut Entity, &Species { gait, speed, .. }: &Species, target: Option<Vec2>) {
        let target = target.filter(|target| !target.is_within(SLACK));
        match gait {
            Gait::Walk | Gait::Stalk | Gait::Cruise => {
                let grounded = gait.is_on_foot() && self.weigh(&mut enemy.body);
                if grounded && self.surface_under(&enemy.body) == Some(Kind::JumpPad) {
                    enemy.body.speed.y = PAD_SPEED;
                }
                let quarry = target.filter(|target| gait == Gait::Stalk && target.x.abs() > SLACK);
                enemy.face(quarry.map_or(0, |quarry| quarry.x));
                enemy.body.speed.x = enemy.facing * speed;
                let wall = self.glide(&mut enemy.body).x;
                enemy.face(if quarry.is_some() { 0 } else { -wall });
            }
            Gait::Crawl => self.crawl(enemy, speed),
            Gait::Follow => _ = self.fly_toward(enemy, gait, target.unwrap_or_default(), speed),
            Gait::Haunt | Gait::Patrol => match target.filter(|it| gait == Gait::Haunt && it.is_within(HAUNTING_RANGE))
            {
                Some(target) => _ = self.fly_toward(enemy, gait, target, speed),
                None => self.patrol(enemy, gait, speed),
            },
            Gait::Bounce => {
                let speed = Vec2::new(enemy.facing, if enemy.body.speed.y < 0 { -1 } else { 1 }) * speed;
                enemy.body.speed = speed;
                let bump = self.glide(&mut enemy.body);
                enemy.body.rebound(speed, bump);
                enemy.face(enemy.body.speed.x);
            }
            Gait::Hover => {
                let target = target.unwrap_or_default();
                let sign = i32::from(!target.is_within(HOVER_DISTANCE + SLACK))
                    - i32::from(target.is_within(HOVER_DISTANCE - SLACK));
                self.fly_toward(enemy, gait, target * sign, speed);
                enemy.face(target.x);
            }
            Gait::Rooted => {}
        }
    }

    /// Whatever cannot fly or cling still falls.
    pub(super) fn keep_still(&self, enemy: &mut Entity, gait: Gait) {
        if gait.is_on_foot() || (gait == Gait::Crawl && !self.cling(enemy)) {
            enemy.body.speed.x = 0;
            self.weigh(&mut enemy.body);
            self.glide(&mut enemy.body);
        } else {
            enemy.body.speed = Vec2::ZERO;
        }
    }

    /// Moves an enemy at its speed, and says whether it met a solid.
    pub(super) fn drift(&self, enemy: &mut Entity, gait: Gait) -> bool {
        if gait == Gait::Haunt {
            enemy.body.shift(enemy.body.speed);
            return false;
        }
        self.glide(&mut enemy.body) != Vec2::ZERO
    }

    fn fly_toward(&self, enemy: &mut Entity, gait: Gait, offset: Vec2, speed: i32) -> bool {
        enemy.body.speed = offset.with_length(speed);
        enemy.face(offset.x);
        self.drift(enemy, gait)
    }

    /// It heads for `to`, and swaps the two ends when it gets there or can get no further.
    fn patrol(&self, enemy: &mut Entity, gait: Gait, speed: i32) {
        let Some(Route { from, to }) = enemy.route else { return };
        let blocked = self.fly_toward(enemy, gait, enemy.body.center().to(to), speed);
        if blocked || enemy.body.center().to(to) == Vec2::ZERO {
            enemy.route = Some(Route { from: to, to: from });
        }
    }

    /// Says whether a crawler has a surface. Without one, it turns to land on its feet.
    fn cling(&self, crawler: &mut Entity) -> bool {
        let clings = self.terrain.blocks(crawler.body.rect(), crawler.surface());
        if !clings {
            crawler.count = 0;
        }
        clings
    }

    fn crawl(&self, crawler: &mut Entity, speed: i32) {
        if !self.cling(crawler) {
            return self.keep_still(crawler, Gait::Crawl);
        }
        let surface = crawler.surface();
        let forward = surface.left() * crawler.facing;
        crawler.body.speed = forward * speed;
        if self.glide(&mut crawler.body) != Vec2::ZERO {
            crawler.count = (crawler.count + crawler.facing).rem_euclid(4);
        } else if self.nudge(&mut crawler.body, surface, 1) {
            // It has gone past an edge, and round it.
            crawler.count = (crawler.count - crawler.facing).rem_euclid(4);
        }
    }
}

impl Entity {
    /// The direction from a worm to the floor, wall or ceiling that it crawls on.
    pub fn surface(&self) -> Vec2 {
        SIDES[self.count.rem_euclid(4) as usize]
    }
}
