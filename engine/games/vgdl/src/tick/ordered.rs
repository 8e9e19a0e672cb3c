//! The ordered schedule: GVGAI's tick, and py-vgdl's.

use std::mem::take;

use super::Tick;
use super::edit::Edit;
use crate::state::Handle;
use crate::{Dialect, Effect, Interaction, Kind, Party};

impl Tick<'_> {
    pub(super) fn play_in_order(&mut self) {
        let judges_first = self.rules.dialect() == Dialect::Schaul;
        if judges_first {
            self.judge(self.now());
            if self.board.is_over() {
                return;
            }
        }
        self.update_in_order();
        self.run_timers(|tick, rule, effect, a| _ = tick.fire(rule, effect, a, None));
        self.interact();
        self.remove_marked();
        self.scratch.shields.clear();
        self.scratch.pulled.clear();
        if !judges_first {
            self.judge(self.now());
        }
    }

    fn update_in_order(&mut self) {
        // GVGAI's avatars move before all else, and py-vgdl's when the turn of their type comes.
        let avatars_wait = self.rules.dialect().is_python();
        if !avatars_wait {
            self.update_avatars(|_| true);
        }
        for &kind in &self.rules.plan.update_order {
            self.update_type(kind, Self::update);
            if avatars_wait {
                self.update_avatars(|own| own == kind);
            }
        }
    }

    #[inline]
    fn update_avatars(&mut self, is_due: impl Fn(Kind) -> bool) {
        for player in 0..self.rules.players() {
            if self.board.players[player].avatar.is_some_and(|(kind, _)| is_due(kind))
                && let Some(avatar) = self.acting_avatar(player)
            {
                self.update_avatar(player, avatar);
            }
        }
    }

    fn interact(&mut self) {
        for &rule in &self.rules.plan.script {
            if self.is_spent() {
                return;
            }
            if self.rules.dialect() == Dialect::Rubenvereecken {
                self.remove_marked();
            }
            let interaction = &self.rules.interactions()[usize::from(rule)];
            match interaction.b {
                Party::Sprite(b) => self.collide(rule, interaction, b),
                Party::Edge | Party::Any => self.each_member(interaction.a, |tick, a| {
                    let inside = tick.world.holds(tick.board[a].position);
                    if inside == (interaction.b == Party::Any) && !tick.board[a].disabled {
                        tick.meet(rule, interaction, a, None);
                    }
                }),
                Party::Time { .. } => {}
            }
        }
    }

    fn collide(&mut self, rule: u16, interaction: &Interaction, b: Kind) {
        let (a_kinds, b_kinds) = (self.rules.members(interaction.a), self.rules.members(b));
        self.charge(a_kinds.len() + b_kinds.len() + a_kinds.len() * b_kinds.len() / 16 + self.scratch.shields.len());
        let b_count = self.board.total(b_kinds);
        if b_count == 0 || self.scratch.shields.contains(&(interaction.a, b, interaction.name)) {
            return;
        }
        let swapped = self.rules.dialect() == Dialect::Schaul && b_count <= self.board.total(a_kinds);
        let (outer_kinds, inner_kinds) = if swapped { (b_kinds, a_kinds) } else { (a_kinds, b_kinds) };
        // Sprites that this rule creates take no part in it.
        let first_new_id = self.board.next_id;
        let visit = |tick: &mut Self, outer: Handle| {
            tick.list_touching(outer, inner_kinds, first_new_id);
            for index in 0..tick.scratch.touched.len() {
                let inner = tick.scratch.touched[index];
                let (a, b) = if swapped { (inner, outer) } else { (outer, inner) };
                if !tick.is_spent() && tick.board[a].position.overlaps(tick.board[b].position, tick.block) {
                    tick.meet(rule, interaction, a, Some(b));
                }
            }
        };

        // Only `undoAll` can move a sprite other than `a`, and so put one in touch that was not when the rule began.
        let stays_put = !swapped && !matches!(interaction.effect, Effect::UndoAll { .. });
        for &kind in outer_kinds {
            let layer = self.board.layer(kind);
            // As when walls are among the types that must not walk into walls.
            let meets_only_itself = || inner_kinds.contains(&kind) && self.board.total(inner_kinds) == layer.len();
            if layer.len() == 0 || (layer.is_spread_out() && meets_only_itself()) {
                continue;
            }
            if stays_put && layer.is_indexed() && b_count < layer.len() {
                let suspects = self.suspects(kind, inner_kinds);
                suspects.iter().for_each(|&index| visit(self, Handle { kind, index }));
                self.scratch.suspects = suspects;
            } else {
                self.each_of(kind, visit);
            }
        }
    }

    /// Those of a large layer that touch any sprite of a few, found from the side of the few.
    fn suspects(&mut self, kind: Kind, few: &[Kind]) -> Vec<u16> {
        let mut suspects = take(&mut self.scratch.suspects);
        suspects.clear();
        for sprite in few.iter().flat_map(|&other| self.board.layer(other).sprites()) {
            if self.is_spent() {
                suspects.clear();
                break;
            }
            let layer = self.board.layer(kind);
            self.work += layer.overlapping(sprite.position, self.block, |index, _| suspects.push(index)) as u64;
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
    }

    /// Lists, in member order, the other sprites of some types that overlap one.
    #[inline]
    pub(super) fn list_touching(&mut self, handle: Handle, kinds: &[Kind], first_new_id: u32) {
        self.scratch.touched.clear();
        let sprite = &self.board[handle];
        if sprite.id >= first_new_id || self.is_spent() {
            return;
        }
        let touched = &mut self.scratch.touched;
        for &kind in kinds {
            let earlier = touched.len();
            self.work += self.board.layer(kind).overlapping(sprite.position, self.block, |index, other| {
                if other.id != sprite.id && other.id < first_new_id {
                    touched.push(Handle { kind, index });
                }
            }) as u64;
            if touched.len() > earlier + 1 {
                touched[earlier..].sort_unstable();
            }
        }
    }

    #[inline]
    fn meet(&mut self, rule: u16, interaction: &Interaction, a: Handle, b: Option<Handle>) {
        if !self.board[a].marked {
            self.fire(rule, &interaction.effect, Some(a), b);
        } else if self.rules.dialect().is_python() {
            self.edit(Edit::Pay { points: interaction.score, at: Some(a) });
        }
    }
}
