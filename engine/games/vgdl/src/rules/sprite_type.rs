use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Class;
use crate::{Action, Direction};

/// A sprite type, by its index in [`Rules::types`](super::Rules::types).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Kind(pub u16);

impl Kind {
    /// Every game has these two, declared or not.
    pub const WALL: Self = Self(0);
    pub const AVATAR: Self = Self(1);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One line of a `SpriteSet`, with all that it inherits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteType {
    pub name: String,
    pub parent: Option<Kind>,
    pub class: Class,
    /// In blocks a tick.
    pub speed: f64,
    /// The ticks from one step to the next.
    pub cooldown: u32,
    /// Whether its sprites face somewhere, and so can drift.
    pub oriented: bool,
    pub facing: Direction,
    /// Whether a new direction first costs a tick of turning.
    pub rotates_in_place: bool,
    pub singleton: bool,
    pub health: i32,
    /// What a full health bar stands for.
    pub max_health: i32,
    pub health_limit: i32,
    pub time_to_live: Option<u32>,
    /// How many blocks it conveys other sprites.
    pub strength: f64,
    /// A portal's exit, or whatever else the type's `stype` names.
    pub exit: Option<Kind>,
    /// Whether bots are told that it is a portal.
    pub portal: bool,
    /// By player: withheld from that bot under the setting `conceal`.
    pub hidden: [bool; 2],
    pub look: Look,
}

/// How to draw a type. None of it affects play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// As written, such as `oryx/wall3`.
    pub img: Option<String>,
    /// Red, green and blue.
    pub color: Option<[u8; 3]>,
    /// By player.
    pub invisible: [bool; 2],
    /// The share of a block that the picture fills.
    pub shrink: f64,
    pub autotiling: bool,
    pub draw_arrow: bool,
}

/// The rough sort of a sprite: the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Avatar,
    Resource,
    Portal,
    Npc,
    Static,
    /// Made by an avatar.
    Shot,
    Movable,
}

impl SpriteType {
    /// A type with the defaults of its class.
    pub fn new(name: &str, class: Class) -> Self {
        Self {
            name: name.to_owned(),
            parent: None,
            speed: class.usual_speed(),
            cooldown: 1,
            oriented: class.usual_facing().is_some(),
            facing: class.usual_facing().unwrap_or_default(),
            rotates_in_place: false,
            singleton: false,
            health: 0,
            max_health: 0,
            health_limit: 1000,
            time_to_live: None,
            strength: 1.0,
            exit: None,
            portal: false,
            hidden: [false; 2],
            look: Look {
                img: None,
                color: None,
                invisible: [false; 2],
                shrink: 1.0,
                autotiling: false,
                draw_arrow: false,
            },
            class,
        }
    }

    pub(crate) fn is_avatar(&self) -> bool {
        matches!(self.class, Class::Avatar(_))
    }

    /// Whether it never moves by itself. Effects can still move it.
    pub fn is_static(&self) -> bool {
        match &self.class {
            Class::Immovable => true,
            Class::Resource(resource) => resource.fixed,
            Class::Spawner(spawner) => spawner.motion == super::Motion::Fixed,
            _ => false,
        }
    }

    /// The category of its sprites, unless an avatar made them.
    pub fn category(&self) -> Category {
        match &self.class {
            Class::Avatar(_) => Category::Avatar,
            Class::Resource(_) => Category::Resource,
            _ if self.portal => Category::Portal,
            Class::Wanderer(_) | Class::Chaser(_) => Category::Npc,
            Class::Spawner(spawner) if spawner.is_npc() => Category::Npc,
            _ if self.is_static() => Category::Static,
            _ => Category::Movable,
        }
    }

    /// What a player can do with an avatar of this type. `Nil` is always the first.
    pub fn actions(&self) -> &'static [Action] {
        match &self.class {
            Class::Avatar(avatar) => avatar.actions(),
            _ => &[Action::Nil],
        }
    }

    /// Whether an update does nothing to a sprite that is at rest.
    pub(crate) fn is_inert(&self) -> bool {
        let passive = matches!(self.class, Class::Immovable | Class::Passive | Class::Resource(_));
        passive && (self.is_static() || !self.oriented) && self.time_to_live.is_none()
    }
}
