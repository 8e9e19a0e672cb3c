//! Monsters and bosses: one cycle of states, with a gait and an attack from a table.

mod archer;
mod boss;
mod gait;
mod shots;
mod species;

use self::species::{Attack, Gait, Lunge, Species};
use super::motion::RIGHT;
use super::{Fate, Tick, count_down};
use crate::{Archer, Entity, Event, Family, Kind, Route, State, Vec2};

/// A new enemy keeps still for this many ticks.
const STILLNESS: u16 = 2;
const LUNGE_TICKS: u16 = 30;
const LEAP_SPEED: i32 = 896;
/// How far above or below a player still counts as level, in px.
const LEVEL: i32 = 8;

impl Entity {
    /// Gives a new enemy what its species has. The route is for one that patrols.
    pub(super) fn come_to_life(&mut self, route: Route) {
        let Species { hits, gait, .. } = self.species();
        self.hits = hits;
        self.route = matches!(gait, Gait::Patrol | Gait::Haunt).then_some(route);
        if self.kind == Kind::CyclopsEye {
            self.state = State::Active;
        }
    }

    fn face(&mut self, direction: i32) {
        if direction != 0 {
            self.facing = direction.signum();
        }
    }
}

impl Tick<'_> {
    pub(super) fn move_enemies(&mut self) {
        self.each(Archer::is_enemy, Self::run_enemy_archer);
        self.run_entities(|kind| matches!(kind.family(), Family::Monster | Family::Boss), Self::run_enemy);
    }

    fn run_enemy(&mut self, enemy: &mut Entity) -> Fate {
        count_down(&mut enemy.immune);
        if enemy.is_dead() {
            return Fate::Stays;
        }
        if enemy.kind.family() == Family::Monster && self.terrain.imprisons(enemy.body.center()) {
            enemy.enter(State::Resting);
            return Fate::Stays;
        }
        let species = enemy.species();
        let target = self.to_nearest_player(&enemy.body);
        if let Attack::Casts(interval, spells) = species.attack {
            self.cast_in_turn(enemy, interval, spells, target);
        }
        match (enemy.state, species.attack) {
            (State::Idle, _) if enemy.timer <= STILLNESS => {}
            (State::Idle, attack) if target.is_some_and(|target| self.is_provoked(enemy, attack, target)) => {
                enemy.enter(State::Attack);
                if species.gait != Gait::Crawl {
                    enemy.face(target.unwrap_or_default().x);
                }
                self.emit(Event::Attacked { id: enemy.id, kind: enemy.kind, at: enemy.body.center() });
                self.keep_still(enemy, species.gait);
            }
            (State::Idle | State::Active, _) => self.roam(enemy, &species, target),
            (State::Attack, Attack::Close(_, lunge)) if enemy.timer >= Entity::WIND_UP => {
                self.lunge(enemy, species.gait, lunge, target);
            }
            _ => self.keep_still(enemy, species.gait),
        }
        self.guard(enemy);
        Fate::Stays
    }

    fn is_provoked(&self, enemy: &Entity, attack: Attack, target: Vec2) -> bool {
        match attack {
            Attack::Close(reach, _) | Attack::Fuse(reach) if !target.is_within(reach) => false,
            Attack::Close(_, Lunge::Leap(_)) => target.x * enemy.facing >= 0 && self.is_grounded(&enemy.body),
            Attack::Close(_, Lunge::Charge(_)) => target.y.abs() <= LEVEL && self.is_grounded(&enemy.body),
            Attack::Close(..) | Attack::Fuse(_) => true,
            Attack::None | Attack::Casts(..) => false,
        }
    }

    fn lunge(&mut self, enemy: &mut Entity, gait: Gait, lunge: Lunge, target: Option<Vec2>) {
        if gait.is_on_foot() {
            self.weigh(&mut enemy.body);
        }
        let ahead = RIGHT * enemy.facing;
        if enemy.timer == Entity::WIND_UP {
            match lunge {
                Lunge::Leap(speed) => enemy.body.speed = Vec2::new(enemy.facing * speed, LEAP_SPEED),
                Lunge::Charge(speed) => enemy.body.speed.x = enemy.facing * speed,
                Lunge::Dash(speed) => {
                    enemy.body.speed = target.unwrap_or(ahead).with_length(speed);
                    enemy.face(enemy.body.speed.x);
                }
                Lunge::Swing => {
                    let reach = (enemy.body.size.x + Kind::EnemyAttack.size().x) / 2;
                    let swing = self.spawn(Kind::EnemyAttack, enemy.body.center() + ahead * reach);
                    (swing.parent, swing.facing) = (Some(enemy.id), enemy.facing);
                }
            }
        }
        self.drift(enemy, gait);
        let is_over = match lunge {
            Lunge::Leap(_) => self.is_grounded(&enemy.body),
            _ => enemy.timer >= Entity::WIND_UP + LUNGE_TICKS,
        };
        if is_over {
            enemy.enter(State::Resting);
            enemy.body.speed = Vec2::ZERO;
        }
    }
}
