use serde::Serialize;

use crate::{Note, Topic};

/// The numbers that few sprites have, such as resources. They are kept apart so that a sprite stays small and `Copy`.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Notes(Vec<Note>);

impl Notes {
    pub(crate) fn new(mut notes: Vec<Note>) -> Self {
        notes.sort_by_key(|note| (note.sprite, note.topic));
        Self(notes)
    }

    pub(crate) fn all(&self) -> &[Note] {
        &self.0
    }

    pub(crate) fn of(&self, sprite: u32) -> &[Note] {
        &self.0[self.range(sprite)]
    }

    pub(crate) fn get(&self, sprite: u32, topic: Topic) -> i32 {
        self.find(sprite, topic).map_or(0, |index| self.0[index].value)
    }

    pub(crate) fn set(&mut self, sprite: u32, topic: Topic, value: i32) {
        match (self.find(sprite, topic), value) {
            (Ok(index), 0) => drop(self.0.remove(index)),
            (Ok(index), _) => self.0[index].value = value,
            (Err(_), 0) => {}
            (Err(index), _) => self.0.insert(index, Note { sprite, topic, value }),
        }
    }

    pub(crate) fn forget(&mut self, sprites: impl Iterator<Item = u32>) {
        for sprite in sprites {
            let range = self.range(sprite);
            self.0[range].iter_mut().for_each(|note| note.value = 0);
        }
        self.0.retain(|note| note.value != 0);
    }

    /// Gives the newest sprite all the resources of another.
    pub(crate) fn hand_down(&mut self, from: u32, newest: u32) {
        for index in self.range(from) {
            if let note @ Note { topic: Topic::Resource(_), .. } = self.0[index] {
                self.0.push(Note { sprite: newest, ..note });
            }
        }
    }

    fn range(&self, sprite: u32) -> std::ops::Range<usize> {
        self.0.partition_point(|note| note.sprite < sprite)..self.0.partition_point(|note| note.sprite <= sprite)
    }

    fn find(&self, sprite: u32, topic: Topic) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(sprite, topic), |note| (note.sprite, note.topic))
    }
}
