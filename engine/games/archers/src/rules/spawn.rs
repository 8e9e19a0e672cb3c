//! Brings things into the world.

use super::motion::{DOWN, RIGHT};
use super::{Fate, Tick};
use crate::geometry::angle_of;
use crate::{
    Action, Archer, ArcherState, ArrowType, Body, ChestType, Entity, Event, Family, Id, Kind, Mode, Placement, Route,
    State, Team, Timers, UNIT, Variant, Vec2, WIDTH,
};

const STARTING_ARROWS: [ArrowType; 3] = [ArrowType::Normal; 3];
/// In px, for a patrol or a track with no `to`.
const DEFAULT_ROUTE: i32 = 50;
/// In px, for a spike ball with no `to`.
const DEFAULT_CHAIN: i32 = 30;
const CRACKED_WALL_HITS: u8 = 5;
const LARGE_CHEST: Vec2 = Vec2::new(20, 14);

impl Placement {
    /// `center` is in px.
    pub(super) fn at(kind: Kind, center: Vec2) -> Self {
        Self::new(kind, center * UNIT)
    }

    fn first_state(&self) -> State {
        match (self.kind, self.kind.family()) {
            (Kind::Chest, _) => State::Appearing,
            (Kind::FloorMiasma, _) => State::Hidden,
            (Kind::SwitchBlock | Kind::GhostPlatform, _) if self.off => State::Opened,
            (Kind::Brambles | Kind::KingReaperBeam | Kind::DreadTentacle, _) => State::Warning,
            (Kind::CataclysmBlade | Kind::CataclysmBlock, _) => State::Warning,
            (Kind::LoopPlatform | Kind::Tornado | Kind::CyclopsFist, _) => State::Moving,
            (Kind::CrackedPlatform, _) | (_, Family::Mover) => State::Waiting,
            (_, Family::Hazard | Family::Shot) => State::Active,
            _ => State::Idle,
        }
    }
}

impl Tick<'_> {
    pub(super) fn new_id(&mut self) -> Id {
        self.view.next_id += 1;
        self.view.next_id - 1
    }

    pub(super) fn spawn(&mut self, kind: Kind, center: Vec2) -> &mut Entity {
        self.place(&Placement::at(kind, center))
    }

    pub(super) fn place(&mut self, placement: &Placement) -> &mut Entity {
        let Placement { kind, pos, variant, facing, size, to, off } = *placement;
        let mut entity = Entity {
            id: self.new_id(),
            kind,
            variant,
            body: Body { pos, ..Body::at(Vec2::ZERO, size) },
            state: placement.first_state(),
            timer: 0,
            facing,
            hits: 0,
            immune: 0,
            count: 0,
            player: None,
            parent: None,
            route: None,
        };
        let from = entity.body.center();
        let route = Route { from, to: to.unwrap_or(from + RIGHT * (facing * DEFAULT_ROUTE)) };
        match kind {
            Kind::Chest if entity.chest_type() == Some(ChestType::Large) => entity.body.size = LARGE_CHEST,
            Kind::CrackedWall => entity.hits = CRACKED_WALL_HITS,
            Kind::SwitchBlock => entity.facing = if off { -1 } else { 1 },
            Kind::ShiftBlock | Kind::MovingPlatform | Kind::CyclopsPlatform | Kind::Tornado => {
                (entity.route, entity.facing) = (Some(route), 1);
            }
            Kind::SpikeBall => {
                let to = to.unwrap_or(from + DOWN * DEFAULT_CHAIN);
                (entity.route, entity.count) = (Some(Route { from, to }), angle_of(to - from));
                entity.facing = self.random_sign();
                entity.body = Body::at(to, size);
            }
            _ if entity.is_enemy() => entity.come_to_life(route),
            _ => {}
        }
        self.view.entities.push_mut(entity)
    }

    /// `pos` is in u.
    pub(super) fn spawn_archer(&mut self, player: Option<u8>, pos: Vec2) -> &mut Archer {
        let seat = player.and_then(|player| self.view.players.get(usize::from(player)));
        let team = seat.map_or(Team::Neutral, |seat| seat.team);
        let facing = if self.terms.mode == Mode::Sandbox || pos.x <= WIDTH * UNIT / 2 { 1 } else { -1 };
        let mut archer = Archer {
            id: self.new_id(),
            player,
            team,
            body: Body { pos, ..Body::at(Vec2::ZERO, Archer::SIZE) },
            state: ArcherState::Normal,
            facing,
            aim: RIGHT * facing,
            aiming: false,
            quiver: STARTING_ARROWS.into_iter().collect(),
            held: Action::NONE,
            on_ground: false,
            on_wall: false,
            shield: false,
            wings: false,
            boots: false,
            crown: player.is_some_and(|player| self.is_sole_leader(player)),
            timers: Timers::default(),
        };
        self.settle(&mut archer);
        self.view.archers.push_mut(archer)
    }

    /// Brings in an enemy during play.
    pub(super) fn summon(&mut self, placement: &Placement) {
        let (id, kind, at) = (self.view.next_id, placement.kind, placement.pos / UNIT);
        self.put(placement);
        self.settle_from(id);
        self.emit(Event::Appeared { id, kind, at });
    }

    /// Puts in what the level or the sandbox lists. Returns how many players that was.
    pub(super) fn furnish(&mut self) -> usize {
        let mut players = 0;
        for placement in &self.level.placements {
            if placement.kind != Kind::Archer {
                self.put(placement);
            } else {
                self.spawn_archer(Some(players as u8), placement.pos);
                players += 1;
            }
        }
        players
    }

    fn put(&mut self, placement: &Placement) {
        match placement.kind {
            Kind::Chain => {}
            Kind::EnemyArcher => self.spawn_archer(None, placement.pos).facing = placement.facing,
            _ => _ = self.place(placement),
        }
    }

    /// Lifts the archers and monsters from this id on out of any solid.
    pub(super) fn settle_from(&mut self, first: Id) {
        self.survey();
        self.each(
            |archer: &Archer| archer.id >= first,
            |tick, archer| {
                tick.settle(archer);
                Fate::Stays
            },
        );
        self.each(
            |entity: &Entity| entity.id >= first && entity.kind.family() == Family::Monster,
            |tick, monster| {
                tick.raise(&mut monster.body);
                monster.body.moved = Vec2::ZERO;
                Fate::Stays
            },
        );
    }

    fn settle(&self, archer: &mut Archer) {
        self.raise(&mut archer.body);
        archer.body.moved = Vec2::ZERO;
        self.feel_around(archer);
    }

    pub(super) fn spawn_chest(&mut self, spot: Vec2, variant: Variant) -> &mut Entity {
        // A large one stands on the same floor.
        let lift = if matches!(variant, Variant::Chest(ChestType::Large, _)) { 2 } else { 0 };
        self.emit(Event::Appeared { id: self.view.next_id, kind: Kind::Chest, at: spot });
        self.place(&Placement { variant, ..Placement::at(Kind::Chest, spot - DOWN * lift) })
    }
}
