//! Hits, and the deaths that follow them.

use super::motion::{RIGHT, UP, approach};
use super::timetable::DYING;
use super::{Fate, Tick};
use crate::{Archer, ArcherState, Body, Cause, Death, Entity, Event, Family, Id, Kind, Mode, State, UNIT, Vec2};

/// After a shield breaks, and after a revival.
pub(super) const IMMUNITY: u8 = 30;
/// It outlasts an explosion, which therefore hits once.
const MONSTER_IMMUNITY: u8 = 7;
const BOSS_IMMUNITY: u8 = 60;
const REMAINS_FRICTION: i32 = 32;
const HAT_TOSS: Vec2 = Vec2::new(128, 512);

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub(super) cause: Cause,
    pub(super) killer: Option<u8>,
}

impl Blow {
    pub(super) const fn new(cause: Cause, killer: Option<u8>) -> Self {
        Self { cause, killer }
    }

    const fn ignores_shields(&self) -> bool {
        matches!(self.cause, Cause::Squish | Cause::Lava | Cause::Miasma)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    Missed,
    Absorbed,
    Killed,
}

/// A death that waits for the end of the tick, so that archers can kill each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doom {
    archer: Id,
    blow: Blow,
}

impl Tick<'_> {
    /// `None` is any enemy. Everybody is their own ally.
    pub(super) fn are_allies(&self, first: Option<u8>, second: Option<u8>) -> bool {
        match (first, second) {
            (Some(a), Some(b)) => self.terms.mode == Mode::Quest || self.view.side_of(a) == self.view.side_of(b),
            _ => first == second,
        }
    }

    pub(super) fn is_doomed(&self, archer: &Archer) -> bool {
        archer.is_dead() || self.dooms.iter().any(|doom| doom.archer == archer.id)
    }

    /// Whether a blow would kill an archer, or break its shield.
    pub(super) fn is_exposed(&self, archer: &Archer, blow: &Blow) -> bool {
        let from_a_partner = self.terms.mode == Mode::Quest
            && blow.killer.zip(archer.player).is_some_and(|(killer, victim)| killer != victim);
        match blow.cause {
            _ if self.is_doomed(archer) => false,
            _ if blow.ignores_shields() => true,
            _ if archer.state == ArcherState::Frozen || archer.timers.immune > 0 || from_a_partner => false,
            Cause::Enemy | Cause::Shock => archer.state != ArcherState::Dodging && !archer.is_enemy(),
            _ => true,
        }
    }

    pub(super) fn strike(&mut self, index: usize, blow: Blow) -> Harm {
        let archer = self.view.archers[index];
        if !self.is_exposed(&archer, &blow) {
            Harm::Missed
        } else if archer.shield && !blow.ignores_shields() {
            (self.view.archers[index].shield, self.view.archers[index].timers.immune) = (false, IMMUNITY);
            self.emit(Event::ShieldBroke { player: archer.player, at: archer.body.center() });
            Harm::Absorbed
        } else {
            self.dooms.push(Doom { archer: archer.id, blow });
            Harm::Killed
        }
    }

    /// An arrow, a stomp or an explosion hits a target. `push` has the sign of the direction across.
    pub(super) fn hit(&mut self, entity: &mut Entity, player: Option<u8>, push: i32) -> Fate {
        match entity.kind {
            _ if entity.is_enemy() => self.wound(entity, player),
            Kind::Icicle | Kind::Orb | Kind::Lantern if entity.state == State::Idle => entity.loosen(player, push),
            Kind::CataclysmShieldOrb => {
                entity.enter(State::Hidden);
                _ = self.shatter(entity);
            }
            Kind::SpikeBall | Kind::EnemyAttack => {}
            _ if entity.kind.family() == Family::Shot => return self.end_shot(entity),
            _ => return self.shatter(entity),
        }
        Fate::Stays
    }

    fn wound(&mut self, enemy: &mut Entity, player: Option<u8>) {
        if enemy.immune > 0 || enemy.has_shield() || self.terrain.imprisons(enemy.body.center()) {
            return;
        }
        enemy.hits = enemy.hits.saturating_sub(1);
        if enemy.hits == 0 {
            return self.slay(enemy, player);
        }
        enemy.immune = if enemy.kind.family() == Family::Boss { BOSS_IMMUNITY } else { MONSTER_IMMUNITY };
        if enemy.kind == Kind::KingReaper {
            enemy.enter(State::Active);
        }
        self.emit(Event::Wounded { id: enemy.id, kind: enemy.kind, at: enemy.body.center() });
    }

    pub(super) fn slay(&mut self, enemy: &mut Entity, killer: Option<u8>) {
        enemy.enter(State::Dead);
        (enemy.hits, enemy.player, enemy.body.speed) = (0, killer, Vec2::ZERO);
        self.credit_kill(killer);
        self.emit(Event::Slain { id: enemy.id, kind: enemy.kind, at: enemy.body.center(), killer });
    }

    pub(super) fn shatter(&mut self, entity: &Entity) -> Fate {
        self.emit(Event::Broke { id: entity.id, kind: entity.kind, at: entity.body.center(), size: entity.body.size });
        Fate::Gone
    }

    pub(super) fn bury_the_dead(&mut self) {
        self.view.archers.retain(|archer| !archer.is_dead() || archer.timers.state > 0);
        if !self.dooms.is_empty() {
            self.each(
                |_: &Archer| true,
                |tick, archer| match tick.dooms.iter().find(|doom| doom.archer == archer.id) {
                    Some(&Doom { blow, .. }) => tick.kill(archer, blow),
                    None => Fate::Stays,
                },
            );
            self.dooms.clear();
        }
        self.each(
            |part: &Entity| part.parent.is_some() && part.kind != Kind::Chest,
            |tick, part| match part.parent.and_then(|parent| tick.view.entity(parent)) {
                Some(parent) if !parent.is_dead() => Fate::Stays,
                _ => tick.shatter(part),
            },
        );
    }

    fn kill(&mut self, archer: &mut Archer, Blow { cause, killer }: Blow) -> Fate {
        let at = archer.body.center();
        if !self.are_allies(killer, archer.player) {
            self.credit_kill(killer);
        }
        // An enemy archer leaves no corpse, so the arrow finds its host gone, and falls.
        if let Some((corpse, pos)) = archer.player.map(|player| self.leave_remains(archer, player))
            && let Some(arrow) = self.view.arrows.iter_mut().find(|arrow| arrow.host == Some(archer.id))
        {
            arrow.host = Some(corpse);
            arrow.body.move_to(pos);
        }
        for arrow_type in std::mem::take(&mut archer.quiver).iter() {
            self.scatter(archer, arrow_type);
        }
        let Some(player) = archer.player else {
            (archer.state, archer.timers.state, archer.aiming) = (ArcherState::Dying, DYING as u8, false);
            self.emit(Event::Slain { id: archer.id, kind: Kind::EnemyArcher, at, killer });
            return Fate::Stays;
        };
        let death = Death { player, killer, cause, at };
        self.view.deaths.push(death);
        self.emit(Event::Died(death));
        Fate::Gone
    }

    /// Returns the corpse's id and position.
    fn leave_remains(&mut self, archer: &Archer, player: u8) -> (Id, Vec2) {
        let at = archer.body.center();
        // A corpse is wider than an archer, who may have stood against a wall.
        let fits = |center: &Vec2| !self.terrain.is_solid(Body::at(*center, Kind::PlayerCorpse.size()).rect());
        let center = [at, at - RIGHT, at + RIGHT].into_iter().find(fits).unwrap_or(at);
        let corpse = self.spawn(Kind::PlayerCorpse, center);
        (corpse.player, corpse.facing, corpse.body.speed) = (Some(player), archer.facing, archer.body.speed);
        let id = corpse.id;
        let hat = self.spawn(if archer.crown { Kind::Crown } else { Kind::Hat }, at + UP);
        (hat.player, hat.facing) = (Some(player), archer.facing);
        hat.body.speed = Vec2::new(-archer.facing * HAT_TOSS.x, HAT_TOSS.y);
        (id, center * UNIT)
    }

    pub(super) fn run_remains(&mut self, remains: &mut Entity) -> Fate {
        if self.weigh(&mut remains.body) {
            approach(&mut remains.body.speed.x, 0, REMAINS_FRICTION);
        }
        self.glide(&mut remains.body);
        Fate::Stays
    }
}
