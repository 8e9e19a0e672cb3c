use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::named;
use crate::{Action, ArrowType, Body, Id, Team, Vec2};

/// A living player, or an enemy archer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Archer {
    pub id: Id,
    /// The seat, or `None` for an enemy archer.
    pub player: Option<u8>,
    pub team: Team,
    pub body: Body,
    pub state: ArcherState,
    /// -1 or 1.
    pub facing: i32,
    /// -1, 0 or 1 on each axis, and never both 0. It follows the keys even while the bow is down.
    pub aim: Vec2,
    /// The bow is drawn.
    pub aiming: bool,
    pub quiver: Quiver,
    /// The buttons of the last tick. A press is a button held now and not then.
    pub held: Action,
    pub on_ground: bool,
    /// There is a solid within 2 px on either side.
    pub on_wall: bool,
    pub shield: bool,
    pub wings: bool,
    pub boots: bool,
    /// The sole leader wears a crown in place of a hat.
    pub crown: bool,
    pub timers: Timers,
}

named! {
    pub enum ArcherState as "state" {
        Normal = "normal",
        Ducking = "ducking",
        Dodging = "dodging",
        LedgeGrab = "ledgeGrab",
        /// In a round's intro, or inside a prism.
        Frozen = "frozen",
        /// Only a killed enemy archer.
        Dying = "dying",
    }
}

/// Each counts the ticks left, down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Timers {
    /// Of a dodge, of dying, or of an enemy archer's aim.
    pub state: u8,
    /// Until the next dodge is allowed.
    pub dodge_cooldown: u8,
    /// In which a jump still counts as one from the ground.
    pub grace: u8,
    /// In which a press of jump is remembered.
    pub jump_buffer: u8,
    /// In which holding jump halves gravity.
    pub rise: u8,
    /// In which the direction counts as away from the wall that was left. Its sign is that direction.
    pub wall_jump: i8,
    /// Until a ledge can be grabbed again.
    pub regrab: u8,
    /// Until the wings can beat again.
    pub flap: u8,
    pub immune: u8,
    /// Until the bow can be drawn again.
    pub reload: u8,
    /// In which the archer is faint, and arrows do not seek it.
    pub mirror: u16,
}

impl Archer {
    pub const SIZE: Vec2 = Vec2::new(8, 14);
    pub const DUCKING_SIZE: Vec2 = Vec2::new(8, 8);

    pub const fn is_enemy(&self) -> bool {
        self.player.is_none()
    }

    pub const fn is_dead(&self) -> bool {
        matches!(self.state, ArcherState::Dying)
    }

    /// Whether it could stomp.
    pub const fn can_hurt(&self) -> bool {
        !matches!(self.state, ArcherState::Frozen | ArcherState::Dying)
    }

    /// From the start of a dodge until the next is allowed.
    pub const fn dodge_cooldown(&self) -> bool {
        matches!(self.state, ArcherState::Dodging) || self.timers.dodge_cooldown > 0
    }
}

/// An archer's arrows, the next shot first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Quiver([Option<ArrowType>; Quiver::CAPACITY]);

impl Quiver {
    pub const CAPACITY: usize = 6;

    pub fn iter(&self) -> impl Iterator<Item = ArrowType> + Clone + use<> {
        self.0.into_iter().flatten()
    }

    pub const fn first(&self) -> Option<ArrowType> {
        self.0[0]
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    pub const fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub const fn is_full(&self) -> bool {
        self.0[Self::CAPACITY - 1].is_some()
    }
}

/// Keeps as many as fit.
impl FromIterator<ArrowType> for Quiver {
    fn from_iter<I: IntoIterator<Item = ArrowType>>(arrows: I) -> Self {
        let mut arrows = arrows.into_iter().fuse();
        Self(std::array::from_fn(|_| arrows.next()))
    }
}
