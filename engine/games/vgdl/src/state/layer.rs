use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::cells::Cells;
use crate::{Point, Sprite, SpriteType};

/// The sprites of one exact type, oldest first. Copies of a state share a layer until one of them changes it.
///
/// Methods that return a number give the work that they did.
#[derive(Debug)]
pub(crate) struct Layer(Arc<Contents>);

#[derive(Clone, Debug, Default)]
struct Contents {
    sprites: Vec<Sprite>,
    cells: Cells,
    /// Whether updates are known to change nothing.
    at_rest: bool,
}

impl Layer {
    pub(crate) fn new(sprites: Vec<Sprite>, definition: &SpriteType, block: i32) -> Self {
        let mut contents = Contents { sprites, ..Contents::default() };
        contents.cells.rebuild(&contents.sprites, block);
        contents.check_rest(definition);
        Self(Arc::new(contents))
    }

    #[inline]
    pub(crate) fn sprites(&self) -> &[Sprite] {
        &self.0.sprites
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.sprites.len()
    }

    #[inline]
    pub(crate) fn is_at_rest(&self) -> bool {
        self.0.at_rest || self.0.sprites.is_empty()
    }

    #[inline]
    pub(crate) fn is_indexed(&self) -> bool {
        self.0.cells.exists()
    }

    /// Whether no two of its sprites overlap, as far as is known.
    #[inline]
    pub(crate) fn is_spread_out(&self) -> bool {
        self.0.cells.are_apart()
    }

    /// Whether an update would only let its sprites come to rest.
    pub(crate) fn is_inert(&self, definition: &SpriteType) -> bool {
        self.0.is_inert(definition)
    }

    /// The whole update of an inert layer.
    pub(crate) fn rest(&mut self, definition: &SpriteType) -> usize {
        let contents = Arc::make_mut(&mut self.0);
        for sprite in &mut contents.sprites {
            sprite.wake(definition);
            sprite.age = 1;
        }
        contents.check_rest(definition);
        contents.sprites.len()
    }

    #[inline]
    pub(crate) fn change(&mut self, index: u16, block: i32, change: impl FnOnce(&mut Sprite)) -> usize {
        let contents = Arc::make_mut(&mut self.0);
        let sprite = &mut contents.sprites[usize::from(index)];
        let from = sprite.position;
        change(sprite);
        contents.at_rest = false;
        let moved = contents.cells.exists() && sprite.position != from;
        if moved { contents.cells.shift(index, from, sprite.position, block) } else { 0 }
    }

    pub(crate) fn push(&mut self, sprite: Sprite, block: i32) {
        let contents = Arc::make_mut(&mut self.0);
        contents.sprites.push(sprite);
        contents.cells.extend(&contents.sprites, block);
        contents.at_rest = false;
    }

    pub(crate) fn remove_marked(&mut self, block: i32) {
        let contents = Arc::make_mut(&mut self.0);
        contents.sprites.retain(|sprite| !sprite.marked);
        contents.cells.rebuild(&contents.sprites, block);
    }

    /// Visits, in no useful order, the sprites that overlap one at `place`.
    #[inline]
    pub(crate) fn overlapping(&self, place: Point, block: i32, mut visit: impl FnMut(u16, &Sprite)) -> usize {
        let Contents { sprites, cells, .. } = &*self.0;
        let mut looks = 1;
        let mut look = |index: u16, sprite: &Sprite| {
            looks += 1;
            if sprite.position.overlaps(place, block) {
                visit(index, sprite);
            }
        };
        if cells.exists() {
            cells.around(place, block, |index| look(index, &sprites[usize::from(index)]));
        } else {
            (0..).zip(sprites).for_each(|(index, sprite)| look(index, sprite));
        }
        looks
    }
}

impl Contents {
    fn is_inert(&self, definition: &SpriteType) -> bool {
        definition.is_inert() && (definition.is_static() || self.sprites.iter().all(|sprite| !sprite.oriented))
    }

    fn check_rest(&mut self, definition: &SpriteType) {
        let rests = |sprite: &Sprite| sprite.last == sprite.position && sprite.idle == definition.cooldown;
        self.at_rest = self.is_inert(definition) && self.sprites.iter().all(|sprite| rests(sprite) && sprite.age == 1);
    }
}

impl Clone for Layer {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    /// A layer that this copy has changed is likely to change again, so it keeps its memory.
    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.0, &source.0) {
            return;
        }
        match Arc::get_mut(&mut self.0) {
            Some(own) if !source.0.at_rest => {
                own.sprites.clone_from(&source.0.sprites);
                own.cells.clone_from(&source.0.cells);
                own.at_rest = false;
            }
            _ => *self = source.clone(),
        }
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sprites().serialize(serializer)
    }
}
