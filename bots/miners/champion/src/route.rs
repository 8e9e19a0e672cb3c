use fuelpit_sdk::miners::{Grid, Maze, Pos, distances};

/// Longer than any path on the largest map.
const UNREACHABLE: u32 = 100_000;

/// The way to a goal from everywhere.
pub(crate) struct Route(Grid<Option<u32>>);

impl Route {
    pub(crate) fn new(maze: &Maze, goal: impl IntoIterator<Item = Pos>) -> Self {
        Self(distances(maze, goal))
    }

    pub(crate) fn reaches(&self, from: Pos) -> bool {
        self.steps(from) < UNREACHABLE
    }

    /// Very large where there is no way, but still safe to add up and to weigh.
    pub(crate) fn steps(&self, from: Pos) -> u32 {
        self.0.get(from).copied().flatten().unwrap_or(UNREACHABLE)
    }
}
