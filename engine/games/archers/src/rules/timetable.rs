//! The states that end by themselves, and what follows them.

use super::{Fate, Tick};
use crate::{ChestType, Entity, Family, ItemType, Kind, State, Variant};

/// How long a killed enemy stays, in ticks.
pub(super) const DYING: u16 = 12;

/// How long an entity's state lasts, and its next one. With no next one, the entity is gone.
fn timetable(entity: &Entity) -> Option<(u16, Option<State>)> {
    use State::*;
    let then = |ticks, state| Some((ticks, Some(state)));
    let last = |ticks| Some((ticks, None));
    match (entity.kind, entity.state) {
        (Kind::Hat | Kind::Crown, _) => last(300),
        (Kind::Item, _) if entity.variant == Variant::Item(ItemType::Bomb) => last(60),
        (Kind::Chest, Appearing) => then(30, Closed),
        (Kind::Chest, Closed) if entity.chest_type() == Some(ChestType::AutoOpen) => then(60, Opening),
        (Kind::Chest, Opening) => then(10, Opened),
        (Kind::Chest, Opened) if entity.chest_type() == Some(ChestType::Bottomless) => then(170, Opening),
        (Kind::Chest, Opened) => last(60),

        (Kind::Explosion, _) => last(6),
        (Kind::Brambles, Hidden) => then(entity.count as u16, Warning),
        (Kind::Brambles, Warning) => then(15, Active),
        (Kind::Brambles, Active) => last(480),
        (Kind::Lava, _) => last(720),
        (Kind::FloorMiasma, Hidden) => then(240, Warning),
        (Kind::FloorMiasma, Warning) => then(60, Active),
        (Kind::FloorMiasma, Active) => then(120, Hidden),
        (Kind::EnemyAttack, _) => last(8),
        (Kind::ShockCircle, _) => last(41),
        (Kind::KingReaperBeam | Kind::DreadTentacle | Kind::CataclysmBlade, Warning) => then(45, Active),
        (Kind::KingReaperBeam, Active) => last(30),
        (Kind::DreadTentacle, Active) => last(60),
        (Kind::CataclysmBlade, Active) => last(150),

        (Kind::Prism, _) => last(180),
        (Kind::ProximityBlock, Opened) => then(30, Idle),
        (Kind::CrackedPlatform, Shaking) => then(30, Shifting),
        (Kind::CrackedPlatform, Shifting) => then(10, Dead),
        (Kind::CrackedPlatform, Dead) => then(180, Respawning),
        (Kind::CrackedPlatform, Respawning) => then(20, Waiting),
        (Kind::MoonGlassBlock, Opened) => then(300, Idle),
        (Kind::GhostPlatform, Idle) => then(180, Opened),
        (Kind::GhostPlatform, Opened) => then(90, Idle),
        (Kind::CrumbleBlock, Shaking) => last(40),
        (Kind::CrumbleWall, Shaking) => last(10),
        (Kind::CataclysmBlock, Warning) => then(45, Idle),
        (Kind::CataclysmBlock, Idle) => last(300),

        (Kind::ShiftBlock, Shaking) | (Kind::MovingPlatform | Kind::CyclopsPlatform, Waiting) => then(30, Moving),
        (Kind::SensorBlock | Kind::CyclopsFist, Shaking) => then(20, Falling),
        (Kind::CyclopsFist, Moving) => then(120, Shaking),
        (Kind::CyclopsFist, Resting) => then(90, Returning),

        (Kind::BatBomb | Kind::BatSuperBomb | Kind::Exploder, Dead) | (Kind::Exploder, Attack) => last(30),
        (Kind::KingReaper, Active) => then(180, Idle),
        (Kind::CataclysmShieldOrb, Hidden) => then(300, Idle),
        (kind, state) => match (kind.family(), state) {
            (Family::Monster, Resting) => then(60, Idle),
            (Family::Monster | Family::Boss, Dead) => last(DYING),
            (Family::Shot, _) => last(240),
            _ => None,
        },
    }
}

impl Entity {
    pub(super) fn enter(&mut self, state: State) {
        (self.state, self.timer) = (state, 0);
    }
}

impl Tick<'_> {
    pub(super) fn age(&mut self, entity: &mut Entity) -> Fate {
        entity.timer = entity.timer.saturating_add(1);
        match timetable(entity).filter(|&(ticks, _)| entity.timer >= ticks) {
            Some((_, Some(next))) => self.switch(entity, next),
            Some((_, None)) => return self.expire(entity),
            None => {}
        }
        Fate::Stays
    }

    /// Enters a state, unless that would turn a block solid around somebody.
    pub(super) fn switch(&self, entity: &mut Entity, state: State) {
        let hardens = !entity.is_collidable() && Entity { state, ..*entity }.is_collidable();
        let archers = self.view.archers.iter().map(|archer| &archer.body);
        let monsters = self.view.entities.iter().filter(|other| other.is_enemy()).map(|enemy| &enemy.body);
        if !(hardens && archers.chain(monsters).any(|body| body.rect().overlaps(entity.body.rect()))) {
            entity.enter(state);
        }
    }

    /// What an entity does as its time runs out.
    fn expire(&mut self, entity: &Entity) -> Fate {
        if let Some(radius) = entity.blast() {
            self.explode(entity.body.center(), radius, entity.player);
        }
        match (entity.kind, entity.kind.family()) {
            (Kind::CrumbleWall, _) => self.crumble(entity),
            (_, Family::Block) => self.shatter(entity),
            (_, Family::Shot) => self.end_shot(entity),
            _ => Fate::Gone,
        }
    }
}
