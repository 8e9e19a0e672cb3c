//! What can happen when two sprites, `a` and `b`, meet. The text format's effect names are settings of these.

use super::Kind;
use crate::Direction;

/// An effect acts on `a` unless it says otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    StepBack,
    /// Steps back only so far as to lie flush against `b`.
    StepBackFlush,
    UndoAll {
        except: Vec<Kind>,
    },
    TurnAround,
    ReverseDirection,
    FlipDirection,
    BounceForward,
    PullWithIt {
        onto: bool,
    },
    WrapAround {
        offset: f64,
    },
    TeleportToExit,
    Align {
        orient: bool,
    },
    AttractGaze {
        chance: f64,
        align: bool,
    },
    /// Carries `a` the way that `b` faces. A gust varies the distance by a block.
    Convey {
        gusty: bool,
    },
    SlipForward {
        chance: f64,
    },

    Kill,
    KillIf(Test),
    /// Kills `a` if `b` can pay, and takes the price.
    KillForPrice(Amount),
    KillBoth,
    KillAll(Kind),
    /// Removes `b` and leaves another type in its place, if one is given.
    Retile(Option<Kind>),

    Transform(Transform),
    TransformAll {
        from: Kind,
        transform: Transform,
    },
    TransformIfCount {
        counted: Kind,
        least: i32,
        most: i32,
        transform: Transform,
        otherwise: Option<Kind>,
    },
    /// Into one of the members of the transform's type.
    TransformToRandomChild(Transform),
    TransformToSingleton {
        into: Kind,
        others_into: Kind,
        face_away: bool,
    },

    Clone,
    Spawn {
        kind: Kind,
        chance: f64,
    },
    SpawnIf {
        kind: Kind,
        chance: f64,
        test: Test,
        spend: Option<Amount>,
    },
    /// Beside `b`, or with `behind`, beside the place that `b` has left.
    SpawnBeside {
        kind: Kind,
        chance: f64,
        side: Direction,
        behind: bool,
    },
    SpawnIfVariety {
        kind: Kind,
        otherwise: Option<Kind>,
        counted: Kind,
        count: i32,
        pairs: i32,
    },
    /// The members of `spawners` make `product` from now on.
    UpdateSpawnType {
        spawners: Kind,
        product: Kind,
    },

    /// `b` collects `a`.
    Collect {
        kill: bool,
    },
    CollectIfHeld {
        held: Amount,
        kill: bool,
    },
    ChangeResource {
        change: Amount,
        kill_second: bool,
    },
    /// Takes as much as there is.
    Spend(Amount),
    Hurt {
        by: i32,
        fatal_at: i32,
        bounty: [i32; 2],
        victim: Option<Kind>,
    },
    Heal {
        by: i32,
        to_max: bool,
        kill_second: bool,
    },
    SetSpeed {
        of: Kind,
        speed: f64,
    },
    AddSpeed {
        of: Kind,
        by: f64,
    },
    HalveSpeed,
    RemoveScore {
        of: Option<Kind>,
        kill_second: bool,
    },

    /// Suspends the interactions of `a`'s type with `from` that have this name.
    Shield {
        from: Kind,
        name: &'static str,
    },
    AddTimer {
        delay: u32,
        repeating: bool,
        effect: Box<Effect>,
    },
}

/// So much of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub resource: Kind,
    pub units: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub into: Kind,
    pub kill_second: bool,
    /// Whether the new sprite faces as the old one did, whatever its type says.
    pub keep_facing: bool,
}

/// A question about `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Test {
    HasAtLeast(Amount),
    HasAtMost(Amount),
    OtherHasAtLeast(Amount),
    OtherHasAtMost(Amount),
    FromAbove,
    Frontal,
    NotFrontal,
    ScoreNegative,
    OtherAlive,
    SlowerThan(f64),
    FasterThan(f64),
}

impl Effect {
    /// Whether its result is defined when every rule acts at once.
    pub(crate) fn can_merge(&self) -> bool {
        match self {
            Self::AddTimer { effect, .. } => effect.can_merge(),
            Self::StepBackFlush | Self::UndoAll { .. } | Self::BounceForward => false,
            Self::PullWithIt { .. } | Self::Shield { .. } => false,
            _ => true,
        }
    }

    /// Under the simultaneous schedule, the lower number wins a conflict.
    pub(crate) fn priority(&self) -> u8 {
        use Effect::*;
        match self {
            Kill | KillIf(_) | KillForPrice(_) | KillBoth | KillAll(_) => 0,
            StepBack | TurnAround | ReverseDirection | FlipDirection | WrapAround { .. } | TeleportToExit => 1,
            Align { .. } | AttractGaze { .. } | Convey { .. } | SlipForward { .. } => 1,
            Retile(_) | Transform(_) | TransformAll { .. } | TransformIfCount { .. } => 5,
            TransformToRandomChild(_) | TransformToSingleton { .. } => 5,
            _ => 10,
        }
    }
}
