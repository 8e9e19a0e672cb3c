//! What stops a body: the fixed tiles, and the entities that are solid just now.

use crate::{CELL, Entity, Grid, Id, Kind, Rect, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) id: Id,
    pub(super) kind: Kind,
    pub(super) rect: Rect,
}

impl Block {
    /// A body that is already inside it may leave.
    fn stops(&self, rect: Rect, step: Vec2) -> bool {
        self.rect.overlaps(rect.shifted(step)) && !self.rect.overlaps(rect) && (step.y < 0 || !self.kind.is_one_way())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Tile,
    Block(Id),
}

pub(super) struct Terrain<'a> {
    grid: &'a Grid,
    blocks: &'a mut Vec<Block>,
}

impl<'a> Terrain<'a> {
    pub(super) fn new(grid: &'a Grid, blocks: &'a mut Vec<Block>) -> Self {
        Self { grid, blocks }
    }

    /// Takes note of where the solid entities are.
    pub(super) fn survey(&mut self, entities: &[Entity]) {
        let block = |entity: &Entity| Block { id: entity.id, kind: entity.kind, rect: entity.body.rect() };
        self.blocks.clear();
        self.blocks.extend(entities.iter().filter(|entity| entity.is_collidable()).map(block));
    }

    pub(super) fn relocate(&mut self, id: Id, rect: Rect) {
        self.blocks.iter_mut().filter(|block| block.id == id).for_each(|block| block.rect = rect);
    }

    /// What stops a box from making a one-pixel step.
    pub(super) fn obstacle(&self, rect: Rect, step: Vec2) -> Option<Obstacle> {
        match self.blocks.iter().find(|block| block.stops(rect, step)) {
            Some(block) => Some(Obstacle::Block(block.id)),
            None => self.grid.overlaps(rect.shifted(step)).then_some(Obstacle::Tile),
        }
    }

    pub(super) fn blocks(&self, rect: Rect, step: Vec2) -> bool {
        self.obstacle(rect, step).is_some()
    }

    /// One-way platforms do not count.
    pub(super) fn is_solid(&self, rect: Rect) -> bool {
        self.grid.overlaps(rect)
            || self.blocks.iter().any(|block| !block.kind.is_one_way() && block.rect.overlaps(rect))
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    /// Whether this is the centre of a prism.
    pub(super) fn imprisons(&self, center: Vec2) -> bool {
        self.of_kind(Kind::Prism).any(|prism| prism.rect.center() == center)
    }

    /// Whether no fixed tile lies between a point and the end of an offset from it.
    pub(super) fn is_in_sight(&self, from: Vec2, offset: Vec2) -> bool {
        let steps = offset.x.abs().max(offset.y.abs());
        (1..steps)
            .map(|step| from + offset * step / steps)
            .all(|point| !self.grid.is_solid(point.x.div_euclid(CELL), point.y.div_euclid(CELL)))
    }
}
