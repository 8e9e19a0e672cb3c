//! What casters cast, and the parts that a boss makes.

use super::species::Spell;
use crate::geometry::{TURN, angle_of, at_angle, short_way};
use crate::rules::motion::{DOWN, RIGHT, UP};
use crate::rules::{Fate, Tick};
use crate::{Archer, Body, Entity, Event, HEIGHT, Kind, State, UNIT, Vec2, WIDTH};

/// In px.
const ORBIT_RADIUS: i32 = 30;
const MAX_CRYSTALS: i32 = 3;
const MAX_FLOWERS: usize = 2;
const SHIELD_ORBS: i32 = 4;
const FISTS: usize = 2;
/// From the eye to each fist's first place, in px.
const FIST_SPREAD: i32 = 40;

impl Tick<'_> {
    /// `count` is the caster's clock, which goes round once for all its spells.
    pub(super) fn cast_in_turn(&mut self, caster: &mut Entity, interval: i32, spells: &[Spell], target: Option<Vec2>) {
        let spell = spells[(caster.count / interval) as usize % spells.len()];
        caster.count = (caster.count + 1) % (interval * spells.len() as i32);
        if let Some(target) = target.filter(|_| caster.count % interval == 0) {
            self.cast(caster, spell, target);
            self.emit(Event::Attacked { id: caster.id, kind: caster.kind, at: caster.body.center() });
        }
    }

    fn cast(&mut self, caster: &Entity, spell: Spell, target: Vec2) {
        let at = caster.body.center();
        let player = (at + target).wrapped();
        match spell {
            Spell::Fire(kind, volley) => self.fire_volley(caster, kind, volley, target),
            Spell::Beam => self.add_part(caster, Kind::KingReaperBeam, at).count = angle_of(player - at),
            Spell::Crystal => self.add_satellite(caster, Kind::KingReaperCrystal, MAX_CRYSTALS),
            Spell::Tentacle => {
                let mut feet = Body::at(player, Archer::DUCKING_SIZE);
                self.nudge(&mut feet, DOWN, HEIGHT);
                let floor = Vec2::new(player.x, feet.rect().bottom);
                self.add_part(caster, Kind::DreadTentacle, floor + UP * (Kind::DreadTentacle.size().y / 2));
            }
            Spell::Flower if self.parts(caster, Kind::DreadFlower).count() >= MAX_FLOWERS => {}
            Spell::Flower => self.add_at_free_point(caster, Kind::DreadFlower),
            Spell::Block => self.add_at_free_point(caster, Kind::CataclysmBlock),
            Spell::Fist => self.send_fist(caster),
            Spell::Blade => {
                // It comes from the edge that is further from the player.
                let facing = if player.x < WIDTH / 2 { -1 } else { 1 };
                let edge = Vec2::new(facing * Kind::CataclysmBlade.size().x / 2, player.y);
                self.add_part(caster, Kind::CataclysmBlade, edge).facing = facing;
            }
        }
    }

    /// Keeps up whatever protects a boss.
    pub(super) fn guard(&mut self, boss: &mut Entity) {
        let is_shielded = match boss.kind {
            Kind::DreadEye => self.parts(boss, Kind::DreadFlower).any(|flower| !flower.is_dead()),
            Kind::CyclopsEye => !self.parts(boss, Kind::CyclopsFist).any(|fist| fist.state == State::Resting),
            Kind::CataclysmEye if boss.timer == 1 => {
                return (0..SHIELD_ORBS).for_each(|_| self.add_satellite(boss, Kind::CataclysmShieldOrb, SHIELD_ORBS));
            }
            _ => return,
        };
        if is_shielded != boss.has_shield() {
            boss.enter(if is_shielded { State::Active } else { State::Idle });
        }
    }

    pub(in crate::rules) fn run_satellite(&mut self, satellite: &mut Entity) -> Fate {
        if let Some(boss) = satellite.parent.and_then(|boss| self.view.entity(boss)) {
            let period = if satellite.kind == Kind::KingReaperCrystal { 128 } else { 256 };
            satellite.orbit(boss.body.pos, ORBIT_RADIUS * UNIT, period);
        }
        Fate::Stays
    }

    fn parts(&self, boss: &Entity, kind: Kind) -> impl Iterator<Item = &Entity> {
        self.view.entities.iter().filter(move |part| part.kind == kind && part.parent == Some(boss.id))
    }

    fn add_part(&mut self, boss: &Entity, kind: Kind, at: Vec2) -> &mut Entity {
        self.emit(Event::Appeared { id: self.view.next_id, kind, at });
        let part = self.spawn(kind, at);
        part.parent = Some(boss.id);
        part
    }

    /// In the first free one of so many places, evenly spaced round the boss.
    fn add_satellite(&mut self, boss: &Entity, kind: Kind, places: i32) {
        let first = self.parts(boss, kind).next().map_or(0, |first| first.count);
        let is_taken =
            |angle: i32| self.parts(boss, kind).any(|other| short_way(other.count - angle, TURN).abs() < TURN / 8);
        let free = (0..places).map(|place| (first + place * TURN / places) % TURN).find(|&angle| !is_taken(angle));
        if let Some(angle) = free {
            self.add_part(boss, kind, boss.body.center() + at_angle(angle, ORBIT_RADIUS)).count = angle;
        }
    }

    /// A level with no points has one on each side of the boss.
    fn add_at_free_point(&mut self, boss: &Entity, kind: Kind) {
        let beside = [-2, 2].map(|side| (boss.body.center() + RIGHT * (side * ORBIT_RADIUS)).wrapped());
        let points = if self.level.boss_points.is_empty() { &beside[..] } else { &self.level.boss_points };
        if let Some(point) = self.random_free_spot(points, kind) {
            self.add_part(boss, kind, point);
        }
    }

    fn send_fist(&mut self, eye: &Entity) {
        let fists = self.parts(eye, Kind::CyclopsFist).count();
        let is_ready = |fist: &&mut Entity| fist.parent == Some(eye.id) && fist.state == State::Waiting;
        if let Some(fist) = self.view.entities.iter_mut().find(is_ready) {
            fist.enter(State::Moving);
        } else if fists < FISTS {
            let side = if fists == 0 { -1 } else { 1 };
            self.add_part(eye, Kind::CyclopsFist, eye.body.center() + RIGHT * (side * FIST_SPREAD));
        }
    }
}
