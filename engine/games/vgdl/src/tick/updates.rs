//! What each class of sprite does by itself.

use super::Tick;
use super::edit::{Birth, Edit};
use crate::state::{Handle, pixels};
use crate::{Batch, Class, Direction, Flicker, Kind, Motion, Spawner, Sprite, SpriteType, Topic, Wanderer};

/// A sprite in the middle of its update: a copy, which becomes one edit at the end.
pub(super) struct Actor<'a> {
    pub(super) handle: Handle,
    pub(super) sprite: Sprite,
    pub(super) definition: &'a SpriteType,
    pub(super) dies: bool,
    block: i32,
}

impl Actor<'_> {
    #[inline]
    pub(super) fn walk(&mut self, direction: Direction) -> bool {
        self.sprite.walk(self.definition, direction, 0.0, self.block)
    }
}

impl<'a> Tick<'a> {
    /// Updates every sprite of a type but its avatars, by calling `update` on each that has anything to do.
    #[inline]
    pub(super) fn update_type(&mut self, kind: Kind, update: impl FnMut(&mut Self, Handle)) {
        let (layer, definition) = (&mut self.board.layers[kind.index()], &self.rules[kind]);
        if layer.is_at_rest() || definition.is_avatar() {
            return;
        }
        if layer.is_inert(definition) {
            let work = layer.rest(definition);
            self.charge(work);
        } else {
            self.each_of(kind, update);
        }
    }

    #[inline]
    pub(super) fn act(&mut self, handle: Handle, act: impl FnOnce(&mut Self, &mut Actor<'a>)) {
        let definition = &self.rules[handle.kind];
        let mut me = Actor { handle, sprite: self.board[handle], definition, dies: false, block: self.block };
        me.sprite.wake(definition);
        act(self, &mut me);
        me.sprite.age = me.sprite.age.saturating_add(1);
        self.edit(Edit::Update(handle, me.sprite));
        if me.dies {
            self.edit(Edit::Kill(handle));
        }
    }

    pub(super) fn update(&mut self, handle: Handle) {
        self.act(handle, |tick, me| match &me.definition.class {
            Class::Immovable | Class::Passive | Class::Resource(_) => tick.drift_and_age(me),
            Class::RandomMissile => {
                if me.sprite.age == 0 && me.sprite.facing == Direction::NONE {
                    me.sprite.facing = tick.draw_direction();
                }
                tick.drift(me);
            }
            Class::Flicker(flicker) => tick.flicker(me, flicker),
            Class::Spawner(spawner) => tick.spawn(me, spawner),
            Class::Wanderer(wanderer) => {
                tick.drift(me);
                tick.wander(me, *wanderer);
            }
            Class::Chaser(chaser) => {
                tick.drift(me);
                tick.chase(me, chaser);
            }
            Class::Avatar(_) => {}
        });
    }

    #[inline]
    pub(super) fn drift(&self, Actor { sprite, definition, .. }: &mut Actor) {
        let skipped = sprite.age == 0 && !self.rules.dialect().is_python();
        if sprite.oriented && sprite.speed != 0.0 && !skipped && !definition.is_static() {
            sprite.step(definition, sprite.facing, pixels(sprite.speed, self.block));
        }
    }

    #[inline]
    fn drift_and_age(&self, me: &mut Actor) {
        self.drift(me);
        me.dies |= me.definition.time_to_live.is_some_and(|updates| me.sprite.age >= updates);
    }

    #[inline]
    pub(super) fn draw_direction(&mut self) -> Direction {
        Direction::ALL[self.dice.below(4)]
    }

    #[inline]
    pub(super) fn wander(&mut self, me: &mut Actor, wanderer: Wanderer) {
        if me.sprite.count < wanderer.repeats {
            me.sprite.count += 1;
        } else {
            let drawn = self.dice.below(4 + usize::from(wanderer.pauses));
            (me.sprite.course, me.sprite.count) = (Direction::ALL.get(drawn).copied().unwrap_or_default(), 0);
        }
        me.walk(me.sprite.course);
    }

    fn flicker(&mut self, me: &mut Actor, flicker: &Flicker) {
        self.drift_and_age(me);
        me.dies |= me.sprite.age + 1 >= flicker.lifetime;
        if let (Some((kind, chance)), 1) = (flicker.spread, me.sprite.age) {
            for side in Direction::ALL {
                if self.dice.chance(chance) {
                    self.create(Birth::of(kind, me.sprite.last.moved(side, self.block)));
                }
            }
        }
    }

    fn spawn(&mut self, me: &mut Actor, spawner: &Spawner) {
        let entries = match (spawner.batch, spawner.products.len()) {
            (Batch::All, all) | (_, all @ 0) => 0..all,
            (Batch::First, _) => 0..1,
            (Batch::Drawn, all) => {
                let drawn = self.dice.below(all);
                drawn..drawn + 1
            }
        };
        if spawner.motion == Motion::Random {
            me.walk(self.draw_direction());
        }
        // GVGAI adds the number of the spawner's first tick, where one would expect it to subtract that.
        let first_tick = if self.rules.dialect().is_python() { 0 } else { self.now().saturating_sub(me.sprite.age) };
        let lucky = self.dice.coarse_chance(spawner.chance);
        if lucky && (first_tick + self.now()).is_multiple_of(me.definition.cooldown.max(1)) {
            for entry in entries {
                let kind = self.product(&me.sprite, spawner, entry);
                let product = &self.rules[kind];
                let aimless = product.facing == Direction::NONE && product.class != Class::RandomMissile;
                let facing = spawner.product_facing.or(aimless.then_some(me.sprite.facing));
                me.sprite.count += u32::from(self.create(Birth { facing, ..Birth::of(kind, me.sprite.position) }));
            }
        }
        self.drift_and_age(me);
        me.dies |= spawner.total > 0 && me.sprite.count >= spawner.total;
    }

    /// An entry of a spawner's list, which `updateSpawnType` may have replaced.
    pub(super) fn product(&self, sprite: &Sprite, spawner: &Spawner, entry: usize) -> Kind {
        match self.board.notes.get(sprite.id, Topic::Product(entry as u16)) {
            0 => spawner.products[entry],
            replaced => Kind(replaced as u16 - 1),
        }
    }
}
