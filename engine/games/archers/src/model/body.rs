use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Rect, UNIT, Vec2};

/// Archers, arrows and entities share one run of ids, in order of creation.
pub type Id = u32;

/// A box in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Body {
    /// The exact centre, in u, inside the world.
    pub pos: Vec2,
    /// In u a tick.
    pub speed: Vec2,
    /// How `pos` changed in the last tick, in u. A new projectile has its launch speed here, and anything else new 0.
    pub moved: Vec2,
    /// In px.
    pub size: Vec2,
}

impl Body {
    /// The pixel nearest to `pos`.
    pub const fn center(&self) -> Vec2 {
        Vec2::new((self.pos.x + UNIT / 2) / UNIT, (self.pos.y + UNIT / 2) / UNIT).wrapped()
    }

    pub const fn rect(&self) -> Rect {
        Rect::around(self.center(), self.size)
    }
}
