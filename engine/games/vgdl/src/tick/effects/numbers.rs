//! The effects on resources, health and scores.

use super::Verdict;
use crate::state::Handle;
use crate::tick::Tick;
use crate::tick::edit::{Edit, Quantity};
use crate::{Amount, Class, Kind};

impl Tick<'_> {
    pub(super) fn collect(&mut self, a: Handle, b: Handle, kill: bool) -> Verdict {
        let Some(gift) = self.gift(a).filter(|gift| self.room(b, gift.resource) > 0) else { return Verdict::Unmet };
        self.give(b, gift);
        if kill {
            self.edit(Edit::Mark(a));
        }
        Verdict::Done
    }

    pub(super) fn collect_if_held(&mut self, a: Handle, b: Handle, held: Amount, kill: bool) -> Verdict {
        let qualifies = self.board.holding(&self.board[b], held.resource) >= held.units;
        let Some(gift) = self.gift(a).filter(|_| qualifies) else { return Verdict::Unmet };
        let fits = gift.units <= self.room(b, gift.resource);
        if fits {
            self.give(b, gift);
        }
        if kill {
            self.edit(Edit::Mark(a));
        }
        Verdict::met(fits)
    }

    pub(super) fn change_resource(&mut self, a: Handle, change: Amount, source: Option<Handle>) -> Verdict {
        // py-vgdl clamps a change that GVGAI refuses.
        let fits = change.units <= self.room(a, change.resource) || self.rules.dialect().is_python();
        if fits {
            self.give(a, change);
            source.into_iter().for_each(|source| self.edit(Edit::Mark(source)));
        }
        Verdict::met(fits)
    }

    pub(super) fn take(&mut self, from: Handle, price: Amount) {
        self.give(from, Amount { units: price.units.saturating_neg(), ..price });
    }

    fn give(&mut self, to: Handle, amount: Amount) {
        self.edit(Edit::Add(to, Quantity::Resource(amount.resource), amount.units.into()));
    }

    /// What a sprite is worth to its collector, if it is a resource.
    fn gift(&self, sprite: Handle) -> Option<Amount> {
        let Class::Resource(resource) = &self.rules[sprite.kind].class else { return None };
        Some(Amount { resource: resource.gives.unwrap_or(sprite.kind), units: resource.value })
    }

    fn room(&self, holder: Handle, resource: Kind) -> i32 {
        self.rules.resource_cap(resource).saturating_sub(self.board.holding(&self.board[holder], resource))
    }

    /// The first sprite of the last member type that has any.
    pub(super) fn first_of_last(&mut self, kind: Kind) -> Option<Handle> {
        self.charge(self.rules.members(kind).len());
        self.rules.members(kind).iter().rev().find_map(|&member| self.board.handles(member).next())
    }

    pub(super) fn hurt(&mut self, victim: Handle, by: i32, fatal_at: i32, bounty: [i32; 2]) -> Verdict {
        let fatal = self.board[victim].health.saturating_sub(by) <= fatal_at;
        self.edit(Edit::Add(victim, Quantity::Health, -f64::from(by)));
        self.edit(if fatal { Edit::Kill(victim) } else { Edit::KillIfWeak(victim, fatal_at) });
        if fatal { Verdict::Worth(bounty) } else { Verdict::Done }
    }

    pub(super) fn heal(&mut self, a: Handle, by: i32, to_max: bool, source: Option<Handle>) -> Verdict {
        let fits = to_max || self.board[a].health.saturating_add(by) < self.rules[a.kind].health_limit;
        if fits {
            self.edit(Edit::Add(a, Quantity::Health, by.into()));
            source.into_iter().for_each(|source| self.edit(Edit::Kill(source)));
        }
        Verdict::met(fits)
    }

    pub(super) fn remove_score(&mut self, a: Option<Handle>, of: Option<Kind>, second: Option<Handle>) {
        for player in 0..self.rules.players() as u8 {
            let chosen = match of {
                Some(kind) => self.board.players[usize::from(player)].avatar.is_some_and(|(own, _)| own == kind),
                None => a.is_some_and(|a| self.board[a].player == Some(player)),
            };
            if chosen {
                self.edit(Edit::ZeroScore(player));
            }
        }
        second.into_iter().for_each(|second| self.edit(Edit::Mark(second)));
    }
}
