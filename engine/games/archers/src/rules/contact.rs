//! Stomps, and everything else that hurts by touch.

use super::archer::RISE;
use super::harm::{Blow, Harm};
use super::motion::{RIGHT, UP};
use super::{Fate, Tick};
use crate::geometry::short_way;
use crate::{Archer, ArcherState, Body, Cause, Entity, Event, Family, HEIGHT, Id, Kind, Rect, State};

/// How far below the target's top the feet may have been, in px.
const STOMP_DEPTH: i32 = 4;
const BOUNCE_SPEED: i32 = 704;
/// The ticks for which a prop that has just come loose neither hurts nor breaks.
const LOOSENING: u16 = 6;

/// A body, and its box at the start of the tick.
#[derive(Clone, Copy)]
struct Path {
    body: Body,
    before: Rect,
}

impl Path {
    fn of(entity: &Entity) -> Self {
        Self { body: entity.body, before: entity.body.rect_before() }
    }

    /// For two that overlap.
    fn lands_on(&self, other: &Self) -> bool {
        short_way(self.before.bottom - other.before.top(), HEIGHT) >= -STOMP_DEPTH
            && self.body.speed.y < other.body.speed.y
    }
}

impl Entity {
    /// Whether an arrow or an explosion has any effect on it, or it on the arrow. Blocks are met as solids.
    pub(super) fn is_a_target(&self) -> bool {
        match self.kind {
            Kind::SpikeBall | Kind::EnemyAttack | Kind::Dummy | Kind::TechnoMissile | Kind::CataclysmMissile => true,
            Kind::Icicle | Kind::Orb => self.state == State::Idle || self.timer >= LOOSENING,
            Kind::Lantern | Kind::KingReaperCrystal | Kind::CataclysmShieldOrb => self.state == State::Idle,
            _ => self.is_enemy() && !self.is_dead(),
        }
    }

    fn cause(&self) -> Cause {
        match self.kind {
            Kind::Brambles => Cause::Brambles,
            Kind::Lava => Cause::Lava,
            Kind::Miasma | Kind::FloorMiasma => Cause::Miasma,
            Kind::SpikeBall => Cause::SpikeBall,
            Kind::ShockCircle => Cause::Shock,
            Kind::Icicle | Kind::Orb => Cause::FallingObject,
            _ => Cause::Enemy,
        }
    }
}

impl Tick<'_> {
    pub(super) fn resolve_contacts(&mut self) {
        for first in 0..self.view.archers.len() {
            for second in first + 1..self.view.archers.len() {
                self.collide(first, second);
            }
        }
        self.each(
            |entity: &Entity| {
                entity.can_hurt() || entity.can_bounce_on() || entity.kind == Kind::Dummy || entity.burns()
            },
            |tick, entity| {
                if entity.kind == Kind::Explosion {
                    tick.blast(entity);
                    return Fate::Stays;
                }
                let gone = (0..tick.view.archers.len()).any(|index| tick.touch(index, entity) == Fate::Gone);
                if gone { Fate::Gone } else { Fate::Stays }
            },
        );
    }

    fn path(&self, index: usize) -> Path {
        Path { body: self.view.archers[index].body, before: self.before[index] }
    }

    fn collide(&mut self, first: usize, second: usize) {
        let [a, b] = [first, second].map(|index| &self.view.archers[index]);
        if !(a.body.rect().overlaps(b.body.rect()) && a.can_hurt() && b.can_hurt()) {
            return;
        }
        let mut orders = [(first, second), (second, first)].into_iter();
        if let Some((top, bottom)) = orders.find(|&(top, bottom)| self.path(top).lands_on(&self.path(bottom))) {
            let (stomper, target) = (self.view.archers[top].player, self.view.archers[bottom]);
            if !self.are_allies(stomper, target.player) {
                self.strike(bottom, Blow::new(Cause::JumpedOn, stomper));
            }
            return self.bounce(top, target.id, target.body.rect());
        }
        let apart = match a.body.center().to(b.body.center()).x.signum() {
            0 if a.player > b.player => -1,
            0 => 1,
            sign => sign,
        };
        for (index, sign) in [(first, -apart), (second, apart)] {
            let Archer { mut body, state, .. } = self.view.archers[index];
            if state != ArcherState::LedgeGrab {
                self.nudge(&mut body, RIGHT * sign, 1);
                self.view.archers[index].body = body;
            }
        }
    }

    fn bounce(&mut self, index: usize, target: Id, below: Rect) {
        let mut archer = self.view.archers[index];
        let depth = short_way(below.top() - archer.body.rect().bottom, HEIGHT);
        self.nudge(&mut archer.body, UP, depth);
        archer.let_go();
        (archer.body.speed.y, archer.timers.rise, archer.on_ground) = (BOUNCE_SPEED, RISE + 1, false);
        self.view.archers[index] = archer;
        self.emit(Event::Stomped { player: archer.player, at: archer.body.center(), target });
    }

    fn touch(&mut self, index: usize, entity: &mut Entity) -> Fate {
        let archer = &self.view.archers[index];
        if !entity.covers(&archer.body) {
            return Fate::Stays;
        }
        let (player, path) = (archer.player, self.path(index));
        let stomps = player.is_some() && archer.can_hurt() && path.lands_on(&Path::of(entity));
        if stomps && (entity.can_bounce_on() || entity.kind == Kind::Dummy) {
            self.bounce(index, entity.id, entity.body.rect());
            return self.hit(entity, player, 0);
        }
        let family = entity.kind.family();
        let hurts = match family {
            Family::Prop => entity.can_hurt() && entity.timer >= LOOSENING && Path::of(entity).lands_on(&path),
            _ => entity.can_hurt() || (stomps && entity.burns()),
        };
        if !hurts || self.strike(index, Blow::new(entity.cause(), entity.player)) == Harm::Missed {
            return Fate::Stays;
        }
        match family {
            Family::Prop => self.shatter(entity),
            Family::Shot if entity.kind != Kind::CataclysmBlade => self.end_shot(entity),
            _ => Fate::Stays,
        }
    }
}
