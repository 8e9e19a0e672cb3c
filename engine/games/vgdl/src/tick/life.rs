//! Applies the edits by which sprites come and go.

use super::Tick;
use super::edit::{Birth, Facing, Rebirth};
use crate::state::{Board, Handle};
use crate::{Class, Direction, Event, Kind, Point, Runaway, Sprite, limits};

impl Tick<'_> {
    pub(super) fn kill(&mut self, handle: Handle, avatars_stay: bool) {
        if self.board[handle].is_alive() {
            self.record(|board| Event::Killed((&board[handle]).into()));
        }
        self.retire(handle, avatars_stay);
    }

    fn retire(&mut self, handle: Handle, avatars_stay: bool) {
        if avatars_stay && self.rules[handle.kind].is_avatar() && !self.rules.dialect().is_python() {
            return self.change(handle, |avatar| avatar.disabled = true);
        }
        self.change(handle, |sprite| sprite.marked = true);
        if !self.scratch.littered.contains(&handle.kind) {
            self.scratch.littered.push(handle.kind);
        }
    }

    /// A sprite that is not yet on the board, or `None` if the board is full.
    fn conceive(&mut self, kind: Kind, at: Point) -> Option<Sprite> {
        if self.board.population > limits::SPRITES {
            self.stop(Runaway::Sprites);
            return None;
        }
        self.board.population += 1;
        self.board.next_id += 1;
        Some(Sprite::new(self.board.next_id - 1, kind, &self.rules[kind], at))
    }

    pub(super) fn bear(&mut self, Birth { kind, at, facing, shot }: Birth) {
        if let Some(sprite) = self.has_room_for(kind).then(|| self.conceive(kind, at)).flatten() {
            let sprite = Sprite { facing: facing.unwrap_or(sprite.facing), shot, ..sprite };
            self.board.layers[kind.index()].push(sprite, self.block);
            self.record(|_| Event::Created((&sprite).into()));
        }
    }

    pub(super) fn retile(&mut self, handle: Handle, into: Option<Kind>) {
        if self.board[handle].is_alive() {
            self.kill(handle, true);
            if let Some(kind) = into {
                self.bear(Birth::of(kind, self.board[handle].position));
            }
        }
    }

    pub(super) fn replace(&mut self, handle: Handle, rebirth: Rebirth) {
        let (old, definition) = (self.board[handle], &self.rules[rebirth.into]);
        let allowed = rebirth.ignores_singletons || self.has_room_for(rebirth.into);
        let Some(mut new) = allowed.then(|| self.conceive(rebirth.into, old.position)).flatten() else { return };

        let both_oriented = new.oriented && old.oriented;
        let has_own = new.facing != Direction::NONE || definition.class == Class::RandomMissile;
        new.facing = match rebirth.facing {
            Facing::OwnOrOld if both_oriented && (!has_own || self.rules.dialect().is_python()) => old.facing,
            Facing::OldIfOriented if both_oriented => old.facing,
            Facing::Old => old.facing,
            Facing::Towards(facing) => facing,
            Facing::OwnOrOld | Facing::OldIfOriented => new.facing,
        };
        new.oriented |= matches!(rebirth.facing, Facing::Towards(_));
        new.last = old.last;
        if rebirth.keeps_health {
            new.health = old.health;
        }
        if !self.rules.dialect().is_python() {
            self.charge(self.board.notes.of(old.id).len());
            self.board.notes.hand_down(old.id, new.id);
        }
        if let (Some(player), true) = (old.player, definition.is_avatar()) {
            self.charge(self.board.layer(new.kind).len());
            if let Some(superseded) = self.board.avatar(player.into()).filter(|&current| current != handle) {
                self.change(superseded, |avatar| avatar.player = None);
            }
            new.player = Some(player);
            self.board.players[usize::from(player)].avatar = Some((new.kind, new.id));
        }
        self.board.layers[new.kind.index()].push(new, self.block);
        self.retire(handle, !definition.is_avatar());
        self.record(|_| Event::Transformed { from: (&old).into(), into: (&new).into() });
    }

    pub(super) fn remove_marked(&mut self) {
        while let Some(kind) = self.scratch.littered.pop() {
            let Board { layers, notes, players, population, .. } = &mut *self.board;
            let layer = &mut layers[kind.index()];
            let (before, gone) = (layer.len(), layer.sprites().iter().filter(|it| it.marked).map(|it| it.id));
            for player in players {
                player.avatar.take_if(|&mut (own, id)| own == kind && gone.clone().any(|gone| gone == id));
            }
            notes.forget(gone);
            layer.remove_marked(self.block);
            *population -= before - layer.len();
            let work = before + notes.all().len();
            self.charge(work);
        }
    }
}
