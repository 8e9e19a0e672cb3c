//! Turns the intents of a simultaneous tick into one change of the board, whatever order they came in.

use std::mem::take;
use std::ops::Range;

use super::Tick;
use super::edit::{Edit, Quantity};
use super::simultaneous::Contact;
use crate::state::{Board, Handle};
use crate::{Interaction, Kind, Party};

/// The edits of one sprite's update or of one chain, which stand or fall together.
#[derive(Clone, Debug)]
pub(super) struct Intent {
    priority: u8,
    /// The sprite that it fired on, which an added timer lacks.
    owner: Option<Handle>,
    owner_id: u32,
    cause: Cause,
    other_id: u32,
    pub(super) edits: Range<usize>,
}

/// The pair of types, or `None` for an update. Unlike a rule's place in the text, it is the same in any order.
pub(super) type Cause = Option<(Kind, Party)>;

#[derive(Debug, Default)]
pub(super) struct Lists {
    doomed: Vec<Handle>,
    sums: Vec<(Handle, Quantity, f64)>,
}

impl Intent {
    pub(super) fn update(board: &Board, sprite: Handle) -> Self {
        Self { priority: 1, owner: Some(sprite), owner_id: board[sprite].id, cause: None, other_id: 0, edits: 0..0 }
    }

    /// `lead` is the first link of the chain.
    pub(super) fn of(board: &Board, lead: &Interaction, a: Option<Handle>, b: Option<Handle>) -> Self {
        let [owner_id, other_id] = [a, b].map(|sprite| sprite.map_or(u32::MAX, |sprite| board[sprite].id));
        let cause = Some((lead.a, lead.b));
        Self { priority: lead.effect.priority(), owner: a, owner_id, cause, other_id, edits: 0..0 }
    }

    pub(super) fn contact(&self) -> Contact {
        (self.owner_id, self.cause, self.other_id)
    }

    pub(super) fn dice_parts(&self) -> [u64; 2] {
        let cause = self.cause.map_or(0, |(a, b)| {
            let b = match b {
                Party::Edge => 1,
                Party::Any => 2,
                Party::Time { .. } => 3,
                Party::Sprite(b) => 4 + u64::from(b.0),
            };
            u64::from(a.0) << 32 | b
        });
        [u64::from(self.owner_id) << 32 | u64::from(self.other_id), cause]
    }

    /// The last part parts only timers, whose order is that of the board.
    fn precedence(&self) -> (u8, Contact, usize) {
        (self.priority, self.contact(), self.edits.start)
    }
}

fn victim(edit: &Edit) -> Option<Handle> {
    match *edit {
        Edit::Kill(victim) | Edit::Mark(victim) => Some(victim),
        _ => None,
    }
}

impl Tick<'_> {
    pub(super) fn merge(&mut self) {
        let Lists { mut doomed, mut sums } = take(&mut self.scratch.merging);
        let (edits, mut intents) = (take(&mut self.scratch.edits), take(&mut self.scratch.intents));
        drop_repeated_ends(&mut intents, &edits);
        let edits_of = |intent: &Intent| &edits[intent.edits.clone()];

        // A killer is judged on the frozen board, so mutual kills both land. All else that the dead meant to do is lost.
        doomed.extend(intents.iter().flat_map(edits_of).filter_map(victim));
        doomed.sort_unstable();
        intents.retain(|intent| {
            let survives = intent.owner.is_none_or(|owner| doomed.binary_search(&owner).is_err());
            survives || edits_of(intent).iter().any(|edit| victim(edit).is_some())
        });

        // The first in precedence writes last, and so wins.
        intents.sort_unstable_by_key(Intent::precedence);
        self.apply_where(intents.iter().rev().flat_map(edits_of), |edit| {
            matches!(edit, Edit::Place(..) | Edit::Move(..) | Edit::Face(..) | Edit::SetSpeed(..) | Edit::Note(..))
        });
        let in_order = || intents.iter().flat_map(edits_of);
        self.apply_where(in_order(), |edit| matches!(edit, Edit::Cancel(_) | Edit::ZeroScore(_)));
        self.apply_where(in_order(), |edit| {
            matches!(edit, Edit::Witness { .. } | Edit::Pay { .. } | Edit::Count { .. } | Edit::Schedule { .. })
        });
        self.add_up(in_order(), &mut sums);
        self.apply_where(in_order(), |edit| matches!(edit, Edit::KillIfWeak(..)) || victim(edit).is_some());
        doomed.drain(..).for_each(|victim| self.apply(Edit::Cancel(victim)));

        intents.sort_unstable_by_key(|intent| (intent.cause, intent.contact(), intent.edits.start));
        for &edit in intents.iter().flat_map(edits_of) {
            match edit {
                Edit::Transform(old, _) if !self.board[old].is_alive() => {}
                Edit::Create(_) | Edit::Transform(..) | Edit::Retile(..) => self.apply(edit),
                _ => {}
            }
        }
        (self.scratch.edits, self.scratch.intents, self.scratch.merging) = (edits, intents, Lists { doomed, sums });
    }

    fn apply_where<'e>(&mut self, edits: impl Iterator<Item = &'e Edit>, is_due: fn(&Edit) -> bool) {
        for &edit in edits.filter(|edit| is_due(edit)) {
            if !self.is_spent() {
                self.apply(edit);
            }
        }
    }

    /// Applies one sum for each number of each sprite, so that it is clamped once.
    fn add_up<'e>(&mut self, edits: impl Iterator<Item = &'e Edit>, sums: &mut Vec<(Handle, Quantity, f64)>) {
        sums.extend(edits.filter_map(|edit| match *edit {
            Edit::Add(sprite, quantity, amount) => Some((sprite, quantity, amount)),
            _ => None,
        }));
        sums.sort_by_key(|&(sprite, quantity, _)| (self.board[sprite].id, quantity));
        for terms in sums.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            if !self.is_spent() {
                self.apply(Edit::Add(terms[0].0, terms[0].1, terms.iter().map(|term| term.2).sum()));
            }
        }
        sums.clear();
    }
}

/// A sprite dies once, and is transformed once. Of several intents of its own that do either, the first stands.
fn drop_repeated_ends(intents: &mut Vec<Intent>, edits: &[Edit]) {
    intents.sort_unstable_by_key(|intent| (intent.owner_id, intent.precedence()));
    let (mut killed, mut transformed) = (None, None);
    intents.retain(|intent| {
        let Some(owner) = intent.owner else { return true };
        let edits = &edits[intent.edits.clone()];
        if edits.iter().any(|edit| victim(edit) == Some(owner)) {
            killed.replace(owner) != Some(owner)
        } else if edits.iter().any(|edit| matches!(*edit, Edit::Transform(old, _) if old == owner)) {
            transformed.replace(owner) != Some(owner)
        } else {
            true
        }
    });
}
