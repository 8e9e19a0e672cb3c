use super::Verdict;
use crate::state::Handle;
use crate::tick::Tick;
use crate::tick::edit::{Birth, Edit, Facing, Rebirth};
use crate::{Batch, Class, Direction, Kind, Schedule, Topic, Transform};

impl Tick<'_> {
    pub(super) fn transform_if_able(&mut self, a: Handle, b: Option<Handle>, transform: Transform) -> Verdict {
        Verdict::happened(!self.board[a].disabled && self.transform(a, b, transform, false))
    }

    /// Returns whether there was room for the new sprite.
    pub(super) fn transform(&mut self, a: Handle, b: Option<Handle>, how: Transform, ignores_singletons: bool) -> bool {
        if !ignores_singletons && !self.has_room_for(how.into) {
            return false;
        }
        let facing = if how.keep_facing { Facing::Old } else { Facing::OwnOrOld };
        self.edit(Edit::Transform(a, Rebirth { into: how.into, facing, keeps_health: true, ignores_singletons }));
        if let (true, Some(b)) = (how.kill_second, b) {
            self.edit(Edit::Mark(b));
        }
        true
    }

    pub(super) fn transform_at_random(&mut self, a: Handle, b: Option<Handle>, how: Transform) -> Option<Verdict> {
        let members = self.rules.members(how.into);
        self.charge(members.len());
        let drawn = (members.len() > 1).then(|| self.dice.below(members.len() - 1))?;
        let &into = members.iter().filter(|&&member| member != how.into).nth(drawn)?;
        Some(self.transform_if_able(a, b, Transform { into, ..how }))
    }

    /// Makes `a` the only sprite of a type.
    pub(super) fn take_over(&mut self, a: Handle, away_from: Option<Handle>, into: Kind, others_into: Kind) {
        let rebirth = |into, facing| Rebirth { into, facing, keeps_health: false, ignores_singletons: false };
        self.each_of(into, |tick, other| {
            tick.edit(Edit::Transform(other, rebirth(others_into, Facing::OldIfOriented)))
        });
        let facing = away_from.map_or(Facing::OldIfOriented, |b| Facing::Towards(-self.board[b].facing));
        self.edit(Edit::Transform(a, rebirth(into, facing)));
    }

    pub(super) fn clone_sprite(&mut self, a: Handle) -> Verdict {
        let at = match self.rules.schedule() {
            Schedule::Ordered => self.board[a].position,
            Schedule::Simultaneous => self.board[a].last,
        };
        Verdict::happened(self.create(Birth::of(a.kind, at)))
    }

    pub(super) fn spawn_beside(
        &mut self,
        b: Handle,
        kind: Kind,
        chance: f64,
        side: Direction,
        behind: bool,
    ) -> Verdict {
        let other = self.board[b];
        let birth = Birth::of(kind, if behind { other.last } else { other.position }.moved(side, self.block));
        let has_left = !other.position.overlaps(other.last, self.block);
        Verdict::happened(self.dice.chance(chance) && (has_left || !behind) && self.create(birth))
    }

    pub(super) fn update_spawn_type(&mut self, spawners: Kind, product: Kind, b: Option<Handle>) {
        let rules = self.rules;
        self.each_member(spawners, |tick, each| {
            let Class::Spawner(spawner) = &rules[each.kind].class else { return };
            tick.charge(spawner.products.len());
            for entry in 0..spawner.products.len() {
                let replaced = match spawner.batch {
                    Batch::Drawn => b.is_some_and(|b| b.kind == tick.product(&tick.board[each], spawner, entry)),
                    Batch::First | Batch::All => entry == 0,
                };
                if replaced {
                    tick.edit(Edit::Note(each, Topic::Product(entry as u16), i32::from(product.0) + 1));
                }
            }
        });
    }

    /// How many members a type has, killed ones too.
    pub(super) fn census(&mut self, kind: Kind) -> i32 {
        self.charge(self.rules.members(kind).len());
        self.board.total(self.rules.members(kind)) as i32
    }

    /// How many of a type's member types have sprites.
    pub(in crate::tick) fn variety(&self, kind: Kind) -> i32 {
        self.rules.members(kind).iter().filter(|&&member| self.board.layer(member).len() > 0).count() as i32
    }
}
