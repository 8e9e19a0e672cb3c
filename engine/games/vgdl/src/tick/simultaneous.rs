//! The simultaneous schedule: everyone chooses, blocked moves are cancelled, the other rules fire, and all is merged.
//!
//! Nothing here may depend on the order in which sprites or chains are visited. Each sprite's update and each chain
//! reads a board that the others have not touched, draws from dice of its own, and leaves an [`Intent`].

use std::mem::{replace, take};

use super::Tick;
use super::edit::Edit;
use super::merge::{Cause, Intent};
use crate::rules::Chain;
use crate::state::Handle;
use crate::{Dice, Kind, Party, Sprite};

/// An owner's id, the pair of types, and the other sprite's id.
pub(super) type Contact = (u32, Cause, u32);

/// The pairs that a pass over the chains looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// A tile on either side, or no second sprite.
    Tiles,
    Agents,
}

impl Tick<'_> {
    pub(super) fn play_at_once(&mut self) {
        let key = self.dice.key();
        let stream = replace(self.dice, Dice::java(0));
        self.queuing = true;
        self.choose(key);
        self.cancel_blocked_moves(key);
        for pass in [Pass::Tiles, Pass::Agents] {
            self.run_chains(key, pass, false);
        }
        self.fire_timers(key);
        self.queuing = false;
        *self.dice = stream;

        if !self.is_spent() {
            self.merge();
        }
        self.scratch.edits.clear();
        self.scratch.intents.clear();
        self.scratch.contacts.clear();
        self.remove_marked();
        self.judge(self.now() + 1);
    }

    /// Every sprite chooses from the old positions. Then all take their tentative ones.
    fn choose(&mut self, key: u64) {
        for player in 0..self.rules.players() {
            if let Some(avatar) = self.acting_avatar(player) {
                self.intend(key, Intent::update(self.board, avatar), |tick| tick.update_avatar(player, avatar));
            }
        }
        for &kind in &self.rules.plan.update_order {
            self.update_type(kind, |tick, each| {
                tick.intend(key, Intent::update(tick.board, each), |tick| tick.update(each));
            });
        }
        for index in 0..self.scratch.edits.len() {
            if let update @ Edit::Update(handle, sprite) = self.scratch.edits[index] {
                self.apply(update);
                if !self.world.holds(sprite.position) && !self.rules.plan.has_edge_rule[handle.kind.index()] {
                    self.apply(Edit::Cancel(handle));
                }
            }
        }
    }

    /// A sprite that has been sent back can block another in turn, so this goes on until none moves.
    fn cancel_blocked_moves(&mut self, key: u64) {
        let mut pass = Pass::Tiles;
        loop {
            let first = self.scratch.edits.len();
            self.run_chains(key, pass, true);
            let mut settled = pass == Pass::Agents;
            for index in first..self.scratch.edits.len() {
                if let cancel @ Edit::Cancel(handle) = self.scratch.edits[index] {
                    settled &= self.board[handle].position == self.board[handle].last;
                    self.apply(cancel);
                }
            }
            if settled || self.is_spent() {
                return self.scratch.contacts.clear();
            }
            self.charge(self.scratch.contacts.len());
            self.scratch.contacts.sort_unstable();
            pass = Pass::Agents;
        }
    }

    fn run_chains(&mut self, key: u64, pass: Pass, blocking: bool) {
        // Each contact fires once, however many rounds of cancelling find it.
        let earlier = take(&mut self.scratch.contacts);
        let first = self.scratch.intents.len();
        for chain in self.rules.plan.chains.iter().filter(|chain| chain.blocks == blocking) {
            self.each_contact(chain, pass, |tick, a, b| {
                let lead = &tick.rules.interactions()[usize::from(chain.links[0])];
                let intent = Intent::of(tick.board, lead, Some(a), b);
                if tick.board[a].is_alive() && earlier.binary_search(&intent.contact()).is_err() {
                    tick.intend(key, intent, |tick| tick.run_chain(chain, a, b));
                }
            });
        }
        self.scratch.contacts = earlier;
        if blocking && pass == Pass::Agents {
            self.scratch.contacts.extend(self.scratch.intents[first..].iter().map(Intent::contact));
        }
    }

    /// A link applies only if the one before it did.
    fn run_chain(&mut self, chain: &Chain, a: Handle, b: Option<Handle>) {
        for &rule in &chain.links {
            if self.is_spent() || !self.fire(rule, &self.rules.interactions()[usize::from(rule)].effect, Some(a), b) {
                return;
            }
        }
    }

    fn fire_timers(&mut self, key: u64) {
        let mut added = 0;
        self.run_timers(|tick, rule, effect, a| {
            let intent = Intent::of(tick.board, &tick.rules.interactions()[usize::from(rule)], a, None);
            // Timers of one pair that are due together must not share their luck.
            added += usize::from(a.is_none());
            let serial = if a.is_none() { added } else { tick.rules.plan.earlier_timers[usize::from(rule)] };
            let key = Dice::derived(key, [serial as u64, 0]).key();
            tick.intend(key, intent, |tick| _ = tick.fire(rule, effect, a, None));
        });
    }

    /// Collects the edits that `act` emits.
    fn intend(&mut self, key: u64, mut intent: Intent, act: impl FnOnce(&mut Self)) {
        *self.dice = Dice::derived(key, intent.dice_parts());
        intent.edits.start = self.scratch.edits.len();
        act(self);
        intent.edits.end = self.scratch.edits.len();
        self.scratch.intents.push(intent);
    }

    fn each_contact(&mut self, chain: &Chain, pass: Pass, mut visit: impl FnMut(&mut Self, Handle, Option<Handle>)) {
        let rules = self.rules;
        let Party::Sprite(b) = chain.b else {
            if pass == Pass::Tiles {
                self.each_member(chain.a, |tick, a| {
                    if tick.world.holds(tick.board[a].position) == (chain.b == Party::Any) {
                        visit(tick, a, None);
                    }
                });
            }
            return;
        };
        let is_tile = |kind: Kind| rules[kind].is_static() || rules[kind].is_inert();
        for &a_kind in rules.members(chain.a) {
            self.charge(rules.members(b).len());
            for &b_kind in rules.members(b) {
                let meet = |tick: &mut Self, a, b| {
                    if tick.board[b].is_alive() && !tick.is_spent() {
                        visit(tick, a, Some(b));
                    }
                };
                match (pass, is_tile(a_kind) || is_tile(b_kind)) {
                    _ if self.is_spent() => return,
                    (Pass::Tiles, true) => self.each_overlap(a_kind, b_kind, meet),
                    (Pass::Agents, false) => self.each_touch(a_kind, b_kind, meet),
                    _ => {}
                }
            }
        }
    }

    fn each_overlap(&mut self, a: Kind, b: Kind, mut visit: impl FnMut(&mut Self, Handle, Handle)) {
        let swapped = self.board.layer(b).len() < self.board.layer(a).len();
        let (few, many) = if swapped { (b, a) } else { (a, b) };
        self.each_of(few, |tick, one| {
            tick.list_touching(one, &[many], u32::MAX);
            for index in 0..tick.scratch.touched.len() {
                let other = tick.scratch.touched[index];
                if swapped { visit(tick, other, one) } else { visit(tick, one, other) }
            }
        });
    }

    fn each_touch(&mut self, a: Kind, b: Kind, mut visit: impl FnMut(&mut Self, Handle, Handle)) {
        self.each_of(a, |tick, a| {
            tick.each_of(b, |tick, b| {
                if a != b && touch(&tick.board[a], &tick.board[b], tick.block) {
                    visit(tick, a, b);
                }
            });
        });
    }
}

/// Two agents touch if they share a place, or end up side by side after swapping or following each other.
fn touch(a: &Sprite, b: &Sprite, block: i32) -> bool {
    let crossed = || [a.last, a.position].iter().any(|a| a.overlaps(b.last, block) || a.overlaps(b.position, block));
    a.position.overlaps(b.position, block) || (a.position.distance(b.position) <= block as u32 && crossed())
}
