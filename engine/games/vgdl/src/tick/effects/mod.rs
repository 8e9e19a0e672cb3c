//! Each effect, written once for both schedules.

mod births;
mod deaths;
mod moves;
mod numbers;

use super::Tick;
use super::edit::{Birth, Edit, Quantity};
use crate::Effect;
use crate::state::Handle;

/// What a rule fires on. A timer's may have no `a`, and only a collision's has a `b`.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) rule: u16,
    pub(super) a: Option<Handle>,
    pub(super) b: Option<Handle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Done,
    /// Done, for these points in place of the rule's.
    Worth([i32; 2]),
    /// Nothing happened, but the rule pays all the same.
    Idle,
    /// Its condition did not hold, so the rule pays nothing.
    Unmet,
}

impl Verdict {
    fn met(condition: bool) -> Self {
        if condition { Self::Done } else { Self::Unmet }
    }

    fn happened(something: bool) -> Self {
        if something { Self::Done } else { Self::Idle }
    }
}

impl Tick<'_> {
    pub(super) fn affect(&mut self, effect: &Effect, meeting: Meeting) -> Verdict {
        self.try_effect(effect, meeting).unwrap_or(Verdict::Idle)
    }

    /// `None` if the effect needs a sprite that the meeting lacks.
    fn try_effect(&mut self, effect: &Effect, Meeting { rule, a, b }: Meeting) -> Option<Verdict> {
        match *effect {
            Effect::StepBack => self.edit(Edit::Cancel(a?)),
            Effect::StepBackFlush => self.step_back_flush(a?, b),
            Effect::UndoAll { ref except } => self.undo_all(except),
            Effect::TurnAround => self.turn_around(a?),
            Effect::ReverseDirection => self.edit(Edit::Face(a?, -self.board[a?].facing)),
            Effect::FlipDirection => {
                let edit = Edit::Face(a?, self.draw_direction());
                self.edit(edit);
            }
            Effect::BounceForward => self.bounce_forward(a?, b?),
            Effect::PullWithIt { onto } => self.pull_with_it(rule, a?, b?, onto),
            Effect::WrapAround { offset } => self.wrap_around(a?, offset),
            Effect::TeleportToExit => self.teleport(a?, b?),
            Effect::Align { orient } => self.align(a?, b?, orient),
            Effect::AttractGaze { chance, align } => return Some(self.attract_gaze(a?, b?, chance, align)),
            Effect::Convey { gusty } => self.convey(a?, b?, gusty),
            Effect::SlipForward { chance } => return Some(self.slip_forward(a?, chance)),

            Effect::Kill => self.edit(Edit::Kill(a?)),
            Effect::KillIf(test) => return self.kill_if(a?, b, test),
            Effect::KillForPrice(price) => return Some(self.kill_for_price(a?, b?, price)),
            Effect::KillBoth => [a, b].into_iter().flatten().for_each(|victim| self.edit(Edit::Kill(victim))),
            Effect::KillAll(kind) => self.each_of(kind, |tick, victim| tick.edit(Edit::Kill(victim))),
            Effect::Retile(into) => self.edit(Edit::Retile(b?, into)),

            Effect::Transform(transform) => return Some(self.transform_if_able(a?, b, transform)),
            Effect::TransformAll { from, transform } => self.each_of(from, |tick, each| {
                tick.transform(each, b, transform, true);
            }),
            Effect::TransformIfCount { counted, least, most, transform, otherwise } => {
                let met = (least..=most).contains(&self.census(counted));
                let into = if met { Some(transform.into) } else { otherwise };
                if let (Some(into), false) = (into, self.board[a?].disabled) {
                    self.transform(a?, b, crate::Transform { into, ..transform }, true);
                }
                return Some(Verdict::met(met));
            }
            Effect::TransformToRandomChild(transform) => return self.transform_at_random(a?, b, transform),
            Effect::TransformToSingleton { into, others_into, face_away } => {
                self.take_over(a?, b.filter(|_| face_away), into, others_into);
            }

            Effect::Clone => return Some(self.clone_sprite(a?)),
            Effect::Spawn { kind, chance } => {
                let birth = Birth::of(kind, self.board[a?].position);
                return Some(Verdict::happened(self.dice.chance(chance) && self.create(birth)));
            }
            Effect::SpawnIf { kind, chance, test, spend } => {
                let met = self.dice.chance(chance) && self.passes(test, a?, b)?;
                if met {
                    self.create(Birth::of(kind, self.board[a?].position));
                    if let Some(price) = spend {
                        self.take(a?, price);
                    }
                }
                return Some(Verdict::met(met));
            }
            Effect::SpawnBeside { kind, chance, side, behind } => {
                return Some(self.spawn_beside(b?, kind, chance, side, behind));
            }
            Effect::SpawnIfVariety { kind, otherwise, counted, count, pairs } => {
                let met = self.census(counted) == count && self.variety(counted) / 2 == pairs;
                if let Some(kind) = if met { Some(kind) } else { otherwise } {
                    self.create(Birth::of(kind, self.board[a?].position));
                }
                return Some(Verdict::met(met));
            }
            Effect::UpdateSpawnType { spawners, product } => self.update_spawn_type(spawners, product, b),

            Effect::Collect { kill } => return Some(self.collect(a?, b?, kill)),
            Effect::CollectIfHeld { held, kill } => return Some(self.collect_if_held(a?, b?, held, kill)),
            Effect::ChangeResource { change, kill_second } => {
                return Some(self.change_resource(a?, change, b.filter(|_| kill_second)));
            }
            Effect::Spend(price) => self.take(a?, price),
            Effect::Hurt { by, fatal_at, bounty, victim } => {
                let victim = victim.and_then(|kind| self.first_of_last(kind)).or(a)?;
                return Some(self.hurt(victim, by, fatal_at, bounty));
            }
            Effect::Heal { by, to_max, kill_second } => {
                return Some(self.heal(a?, by, to_max, b.filter(|_| kill_second)));
            }
            Effect::SetSpeed { of, speed } => self.each_member(of, |tick, each| tick.edit(Edit::SetSpeed(each, speed))),
            Effect::AddSpeed { of, by } => {
                self.each_member(of, |tick, each| tick.edit(Edit::Add(each, Quantity::Speed, by)));
            }
            Effect::HalveSpeed => self.edit(Edit::SetSpeed(a?, self.board[a?].speed / 2.0)),
            Effect::RemoveScore { of, kill_second } => self.remove_score(a, of, b.filter(|_| kill_second)),

            Effect::Shield { from, name } => {
                let shield = (a?.kind, from, name);
                self.charge(self.scratch.shields.len());
                if !self.scratch.shields.contains(&shield) {
                    self.scratch.shields.push(shield);
                }
            }
            Effect::AddTimer { delay, .. } => self.edit(Edit::Schedule { rule, added: true, delay }),
        }
        Some(Verdict::Done)
    }
}
