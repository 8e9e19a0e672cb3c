//! What sprites do by themselves. The text format's many class names are settings of these few.

use super::Kind;
use crate::{Action, Direction};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Class {
    Immovable,
    /// Drifts, if it has an orientation and a speed.
    Passive,
    /// Draws a direction in its first update unless it has one, and drifts.
    RandomMissile,
    Resource(Resource),
    Flicker(Flicker),
    Spawner(Spawner),
    Wanderer(Wanderer),
    Chaser(Chaser),
    Avatar(Avatar),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// What a collector gains, if not this very type.
    pub gives: Option<Kind>,
    pub value: i32,
    /// The most that a sprite can hold.
    pub cap: Option<i32>,
    pub fixed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flicker {
    /// The number of the update that kills it.
    pub lifetime: u32,
    /// What it creates around itself in its second update, and the chance on each side.
    pub spread: Option<(Kind, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawner {
    pub products: Vec<Kind>,
    pub batch: Batch,
    pub chance: f64,
    /// It dies once it has made this many; 0 is endless.
    pub total: u32,
    pub product_facing: Option<Direction>,
    pub motion: Motion,
}

/// Which of a spawner's products it makes at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    First,
    Drawn,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Fixed,
    Drifting,
    Random,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanderer {
    /// How many updates repeat a direction before the next is drawn.
    pub repeats: u32,
    /// Whether standing still is a fifth choice.
    pub pauses: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chaser {
    /// With several, one is drawn each time that it looks for a target.
    pub targets: Vec<Kind>,
    pub pursuit: Pursuit,
    pub fleeing: bool,
    /// In pixels.
    pub range: Option<u32>,
    /// The chance of a random step in place of a chosen one.
    pub blunder: Option<f64>,
    /// How it moves with nothing to chase.
    pub idle: Wanderer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pursuit {
    /// Straight at the nearest targets, blind to walls.
    Direct,
    /// As `Direct`, among all the members of a target type.
    Alternate,
    /// As `Direct`, at what lies straight ahead.
    InSight,
    /// By a shortest path.
    Path,
    /// By a shortest path, keeping one target until it is reached.
    Dogged { random_target: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Avatar {
    pub steering: Steering,
    pub weapon: Option<Weapon>,
}

/// What the four directions do to an avatar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    None,
    Free,
    Horizontal,
    Vertical,
    /// Walks, and faces the way that it went.
    Oriented,
    /// Drifts, whatever the player does.
    Ignored,
    /// Turns, and drifts.
    Ongoing,
    /// Makes only right-angle turns, drifts, and leaves a trail.
    Trailing(Kind),
    /// Left and right turn, and up goes forwards. Down goes backwards or, with `flips`, turns round.
    Rotating {
        flips: bool,
        noise: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub aim: Aim,
    /// Each type that it shoots, and the resource that pays for it.
    pub shots: Vec<(Kind, Option<Kind>)>,
    /// It shoots only while it holds more than this.
    pub reserve: i32,
    pub cost: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Ahead,
    /// The shot starts on the avatar.
    OnItself,
    /// Ahead, and each action has a shot of its own.
    ByAction,
    AllRound,
}

impl Class {
    pub(super) fn usual_speed(&self) -> f64 {
        match self {
            Self::RandomMissile | Self::Wanderer(_) | Self::Chaser(_) | Self::Avatar(_) => 1.0,
            Self::Spawner(spawner) if spawner.motion == Motion::Random => 1.0,
            _ => 0.0,
        }
    }

    /// `None` for a class that is not oriented.
    pub(super) fn usual_facing(&self) -> Option<Direction> {
        use Steering::{Free, Horizontal, Vertical};
        match self {
            Self::RandomMissile => Some(Direction::NONE),
            Self::Spawner(spawner) if spawner.is_npc() => Some(Direction::RIGHT),
            Self::Avatar(Avatar { steering: Free | Horizontal | Vertical, .. }) => None,
            Self::Avatar(Avatar { steering: Steering::None, weapon: None }) => None,
            Self::Avatar(_) => Some(Direction::RIGHT),
            _ => None,
        }
    }
}

impl Spawner {
    pub(super) fn is_npc(&self) -> bool {
        self.motion != Motion::Fixed || self.batch == Batch::All
    }
}

impl Avatar {
    pub(super) fn actions(&self) -> &'static [Action] {
        use Action::{Down, Left, Nil, Right, Up, Use};
        let armed: &[Action] = match (self.steering, &self.weapon) {
            (_, Some(Weapon { aim: Aim::ByAction, .. })) => &Action::ALL,
            (Steering::None, _) => &[Nil, Use],
            (Steering::Horizontal, _) => &[Nil, Left, Right, Use],
            (Steering::Vertical, _) => &[Nil, Up, Down, Use],
            _ => &Action::ALL,
        };
        &armed[..armed.len() - usize::from(self.weapon.is_none())]
    }
}
