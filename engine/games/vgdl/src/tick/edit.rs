//! Every way in which the board can change.

use super::{ACT, Tick};
use crate::state::Handle;
use crate::{Direction, Event, Kind, Point, Runaway, Sprite, Timer, Topic, limits};

#[derive(Clone, Copy, Debug)]
pub(super) enum Edit {
    /// The result of a sprite's own update.
    Update(Handle, Sprite),
    /// Back to where it last was.
    Cancel(Handle),
    Place(Handle, Point),
    /// As `Place`, and sets `idle`.
    Move(Handle, Point, u32),
    Face(Handle, Direction),
    SetSpeed(Handle, f64),
    Note(Handle, Topic, i32),
    Add(Handle, Quantity, f64),
    /// Kills it if its health has fallen to this. Several wounds at once can do what none does alone.
    KillIfWeak(Handle, i32),
    /// An avatar is disabled and stays; any other sprite is marked.
    Kill(Handle),
    Mark(Handle),
    Create(Birth),
    Transform(Handle, Rebirth),
    Retile(Handle, Option<Kind>),
    Pay {
        points: [i32; 2],
        at: Option<Handle>,
    },
    ZeroScore(u8),
    Count {
        rule: u16,
    },
    Schedule {
        rule: u16,
        added: bool,
        delay: u32,
    },
    /// Changes nothing, but is recorded unless its chain is dropped.
    Witness {
        a: Handle,
        b: Handle,
        shot: bool,
    },
}

impl Edit {
    /// Work can decide a result, so it must not depend on whether events are recorded.
    #[inline]
    fn work(&self) -> usize {
        if matches!(self, Self::Witness { .. }) { 0 } else { ACT }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quantity {
    Health,
    Speed,
    Resource(Kind),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Birth {
    pub(super) kind: Kind,
    pub(super) at: Point,
    /// If not as its type says.
    pub(super) facing: Option<Direction>,
    pub(super) shot: bool,
}

impl Birth {
    pub(super) fn of(kind: Kind, at: Point) -> Self {
        Self { kind, at, facing: None, shot: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rebirth {
    pub(super) into: Kind,
    pub(super) facing: Facing,
    pub(super) keeps_health: bool,
    pub(super) ignores_singletons: bool,
}

/// Which way a transformed sprite faces.
#[derive(Clone, Copy, Debug)]
pub(super) enum Facing {
    /// As before, if both types are oriented and the new one has no direction of its own.
    OwnOrOld,
    /// As before, if both types are oriented.
    OldIfOriented,
    Old,
    Towards(Direction),
}

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn edit(&mut self, edit: Edit) {
        if self.queuing {
            self.charge(edit.work());
            self.scratch.edits.push(edit);
        } else {
            self.apply(edit);
        }
    }

    /// Emits a birth, and returns whether there is room for it.
    pub(super) fn create(&mut self, birth: Birth) -> bool {
        let allowed = self.has_room_for(birth.kind);
        if allowed {
            self.edit(Edit::Create(birth));
        }
        allowed
    }

    pub(super) fn has_room_for(&mut self, kind: Kind) -> bool {
        let group = self.rules.plan.singletons[kind.index()].map_or(&[][..], |group| self.rules.members(group));
        self.charge(group.len());
        self.board.total(group) == 0
    }

    /// Inlined so that a caller, which names its variant, pays for that arm alone.
    #[inline(always)]
    pub(super) fn apply(&mut self, edit: Edit) {
        self.charge(edit.work());
        match edit {
            Edit::Update(handle, updated) => self.change(handle, |sprite| *sprite = updated),
            Edit::Cancel(handle) => self.change(handle, |sprite| sprite.position = sprite.last),
            Edit::Place(handle, place) => self.change(handle, |sprite| sprite.position = place),
            Edit::Move(handle, place, idle) => self.change(handle, |it| (it.position, it.idle) = (place, idle)),
            Edit::Face(handle, facing) => self.change(handle, |sprite| sprite.facing = facing),
            Edit::SetSpeed(handle, speed) => self.change(handle, |sprite| sprite.speed = speed),
            Edit::Note(handle, topic, value) => self.note(handle, topic, value),
            Edit::Add(handle, quantity, amount) => self.add(handle, quantity, amount),
            Edit::KillIfWeak(handle, fatal_at) if self.board[handle].health <= fatal_at => self.kill(handle, true),
            Edit::KillIfWeak(..) => {}
            Edit::Kill(handle) => self.kill(handle, true),
            Edit::Mark(handle) => self.kill(handle, false),
            Edit::Create(birth) => self.bear(birth),
            Edit::Transform(handle, rebirth) => self.replace(handle, rebirth),
            Edit::Retile(handle, into) => self.retile(handle, into),
            Edit::Pay { points, at } => self.pay(points, at),
            Edit::ZeroScore(player) => self.board.players[usize::from(player)].score = 0,
            Edit::Count { rule } => {
                let steps = &self.rules.interactions()[usize::from(rule)].counters;
                self.board.counters.iter_mut().zip(steps).for_each(|(sum, &step)| *sum = sum.saturating_add(step));
            }
            Edit::Schedule { rule, added, delay } => {
                self.schedule(Timer { due: (self.board.tick as i32).saturating_add_unsigned(delay), rule, added });
            }
            Edit::Witness { a, b, shot } => {
                self.record(|board| Event::Collided { a: (&board[a]).into(), b: (&board[b]).into(), shot });
            }
        }
    }

    #[inline]
    pub(super) fn change(&mut self, handle: Handle, change: impl FnOnce(&mut Sprite)) {
        let work = self.board.layers[handle.kind.index()].change(handle.index, self.block, change);
        self.charge(work);
    }

    fn note(&mut self, handle: Handle, topic: Topic, value: i32) {
        self.charge(self.board.notes.all().len() / 16);
        self.board.notes.set(self.board[handle].id, topic, value);
    }

    fn add(&mut self, handle: Handle, quantity: Quantity, amount: f64) {
        let before = self.board[handle];
        match quantity {
            Quantity::Speed => self.change(handle, |it| it.speed = (it.speed + amount).clamp(0.0, limits::SPEED)),
            Quantity::Health => {
                let most = self.rules[handle.kind].health_limit;
                let sum = before.health.saturating_add(amount as i32);
                let health = if amount < 0.0 { sum } else { sum.min(most) };
                self.change(handle, |sprite| sprite.health = health);
                self.record(|_| Event::HealthChanged {
                    sprite: (&before).into(),
                    by: health.saturating_sub(before.health),
                });
            }
            Quantity::Resource(resource) => {
                let held = self.board.holding(&before, resource);
                let sum = held.saturating_add(amount as i32).min(self.rules.resource_cap(resource)).max(0);
                if sum != held {
                    self.note(handle, Topic::Resource(resource.0), sum);
                    self.record(|_| Event::ResourceChanged { sprite: (&before).into(), resource, by: sum - held });
                }
            }
        }
    }

    pub(super) fn pay(&mut self, points: [i32; 2], at: Option<Handle>) {
        for (player, points) in (0..self.rules.players() as u8).zip(points).filter(|&(_, points)| points != 0) {
            self.board.players[usize::from(player)].score += i64::from(points);
            self.record(|board| Event::Scored { player, points, at: at.map(|handle| board[handle].position) });
        }
    }

    fn schedule(&mut self, timer: Timer) {
        if self.board.timers.len() >= limits::TIMERS {
            return self.stop(Runaway::Timers);
        }
        self.charge(self.board.timers.len() / 64);
        self.board.schedule(timer);
    }
}
