use super::{Amount, Kind};

/// A way for the game to end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Termination {
    pub condition: Condition,
    /// By player.
    pub wins: [bool; 2],
    /// Whether the top score wins, whatever `wins` says.
    pub by_score: bool,
    /// Paid to each player.
    pub score: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    Count(Count),
    /// The members number `count`, and are of exactly `types` types.
    Variety {
        kind: Kind,
        count: i32,
        types: i32,
    },
    Timeout(u32),
    /// A timeout that the first player wins unless all counters are equal, and the second if they are.
    CountersCompared(u32),
    /// An avatar holds at least this.
    Holds(Amount),
    /// Never ends the game. While it is true, nor do the conditions that count sprites.
    Stop(Count),
}

/// A test of how many living members some types have in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub kinds: Vec<Kind>,
    pub test: Comparison,
    pub limit: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtMost,
    Exactly,
    AtLeast,
}

impl Termination {
    /// Every player wins.
    pub fn win(condition: Condition) -> Self {
        Self { condition, wins: [true; 2], by_score: false, score: 0 }
    }

    /// Every player loses.
    pub fn loss(condition: Condition) -> Self {
        Self { wins: [false; 2], ..Self::win(condition) }
    }
}

impl Condition {
    pub fn none_left(kind: Kind) -> Self {
        Self::Count(Count { kinds: vec![kind], test: Comparison::AtMost, limit: 0 })
    }
}
