//! Shortest paths from cell to cell, around the obstacles of the level as it began.

use std::collections::VecDeque;

use super::Tick;
use super::updates::Actor;
use crate::{Direction, World};

#[derive(Debug, Default)]
pub(super) struct Search {
    seen: Vec<bool>,
    frontier: VecDeque<usize>,
    visited: usize,
}

impl Tick<'_> {
    /// Walks the first step to a cell. Returns whether there is a path.
    pub(super) fn follow_path(&mut self, me: &mut Actor, goal: Option<usize>) -> bool {
        let Some((start, goal)) = self.world.cell_number_at(me.sprite.position).zip(goal) else { return false };
        let way = self.scratch.search.first_step(self.world, start, goal);
        self.charge(4 * self.scratch.search.visited + self.scratch.search.seen.len() / 64);
        way.map(|way| me.walk(way)).is_some()
    }
}

impl Search {
    /// Searches breadth first from the goal, so the step that finds the start is the reverse of its first.
    fn first_step(&mut self, world: &World, start: usize, goal: usize) -> Option<Direction> {
        let columns = world.columns() as usize;
        self.visited = 0;
        self.seen.clear();
        self.seen.resize(world.level().cells.len(), false);
        *self.seen.get_mut(goal)? = true;
        self.frontier.clear();
        self.frontier.extend((!world.is_obstacle(goal)).then_some(goal));
        if start == goal {
            return Some(Direction::NONE);
        }
        while let Some(cell) = self.frontier.pop_front() {
            self.visited += 1;
            let (column, row) = ((cell % columns) as i32, (cell / columns) as i32);
            for way in Direction::ALL {
                let Some(next) = world.cell_number(column - i32::from(way.x), row - i32::from(way.y)) else { continue };
                if next == start {
                    return Some(way);
                }
                if !std::mem::replace(&mut self.seen[next], true) && !world.is_obstacle(next) {
                    self.frontier.push_back(next);
                }
            }
        }
        None
    }
}
