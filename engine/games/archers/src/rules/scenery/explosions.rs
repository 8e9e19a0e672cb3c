use crate::rules::harm::Blow;
use crate::rules::{Fate, Tick};
use crate::{Body, Cause, Entity, Event, ItemType, Kind, State, Variant, Vec2};

/// Radii, in px.
pub(in crate::rules) const BLAST: i32 = 22;
pub(in crate::rules) const SUPER_BLAST: i32 = 44;

impl Entity {
    /// The radius of the explosion that it makes when its time runs out.
    pub(in crate::rules) fn blast(&self) -> Option<i32> {
        match (self.kind, self.variant) {
            (Kind::BatBomb | Kind::Exploder, _) | (_, Variant::Item(ItemType::Bomb)) => Some(BLAST),
            (Kind::BatSuperBomb, _) => Some(SUPER_BLAST),
            _ => None,
        }
    }
}

impl Tick<'_> {
    pub(in crate::rules) fn explode(&mut self, at: Vec2, radius: i32, player: Option<u8>) {
        let explosion = self.spawn(Kind::Explosion, at);
        (explosion.body.size, explosion.player) = (Vec2::new(2, 2) * radius, player);
        self.emit(Event::Exploded { at, radius });
    }

    /// One tick of an explosion.
    pub(in crate::rules) fn blast(&mut self, explosion: &Entity) {
        for index in 0..self.view.archers.len() {
            if self.reaches(explosion, &self.view.archers[index].body) {
                self.strike(index, Blow::new(Cause::Explosion, explosion.player));
            }
        }
        for index in 0..self.view.arrows.len() {
            let arrow = &self.view.arrows[index];
            if arrow.arrow_type.fletching().blast.is_some() && self.reaches(explosion, &arrow.body) {
                self.view.arrows[index].fuse = 1;
            }
        }
        self.each(
            |entity: &Entity| entity.kind != Kind::Explosion && explosion.covers(&entity.body),
            |tick, entity| {
                if tick.reaches(explosion, &entity.body) { tick.scorch(entity, explosion) } else { Fate::Stays }
            },
        );
    }

    fn reaches(&self, explosion: &Entity, body: &Body) -> bool {
        let center = explosion.body.center();
        let in_sight = |offset| self.terrain.is_in_sight(center, offset);
        explosion.covers(body) && (in_sight(body.rect().offset_from(center)) || in_sight(center.to(body.center())))
    }

    fn scorch(&mut self, entity: &mut Entity, explosion: &Entity) -> Fate {
        match (entity.kind, entity.state) {
            _ if entity.is_a_target() => {
                let push = explosion.body.center().to(entity.body.center()).x;
                return self.hit(entity, explosion.player, push);
            }
            (Kind::Brambles | Kind::CrackedWall, _) => return self.shatter(entity),
            (Kind::GraniteBlock, _) if explosion.body.size.x >= 2 * SUPER_BLAST => return self.shatter(entity),
            (Kind::Chest, State::Closed) => entity.enter(State::Opening),
            (Kind::MoonGlassBlock, State::Idle) => entity.enter(State::Opened),
            (Kind::CrumbleWall, State::Idle) => entity.enter(State::Shaking),
            // A bomb that was ticking already goes off now. One that this explosion has lit takes its time.
            _ if entity.blast().is_some() && entity.timer > explosion.timer => entity.timer = u16::MAX,
            _ => {}
        }
        Fate::Stays
    }
}
