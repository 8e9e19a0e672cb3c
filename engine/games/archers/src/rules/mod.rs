//! One tick of the rules.

mod archer;
mod arrow;
mod contact;
mod enemy;
mod harm;
mod loot;
mod modes;
mod motion;
mod scenery;
mod spawn;
mod terrain;
mod timetable;

use fuelpit_core::{Events, Rng};

use self::harm::Doom;
pub(crate) use self::modes::merits;
use self::terrain::{Block, Terrain};
use crate::{
    Action, Archer, Arrow, Body, Entity, Event, Family, Id, Kind, Level, Phase, Rect, Terms, Vec2, View, World,
};

/// Lists that a tick fills and empties. They are kept only so that it need not allocate.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    blocks: Vec<Block>,
    /// Each archer's box at the start of the tick. No archer comes or goes until the stomps are settled.
    before: Vec<Rect>,
    dooms: Vec<Doom>,
}

/// A world in the middle of a tick.
pub(crate) struct Tick<'a> {
    view: &'a mut View,
    level: &'a Level,
    terms: &'a Terms,
    rng: &'a mut Rng,
    events: &'a mut Events<Event>,
    terrain: Terrain<'a>,
    before: &'a mut Vec<Rect>,
    dooms: &'a mut Vec<Doom>,
    /// Whatever has this id or a higher one was made in this tick.
    first_new: Id,
}

/// Whether something is still in the world after a rule has dealt with it.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Stays,
    Gone,
}

impl<'a> Tick<'a> {
    pub(crate) fn new(world: &'a mut World, events: &'a mut Events<Event>) -> Self {
        let World { view, rng, level, terms, scratch: Scratch { blocks, before, dooms } } = world;
        let terrain = Terrain::new(&level.grid, blocks);
        Self { first_new: view.next_id, view, level, terms, rng, events, terrain, before, dooms }
    }

    pub(crate) fn play(mut self, actions: &[Action]) {
        self.begin();
        match self.view.phase {
            Phase::Intro(left) => self.wait_for_start(left, actions),
            Phase::Playing | Phase::Closing(_) => self.advance(actions),
            Phase::Ended(end) if !end.last => self.start_round(),
            Phase::Ended(_) | Phase::Over => self.view.phase = Phase::Over,
        }
        self.report_new_speeds();
    }

    fn advance(&mut self, actions: &[Action]) {
        let time_flows = self.view.orbs.time == 0 || self.view.tick.is_multiple_of(2);
        self.survey();
        if time_flows {
            self.move_blocks();
        }
        self.move_players(actions);
        if time_flows {
            self.move_enemies();
            self.move_the_rest();
            self.move_arrows();
        }
        self.resolve_contacts();
        self.bury_the_dead();
        self.wear_off_orbs();
        self.hand_out_pickups();
        self.run_the_round();
    }

    fn begin(&mut self) {
        let view = &mut *self.view;
        view.tick = view.tick.wrapping_add(1);
        view.deaths.clear();
        self.before.clear();
        self.before.extend(view.archers.iter().map(|archer| archer.body.rect()));
        view.archers.iter_mut().for_each(|archer| archer.body.moved = Vec2::ZERO);
        view.arrows.iter_mut().for_each(|arrow| arrow.body.moved = Vec2::ZERO);
        view.entities.iter_mut().for_each(|entity| entity.body.moved = Vec2::ZERO);
    }

    fn move_blocks(&mut self) {
        self.run_entities(
            |kind| matches!(kind.family(), Family::Block | Family::Mover) || kind == Kind::Tornado,
            |tick, entity| match entity.kind.family() {
                Family::Block => tick.run_block(entity),
                _ => tick.run_mover(entity),
            },
        );
        self.survey();
    }

    fn move_the_rest(&mut self) {
        use Family::*;
        self.run_entities(
            |kind| matches!(kind.family(), Remains | Loot | Hazard | Prop | Satellite | Shot) && kind != Kind::Miasma,
            |tick, entity| match entity.kind.family() {
                Remains => tick.run_remains(entity),
                Loot => tick.run_loot(entity),
                Prop => tick.run_prop(entity),
                Satellite => tick.run_satellite(entity),
                Shot => tick.run_shot(entity),
                _ => tick.run_hazard(entity),
            },
        );
    }

    fn report_new_speeds(&mut self) {
        let first_new = self.first_new;
        for archer in self.view.archers.iter_mut().rev().take_while(|archer| archer.id >= first_new) {
            archer.body.moved = Vec2::ZERO;
        }
        for arrow in self.view.arrows.iter_mut().rev().take_while(|arrow| arrow.id >= first_new) {
            arrow.body.moved = if arrow.is_flying() { arrow.launch_speed() } else { arrow.body.speed };
        }
        for Entity { kind, body, .. } in self.view.entities.iter_mut().rev().take_while(|entity| entity.id >= first_new)
        {
            body.moved = if kind.family() == Family::Shot { body.speed } else { Vec2::ZERO };
        }
    }

    /// Ages each wanted entity by its timetable, and then applies a rule to it. A new one waits for the next tick.
    fn run_entities(&mut self, wanted: impl Fn(Kind) -> bool, mut rule: impl FnMut(&mut Self, &mut Entity) -> Fate) {
        let first_new = self.first_new;
        self.each(
            |entity: &Entity| wanted(entity.kind) && entity.id < first_new,
            |tick, entity| if tick.age(entity) == Fate::Gone { Fate::Gone } else { rule(tick, entity) },
        );
    }

    /// Applies a rule to each wanted member of a list, in order of id. The rule works on a copy, so it is free to add,
    /// change and remove the others.
    fn each<T: Member>(&mut self, wanted: impl Fn(&T) -> bool, mut rule: impl FnMut(&mut Self, &mut T) -> Fate) {
        let mut index = 0;
        while let Some(member) = T::list(self.view).get(index) {
            index = if wanted(member) { self.apply(index, &mut rule) } else { index + 1 };
        }
    }

    /// Returns the index of the member that comes next.
    fn apply<T: Member>(&mut self, mut index: usize, rule: impl FnOnce(&mut Self, &mut T) -> Fate) -> usize {
        let mut member = T::list(self.view)[index];
        let fate = rule(self, &mut member);
        let list = T::list(self.view);
        if list.get(index).map(T::id) != Some(member.id()) {
            match list.binary_search_by_key(&member.id(), T::id) {
                Ok(moved_to) => index = moved_to,
                Err(next) => return next,
            }
        }
        match fate {
            Fate::Stays => list[index] = member,
            Fate::Gone => drop(list.remove(index)),
        }
        index + usize::from(fate == Fate::Stays)
    }

    fn emit(&mut self, event: Event) {
        self.events.emit(event);
    }

    fn survey(&mut self) {
        self.terrain.survey(&self.view.entities);
    }

    fn players(&self) -> impl Iterator<Item = &Archer> {
        self.view.archers.iter().filter(|archer| !archer.is_enemy())
    }

    /// From a body to the nearest living player, in px.
    fn to_nearest_player(&self, body: &Body) -> Option<Vec2> {
        self.players().map(|archer| body.center().to(archer.body.center())).min_by_key(|offset| offset.length_squared())
    }

    fn random_sign(&mut self) -> i32 {
        self.rng.below(2) as i32 * 2 - 1
    }
}

/// What one of a view's three lists holds.
trait Member: Copy {
    fn id(&self) -> Id;
    fn list(view: &mut View) -> &mut Vec<Self>;
}

macro_rules! members {
    ($($member:ty: $list:ident),+) => {
        $(impl Member for $member {
            fn id(&self) -> Id {
                self.id
            }

            fn list(view: &mut View) -> &mut Vec<Self> {
                &mut view.$list
            }
        })+
    };
}

members!(Archer: archers, Arrow: arrows, Entity: entities);

/// Takes a tick off a timer, and says whether it was still running.
fn count_down(timer: &mut u8) -> bool {
    let running = *timer > 0;
    *timer = timer.saturating_sub(1);
    running
}
