use super::Verdict;
use crate::state::{Handle, pixels};
use crate::tick::Tick;
use crate::tick::edit::Edit;
use crate::{Direction, Kind, Point, Sprite};

impl Tick<'_> {
    pub(super) fn step_back_flush(&mut self, a: Handle, b: Option<Handle>) {
        let (sprite, heading) = (&self.board[a], self.board[a].heading());
        let flush = b.map(|b| self.board[b].position.moved(-heading, self.block));
        let place = match (flush, heading) {
            (Some(flush), Direction::LEFT | Direction::RIGHT) => Point { x: flush.x, ..sprite.position },
            (Some(flush), Direction::UP | Direction::DOWN) => Point { y: flush.y, ..sprite.position },
            _ => sprite.last,
        };
        self.edit(Edit::Place(a, place));
    }

    pub(super) fn undo_all(&mut self, except: &[Kind]) {
        let kinds = &self.rules.plan.type_order;
        self.charge(kinds.len());
        for &kind in kinds {
            if !self.board.layer(kind).is_at_rest() && !except.contains(&kind) {
                self.each_of(kind, |tick, each| {
                    if tick.board[each].position != tick.board[each].last {
                        tick.edit(Edit::Cancel(each));
                    }
                });
            }
        }
    }

    pub(super) fn turn_around(&mut self, a: Handle) {
        let (definition, block) = (&self.rules[a.kind], self.block);
        self.shove(a, |sprite| {
            sprite.position = sprite.last;
            for _ in 0..2 {
                sprite.idle = definition.cooldown;
                sprite.walk(definition, Direction::DOWN, 0.0, block);
            }
            sprite.facing = -sprite.facing;
        });
    }

    pub(super) fn bounce_forward(&mut self, a: Handle, b: Handle) {
        let (pusher, definition, block) = (self.board[b], &self.rules[a.kind], self.block);
        let along = |moved: i16, facing: i16| if moved.signum() * facing.signum() < 0 { -moved } else { moved };
        let heading = pusher.heading();
        let way = Direction { x: along(heading.x, pusher.facing.x), y: along(heading.y, pusher.facing.y) };
        self.shove(a, |sprite| {
            sprite.walk(definition, way, pusher.speed, block);
            sprite.facing = way;
        });
    }

    pub(super) fn pull_with_it(&mut self, rule: u16, a: Handle, b: Handle, onto: bool) {
        let pull = (self.rules.interactions()[usize::from(rule)].line, self.board[a].id);
        let Err(index) = self.scratch.pulled.binary_search(&pull) else { return };
        self.charge(self.scratch.pulled.len() / 16);
        self.scratch.pulled.insert(index, pull);
        let (carrier, definition, block) = (self.board[b], &self.rules[a.kind], self.block);
        self.shove(a, |sprite| {
            sprite.step(definition, carrier.heading(), pixels(carrier.speed, block));
            if onto {
                sprite.position = carrier.position;
            }
        });
    }

    pub(super) fn wrap_around(&mut self, a: Handle, offset: f64) {
        let (Sprite { mut position, facing, .. }, size) = (self.board[a], self.world.size());
        let entry = |forwards: i16, length: i32| match forwards {
            1.. => pixels(offset, self.block),
            _ => (f64::from(length) - f64::from(self.block) * (1.0 + offset)) as i32,
        };
        if facing.x != 0 {
            position.x = entry(facing.x, size.x);
        } else if facing.y != 0 {
            position.y = entry(facing.y, size.y);
        }
        self.edit(Edit::Move(a, position, 0));
    }

    pub(super) fn teleport(&mut self, a: Handle, b: Handle) {
        let exits = self.rules[b.kind].exit.map_or(&[][..], |kind| self.board.layer(kind).sprites());
        let Some(exit) = self.dice.pick(exits) else { return self.edit(Edit::Kill(a)) };
        self.edit(Edit::Move(a, exit.position, 0));
        if exit.oriented {
            self.edit(Edit::Face(a, exit.facing));
        }
    }

    pub(super) fn align(&mut self, a: Handle, b: Handle, orient: bool) {
        self.edit(Edit::Place(a, self.board[b].position));
        if orient {
            self.edit(Edit::Face(a, self.board[b].facing));
        }
    }

    pub(super) fn attract_gaze(&mut self, a: Handle, b: Handle, chance: f64, align: bool) -> Verdict {
        if !(self.board[a].oriented && self.board[b].oriented && self.dice.chance(chance)) {
            return Verdict::Idle;
        }
        let (own, Sprite { position: other, facing, .. }) = (self.board[a].position, self.board[b]);
        self.edit(Edit::Face(a, facing));
        if align {
            let horizontal = matches!(facing, Direction::LEFT | Direction::RIGHT);
            self.edit(Edit::Place(
                a,
                if horizontal { Point { y: other.y, ..own } } else { Point { x: other.x, ..own } },
            ));
        }
        Verdict::Done
    }

    pub(super) fn convey(&mut self, a: Handle, b: Handle, gusty: bool) {
        let gust = if gusty { [0.0, 1.0, -1.0][self.dice.below(3)] } else { 0.0 };
        self.carry(a, self.board[b].facing, self.rules[b.kind].strength + gust);
    }

    pub(super) fn slip_forward(&mut self, a: Handle, chance: f64) -> Verdict {
        let slips = self.dice.chance(chance);
        if slips {
            self.carry(a, self.board[a].facing, 1.0);
        }
        Verdict::happened(slips)
    }

    fn carry(&mut self, a: Handle, way: Direction, blocks: f64) {
        let (definition, stride) = (&self.rules[a.kind], pixels(blocks, self.block));
        if stride != 0 {
            self.shove(a, |sprite| _ = sprite.step(definition, way, stride));
        }
    }

    /// Moves or turns a copy of a sprite, and emits the difference.
    fn shove(&mut self, a: Handle, shove: impl FnOnce(&mut Sprite)) {
        let before = self.board[a];
        let mut after = before;
        shove(&mut after);
        if (after.position, after.idle) != (before.position, before.idle) {
            self.edit(Edit::Move(a, after.position, after.idle));
        }
        if after.facing != before.facing {
            self.edit(Edit::Face(a, after.facing));
        }
    }
}
