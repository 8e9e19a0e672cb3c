use serde::Serialize;

use crate::{Direction, Kind, Point, SpriteType};

/// One thing in a level: a square with the side of a block.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprite {
    /// Never used again in the game.
    pub id: u32,
    pub kind: Kind,
    pub position: Point,
    /// Where it was before its latest update.
    pub last: Point,
    pub facing: Direction,
    /// In blocks a tick.
    pub speed: f64,
    pub health: i32,
    /// Whose avatar it is.
    pub player: Option<u8>,
    /// Killed in this tick, and removed at its end.
    pub(crate) marked: bool,
    /// A killed avatar, which stays.
    pub(crate) disabled: bool,
    pub(crate) shot: bool,
    /// As its type says, unless `transformToSingleton` has given it a direction.
    pub(crate) oriented: bool,
    // These four are described in `Details`.
    pub(crate) idle: u32,
    pub(crate) age: u32,
    pub(crate) course: Direction,
    pub(crate) count: u32,
}

impl Sprite {
    pub(crate) fn new(id: u32, kind: Kind, definition: &SpriteType, position: Point) -> Self {
        Self {
            id,
            kind,
            position,
            last: position,
            facing: definition.facing,
            speed: definition.speed,
            health: definition.health,
            player: None,
            marked: false,
            disabled: false,
            shot: false,
            oriented: definition.oriented,
            idle: 0,
            age: 0,
            course: Direction::NONE,
            count: 0,
        }
    }

    /// As [`new`](Self::new), after it has lain still for a while.
    pub(crate) fn rested(id: u32, kind: Kind, definition: &SpriteType, position: Point) -> Self {
        Self { idle: definition.cooldown, age: 1, ..Self::new(id, kind, definition, position) }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        !self.marked && !self.disabled
    }

    /// Whether an avatar made it.
    pub fn is_shot(&self) -> bool {
        self.shot
    }

    /// The way that it has moved in its latest update.
    pub fn heading(&self) -> Direction {
        Direction::between(self.last, self.position)
    }

    /// Begins an update. `idle` stops at the cooldown, so that a sprite at rest stops changing.
    #[inline]
    pub(crate) fn wake(&mut self, definition: &SpriteType) {
        self.last = self.position;
        self.idle = self.idle.saturating_add(1).min(definition.cooldown);
    }

    /// Moves by so many pixels, if its cooldown allows. Returns whether it did.
    #[inline]
    pub(crate) fn step(&mut self, definition: &SpriteType, direction: Direction, pixels: i32) -> bool {
        let pixels = if pixels == 0 { self.speed as i32 } else { pixels };
        let moves = pixels != 0 && direction != Direction::NONE && self.idle >= definition.cooldown;
        if moves {
            self.position = self.position.moved(direction, pixels);
            self.idle = 0;
        }
        moves
    }

    /// Steps at a speed, or at its own if that is 0. One that rotates in place may only turn. Returns whether it moved.
    #[inline]
    pub(crate) fn walk(&mut self, definition: &SpriteType, direction: Direction, speed: f64, block: i32) -> bool {
        if direction == Direction::NONE {
            return false;
        }
        if definition.rotates_in_place && self.oriented && self.facing != direction {
            self.facing = direction;
            return false;
        }
        let own = if self.speed > 0.0 { self.speed } else { 1.0 };
        self.step(definition, direction, pixels(if speed == 0.0 { own } else { speed }, block))
    }
}

/// A distance in blocks as whole pixels.
#[inline]
pub(crate) fn pixels(blocks: f64, block: i32) -> i32 {
    (blocks * f64::from(block)) as i32
}
