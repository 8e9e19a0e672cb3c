//! Rounds, and how each mode is won.

mod quest;
mod versus;

use super::{Fate, Tick};
use crate::{
    Action, Archer, ArcherState, Entity, Event, Family, Kind, MAX_SEATS, Mode, Orbs, Phase, Placement, RoundEnd, Terms,
    UNIT, Vec2, View, WIDTH,
};

const INTRO_TICKS: u8 = 60;
/// How long a portal is open before anything comes out.
const PORTAL_TICKS: u16 = 60;
const MIASMA_TICKS_PER_PIXEL: i32 = 8;
const POINTS_PER_KILL: u32 = 10;

/// What a seat is ranked by.
pub(crate) fn merits(view: &View, terms: &Terms, seat: u8) -> (u32, u32) {
    let side = (0..).zip(&view.players).filter(|&(other, _)| view.side_of(other) == view.side_of(seat));
    let kills = side.map(|(_, player)| player.kills).sum();
    (view.players[usize::from(seat)].score, if terms.mode == Mode::Versus { kills } else { 0 })
}

impl Tick<'_> {
    pub(crate) fn start_match(mut self, skip_waves: u32) {
        self.start_round();
        if self.terms.mode == Mode::Quest {
            self.start_quest(skip_waves);
        }
    }

    pub(super) fn start_round(&mut self) {
        let view = &mut *self.view;
        view.archers.clear();
        view.arrows.clear();
        view.entities.clear();
        (view.round, view.clock, view.orbs) = (view.round + 1, 0, Orbs::default());
        let (first, seats) = (view.next_id, view.players.len());
        self.survey();
        if self.terms.mode == Mode::Sandbox {
            (self.furnish()..seats).for_each(|seat| _ = self.spawn_player(seat as u8));
        } else {
            (0..seats).for_each(|seat| self.spawn_player(seat as u8).state = ArcherState::Frozen);
            self.furnish();
            self.view.phase = Phase::Intro(INTRO_TICKS);
        }
        self.settle_from(first);
    }

    /// Spawn points come in mirrored pairs. Sides take them in turn, and swap them from round to round.
    fn spawn_player(&mut self, seat: u8) -> &mut Archer {
        let view = &*self.view;
        let order = |seat: u8| {
            let side = view.side_of(seat);
            ((0..seat).filter(|&earlier| view.side_of(earlier) == side).count(), side)
        };
        let place = (0..view.players.len() as u8).filter(|&other| order(other) < order(seat)).count();
        let spawns = &self.level.spawns;
        let spawn = spawns[(place ^ ((view.round as usize + MAX_SEATS - 1) % MAX_SEATS)) % spawns.len()];
        self.spawn_archer(Some(seat), spawn.wrapped() * UNIT)
    }

    pub(super) fn wait_for_start(&mut self, left: u8, actions: &[Action]) {
        for archer in &mut self.view.archers {
            archer.held = archer.buttons(actions);
            if left <= 1 {
                archer.state = ArcherState::Normal;
            }
        }
        if left > 1 {
            self.view.phase = Phase::Intro(left - 1);
        } else {
            self.view.phase = Phase::Playing;
            self.emit(Event::RoundBegan { round: self.view.round });
        }
    }

    pub(super) fn run_the_round(&mut self) {
        self.view.clock = self.view.clock.saturating_add(1);
        self.each(
            |entity: &Entity| entity.kind == Kind::Miasma || entity.kind.family() == Family::Portal,
            Self::run_timed,
        );
        match self.terms.mode {
            Mode::Versus => self.run_versus(),
            Mode::Quest => self.run_quest(),
            Mode::Sandbox => {}
        }
    }

    /// These go by the round's clock, which the time orb does not slow.
    fn run_timed(&mut self, entity: &mut Entity) -> Fate {
        entity.timer = entity.timer.saturating_add(1);
        match entity.kind {
            Kind::Miasma => entity.count = (i32::from(entity.timer) / MIASMA_TICKS_PER_PIXEL).min(WIDTH / 2),
            Kind::PurpleArcherPortal if entity.timer >= PORTAL_TICKS => {
                self.summon(&Placement { facing: entity.facing, ..Placement::new(Kind::EnemyArcher, entity.body.pos) });
                if let Some(archer) = self.view.archers.last_mut() {
                    archer.shield = true;
                }
                return Fate::Gone;
            }
            _ => {}
        }
        Fate::Stays
    }

    fn end_round(&mut self, end: RoundEnd) {
        self.view.phase = Phase::Ended(end);
        self.emit(Event::RoundEnded(end));
    }

    pub(super) fn credit_kill(&mut self, killer: Option<u8>) {
        let Some(player) = killer.and_then(|killer| self.view.players.get_mut(usize::from(killer))) else { return };
        player.kills += 1;
        match self.terms.mode {
            Mode::Versus => {}
            Mode::Quest => self.reward_party(POINTS_PER_KILL),
            Mode::Sandbox => player.score += 1,
        }
    }

    /// One of the spots on which there is nothing of this kind yet.
    pub(super) fn random_free_spot(&mut self, spots: &[Vec2], kind: Kind) -> Option<Vec2> {
        let taken = self.view.entities.iter().filter(|entity| entity.kind == kind);
        let is_free = |spot: &Vec2| {
            let mirrored = Vec2::new(WIDTH - spot.x, spot.y);
            let is_twin = kind == Kind::Chest && self.terms.mode == Mode::Versus;
            let is_on = |entity: &Entity, spot| entity.body.rect().offset_from(spot) == Vec2::ZERO;
            !taken.clone().any(|entity| is_on(entity, *spot) || (is_twin && is_on(entity, mirrored)))
        };
        let mut free = spots.iter().copied().filter(is_free);
        let count = free.clone().count() as u32;
        free.nth(self.rng.below(count) as usize)
    }
}
