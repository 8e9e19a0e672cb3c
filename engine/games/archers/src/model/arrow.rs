use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::named;
use crate::{Body, Id, Vec2};

/// An arrow that is not in a quiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Arrow {
    pub id: Id,
    pub arrow_type: ArrowType,
    pub state: ArrowState,
    pub body: Body,
    /// The player who shot it, if one did.
    pub player: Option<u8>,
    /// The archer who shot or dropped it.
    pub shooter: Id,
    /// -1, 0 or 1 on each axis: the direction of the launch, or of the last bounce or turn. Once the arrow is stuck or
    /// buried, the way that it points.
    pub heading: Vec2,
    /// The ticks since the launch, up to 255.
    pub age: u8,
    /// The ticks that it has been `shooting` or `falling`.
    pub timer: u8,
    /// The ticks until it explodes, or 0.
    pub fuse: u8,
    /// A laser's bounces, a bolt's turns, or a drill's ticks inside a solid.
    pub turns: u8,
    /// The block that it is stuck in, or the corpse that it is buried in.
    pub host: Option<Id>,
}

named! {
    pub enum ArrowType as "arrow type" {
        Normal = "normal",
        Bomb = "bomb",
        SuperBomb = "superBomb",
        Laser = "laser",
        Bramble = "bramble",
        Drill = "drill",
        Bolt = "bolt",
        Feather = "feather",
        Trigger = "trigger",
        Prism = "prism",
        Toy = "toy",
    }
}

named! {
    pub enum ArrowState as "state" {
        Shooting = "shooting",
        Gravity = "gravity",
        Drilling = "drilling",
        Stuck = "stuck",
        Buried = "buried",
        Falling = "falling",
        LayingOnGround = "layingOnGround",
    }
}

impl Arrow {
    pub const SIZE: Vec2 = Vec2::new(4, 4);

    pub const fn is_flying(&self) -> bool {
        matches!(self.state, ArrowState::Shooting | ArrowState::Gravity | ArrowState::Drilling)
    }

    pub const fn is_dangerous(&self) -> bool {
        self.is_flying() && !matches!(self.arrow_type, ArrowType::Toy)
    }

    pub const fn can_be_collected(&self) -> bool {
        match self.state {
            ArrowState::Falling => self.timer >= 10,
            _ => !self.is_flying(),
        }
    }
}
