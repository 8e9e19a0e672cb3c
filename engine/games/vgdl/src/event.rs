use serde::{Deserialize, Serialize};

use crate::{Kind, Point, Runaway, Sprite};

/// Something that happened in a tick. Moves are not listed: compare the states before and after, by sprite id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Created(Subject),
    Killed(Subject),
    /// One sprite replaced another. Neither is listed as created or killed.
    Transformed {
        from: Subject,
        into: Subject,
    },
    /// A rule fired on two sprites. `a` is an avatar or, with `shot`, something that one made.
    Collided {
        a: Subject,
        b: Subject,
        shot: bool,
    },
    /// `at` is the place of the sprite that the rule fired on.
    Scored {
        player: u8,
        points: i32,
        at: Option<Point>,
    },
    HealthChanged {
        sprite: Subject,
        by: i32,
    },
    ResourceChanged {
        sprite: Subject,
        resource: Kind,
        by: i32,
    },
    /// The game passed one of the engine's limits, and is over.
    Stopped(Runaway),
}

/// A sprite as it was at the moment of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub id: u32,
    pub kind: Kind,
    pub at: Point,
}

impl From<&Sprite> for Subject {
    fn from(sprite: &Sprite) -> Self {
        Self { id: sprite.id, kind: sprite.kind, at: sprite.position }
    }
}
