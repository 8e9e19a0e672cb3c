use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::named;
use crate::{ArrowType, Id, ItemType, Kind, RoundEnd, Vec2};

/// Something that happened in a tick. `at` is a centre, in px, and `player` is `None` for an enemy archer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Jumped {
        player: Option<u8>,
        at: Vec2,
        jump: Jump,
    },
    /// `speed` is that of the fall, in u a tick.
    Landed {
        player: Option<u8>,
        at: Vec2,
        speed: i32,
    },
    Dodged {
        player: Option<u8>,
        at: Vec2,
        direction: Vec2,
    },
    GrabbedLedge {
        player: Option<u8>,
        at: Vec2,
    },
    Shot {
        player: Option<u8>,
        at: Vec2,
        direction: Vec2,
        arrow_type: ArrowType,
    },
    Caught {
        player: Option<u8>,
        at: Vec2,
        arrow_type: ArrowType,
    },
    /// A resting arrow went into a quiver.
    Collected {
        player: Option<u8>,
        at: Vec2,
        arrow_type: ArrowType,
    },
    Stomped {
        player: Option<u8>,
        at: Vec2,
        target: Id,
    },
    PickedUp {
        player: u8,
        at: Vec2,
        item: ItemType,
    },
    ShieldBroke {
        player: Option<u8>,
        at: Vec2,
    },
    Died(Death),
    /// By a teammate, or with a new life in a quest.
    Revived {
        player: u8,
        at: Vec2,
    },
    ArrowStuck {
        at: Vec2,
        arrow_type: ArrowType,
    },
    /// It was deflected, or a laser bounced, or a bolt turned.
    ArrowTurned {
        at: Vec2,
        arrow_type: ArrowType,
    },
    Exploded {
        at: Vec2,
        radius: i32,
    },
    /// An enemy, a chest or a prism came into the world.
    Appeared {
        id: Id,
        kind: Kind,
        at: Vec2,
    },
    ChestOpened {
        id: Id,
        at: Vec2,
    },
    /// An enemy began an attack, or fired.
    Attacked {
        id: Id,
        kind: Kind,
        at: Vec2,
    },
    /// An enemy took a hit and lives.
    Wounded {
        id: Id,
        kind: Kind,
        at: Vec2,
    },
    /// An enemy was killed.
    Slain {
        id: Id,
        kind: Kind,
        at: Vec2,
        killer: Option<u8>,
    },
    /// A block, a prop or a shot was destroyed.
    Broke {
        id: Id,
        kind: Kind,
        at: Vec2,
        size: Vec2,
    },
    /// The intro is over.
    RoundBegan {
        round: u32,
    },
    RoundEnded(RoundEnd),
    MiasmaRose,
    WaveBegan {
        wave: u32,
    },
    WaveCleared {
        wave: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Jump {
    Ground,
    Wall,
    Ledge,
    Wings,
    /// Thrown by a jump pad or hot coals.
    Launched,
}

/// A player's death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Death {
    pub player: u8,
    /// The player to blame, who may be the victim.
    pub killer: Option<u8>,
    pub cause: Cause,
    /// In px.
    pub at: Vec2,
}

named! {
    pub enum Cause as "cause" {
        Arrow = "arrow",
        Explosion = "explosion",
        Brambles = "brambles",
        JumpedOn = "jumpedOn",
        Lava = "lava",
        Shock = "shock",
        SpikeBall = "spikeBall",
        FallingObject = "fallingObject",
        Squish = "squish",
        Miasma = "miasma",
        Enemy = "enemy",
    }
}
