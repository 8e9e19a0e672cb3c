use super::Verdict;
use crate::state::Handle;
use crate::tick::Tick;
use crate::tick::edit::Edit;
use crate::{Amount, Direction, Sprite, Test};

impl Tick<'_> {
    pub(super) fn kill_if(&mut self, a: Handle, b: Option<Handle>, test: Test) -> Option<Verdict> {
        let passes = self.passes(test, a, b)?;
        if passes {
            self.edit(Edit::Kill(a));
        }
        Some(match test {
            Test::ScoreNegative | Test::OtherAlive | Test::SlowerThan(_) | Test::FasterThan(_) => {
                Verdict::happened(passes)
            }
            _ => Verdict::met(passes),
        })
    }

    pub(super) fn kill_for_price(&mut self, a: Handle, b: Handle, price: Amount) -> Verdict {
        let affordable = self.board.holding(&self.board[b], price.resource) >= price.units;
        if affordable {
            self.edit(Edit::Kill(a));
            self.take(b, price);
        }
        Verdict::met(affordable)
    }

    /// `None` if the test needs a `b`, and there is none.
    pub(super) fn passes(&self, test: Test, a: Handle, b: Option<Handle>) -> Option<bool> {
        let (a, b) = (&self.board[a], b.map(|b| &self.board[b]));
        let held = |sprite, amount: Amount| self.board.holding(sprite, amount.resource);
        Some(match test {
            Test::HasAtLeast(amount) => held(a, amount) >= amount.units,
            Test::HasAtMost(amount) => held(a, amount) <= amount.units,
            Test::OtherHasAtLeast(amount) => held(b?, amount) >= amount.units,
            Test::OtherHasAtMost(amount) => held(b?, amount) <= amount.units,
            Test::FromAbove => b?.position.y > b?.last.y && a.last.y > b?.last.y + self.block / 2,
            Test::Frontal => a.heading() == Direction::NONE || a.heading() == -b?.heading(),
            Test::NotFrontal => a.heading() == Direction::NONE || a.heading() != -b?.heading(),
            Test::ScoreNegative => self.board.players[usize::from(a.player.unwrap_or(0))].score < 0,
            Test::OtherAlive => !b?.marked,
            Test::SlowerThan(limit) => self.relative_speed(a, b?) < limit,
            Test::FasterThan(limit) => self.relative_speed(a, b?) > limit,
        })
    }

    fn relative_speed(&self, a: &Sprite, b: &Sprite) -> f64 {
        if self.rules[a.kind].is_static() {
            b.speed
        } else if self.rules[b.kind].is_static() {
            a.speed
        } else {
            let ([ax, ay], [bx, by]) = (a.facing.unit(), b.facing.unit());
            ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
        }
    }
}
