use super::{Effect, Kind};

/// One effect for one pair of types.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interaction {
    pub a: Kind,
    pub b: Party,
    pub effect: Effect,
    /// By player, on each firing.
    pub score: [i32; 2],
    /// What each firing adds to the game's counters.
    pub counters: Vec<i32>,
    /// How often in a row the ordered schedule runs it.
    pub repeat: u8,
    /// The effect's name in the text, by which a shield knows it.
    pub name: &'static str,
    /// The line of text, which may hold several interactions. 0 if there is none.
    pub line: usize,
}

/// What a sprite meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Party {
    Sprite(Kind),
    /// The edge of the level.
    Edge,
    /// Nothing: the rule fires in every tick, on each sprite inside the level.
    Any,
    /// A timer. Without a `first` tick, it is due at the very start.
    Time {
        first: Option<u32>,
        period: Option<u32>,
    },
}

impl From<Kind> for Party {
    fn from(kind: Kind) -> Self {
        Self::Sprite(kind)
    }
}

impl Interaction {
    pub fn new(a: Kind, b: impl Into<Party>, effect: Effect) -> Self {
        Self { a, b: b.into(), effect, score: [0; 2], counters: Vec::new(), repeat: 1, name: "", line: 0 }
    }

    /// Pays each player these points on each firing.
    pub fn scoring(self, points: i32) -> Self {
        Self { score: [points; 2], ..self }
    }
}
