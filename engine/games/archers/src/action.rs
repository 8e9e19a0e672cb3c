use std::fmt::{self, Write};
use std::ops::{BitOr, BitOrAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Vec2;

/// The buttons held for one tick, a bit each. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Action(pub u8);

/// The protocol's letter for each bit, from the lowest.
const LETTERS: &str = "lrjszdua";

impl Action {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const JUMP: Self = Self(4);
    /// Hold it to aim, and let go to fire.
    pub const SHOOT: Self = Self(8);
    pub const DODGE: Self = Self(16);
    pub const DOWN: Self = Self(32);
    pub const UP: Self = Self(64);
    /// Moves the first arrow to the back of the quiver.
    pub const ROTATE: Self = Self(128);

    /// Reads letters such as `"jr"`. Other characters are ignored.
    pub fn from_letters(letters: &str) -> Self {
        Self(letters.chars().filter_map(|letter| LETTERS.find(letter)).fold(0, |bits, bit| bits | 1 << bit))
    }

    /// The direction keys that match the signs of a vector.
    pub fn toward(direction: Vec2) -> Self {
        let key = |sign: i32, less, more| [less, Self::NONE, more][(sign.signum() + 1) as usize];
        key(direction.x, Self::LEFT, Self::RIGHT) | key(direction.y, Self::DOWN, Self::UP)
    }

    /// Whether all of these buttons are held.
    pub const fn holds(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// -1, 0 or 1 on each axis. Opposite keys cancel.
    pub fn direction(self) -> Vec2 {
        let axis = |less, more| i32::from(self.holds(more)) - i32::from(self.holds(less));
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::DOWN, Self::UP))
    }
}

impl BitOr for Action {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Action {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The protocol's letters.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        LETTERS
            .char_indices()
            .filter(|(bit, _)| self.0 >> bit & 1 == 1)
            .try_for_each(|(_, letter)| f.write_char(letter))
    }
}
