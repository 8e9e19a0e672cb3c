//! The classes that run after other sprites, or from them.

use super::Tick;
use super::edit::Edit;
use super::updates::Actor;
use crate::{Chaser, Direction, Kind, Pursuit, Sprite, Topic};

impl Tick<'_> {
    pub(super) fn chase(&mut self, me: &mut Actor, chaser: &Chaser) {
        if chaser.blunder.is_some_and(|chance| self.dice.chance(chance)) {
            me.walk(self.draw_direction());
            return;
        }
        match chaser.pursuit {
            Pursuit::Direct | Pursuit::Alternate | Pursuit::InSight => self.close_in(me, chaser),
            Pursuit::Path => {
                self.find_targets(&me.sprite, chaser);
                match self.scratch.targets.first() {
                    Some(&target) => _ = self.follow_path(me, self.world.cell_number_at(self.board[target].position)),
                    None => self.wander(me, chaser.idle),
                }
            }
            Pursuit::Dogged { .. } => self.hound(me, chaser),
        }
    }

    fn close_in(&mut self, me: &mut Actor, chaser: &Chaser) {
        self.find_targets(&me.sprite, chaser);
        let from = me.sprite.position;
        self.scratch.ways.clear();
        for target in self.scratch.targets.iter().map(|&target| self.board[target].position) {
            let distance = from.distance(target);
            if chaser.range.is_none_or(|range| distance <= range) {
                let helps = |&way: &Direction| (from.moved(way, 1).distance(target) > distance) == chaser.fleeing;
                self.scratch.ways.extend(Direction::ALL.into_iter().filter(helps));
            }
        }
        match self.dice.pick(&self.scratch.ways) {
            Some(way) => _ = me.walk(way),
            None => self.wander(me, chaser.idle),
        }
    }

    /// Keeps after one target until it is exactly on it.
    fn hound(&mut self, me: &mut Actor, chaser: &Chaser) {
        let kept = self.board.notes.get(me.sprite.id, Topic::Target).checked_sub(1).and_then(|id| {
            let kinds = chaser.targets.iter().flat_map(|&kind| self.rules.members(kind));
            self.work += kinds.clone().map(|&kind| 1 + self.board.layer(kind).len() as u64).sum::<u64>();
            kinds.into_iter().find_map(|&kind| self.board.find(kind, u32::try_from(id).ok()?))
        });
        let target = kept.filter(|&target| self.board[target].position != me.sprite.position).or_else(|| {
            self.find_targets(&me.sprite, chaser);
            match chaser.pursuit {
                Pursuit::Dogged { random_target: true } => self.dice.pick(&self.scratch.targets),
                _ => self.scratch.targets.first().copied(),
            }
        });
        self.edit(Edit::Note(me.handle, Topic::Target, target.map_or(0, |target| self.board[target].id as i32 + 1)));
        let Some(target) = target else {
            me.walk(self.draw_direction());
            return;
        };

        let cell = self.world.cell_number_at(self.board[target].position);
        if self.follow_path(me, cell) {
            self.edit(Edit::Note(me.handle, Topic::Goal, cell.map_or(0, |cell| cell as i32 + 1)));
        } else {
            self.follow_path(me, usize::try_from(self.board.notes.get(me.sprite.id, Topic::Goal) - 1).ok());
        }
    }

    /// Lists the nearest targets, or all of them for a chaser that picks one at random.
    fn find_targets(&mut self, me: &Sprite, chaser: &Chaser) {
        self.scratch.targets.clear();
        let kind: &Kind = match &chaser.targets[..] {
            [] => return,
            [only] => only,
            several => &several[self.dice.below(several.len())],
        };
        let prefers_exact = matches!(chaser.pursuit, Pursuit::Direct | Pursuit::InSight | Pursuit::Path);
        let exact = prefers_exact && self.board.layer(*kind).len() > 0 && !self.rules.dialect().is_python();
        let kinds = if exact { std::slice::from_ref(kind) } else { self.rules.members(*kind) };
        self.charge(kinds.len() + self.board.total(kinds));

        let mut nearest = u32::MAX;
        for target in kinds.iter().flat_map(|&kind| self.board.handles(kind)) {
            let place = self.board[target].position;
            let distance = match chaser.pursuit {
                Pursuit::InSight if !sees(me, Direction::between(me.position, place)) => continue,
                Pursuit::Dogged { random_target: true } => 0,
                _ => me.position.distance(place),
            };
            if distance < nearest {
                nearest = distance;
                self.scratch.targets.clear();
            }
            if distance == nearest {
                self.scratch.targets.push(target);
            }
        }
    }
}

fn sees(me: &Sprite, bearing: Direction) -> bool {
    me.course != Direction::NONE && (bearing == me.course || bearing == Direction::NONE)
}
