use std::collections::{BTreeSet, VecDeque};

use super::Direction::{Down, Left, Right, Up};
use super::heap::Heap;
use super::{Briefing, Grid, Id, Pos, Reservations, View};

/// How many of your ships each tile holds; 0 is blocked.
pub type Maze = Grid<u32>;

/// The board as your ships see it: deposits and enemy buildings are blocked, and your buildings hold as many ships as
/// they have docks. Enemy ships are not marked.
pub fn maze(briefing: &Briefing, view: &View) -> Maze {
    let mut maze = Grid::new(briefing.width, briefing.height, 1);
    view.deposits.iter().for_each(|deposit| maze[deposit.pos] = 0);
    view.enemy().buildings.iter().for_each(|building| maze[building.pos] = 0);
    view.me().buildings.iter().for_each(|building| maze[building.pos] = briefing.settings.docks(building.kind));
    maze
}

/// The steps from each tile to the nearest of `targets`, through unblocked tiles, or `None` where there is no route.
/// A target may itself be blocked, as a deposit is.
pub fn distances(maze: &Maze, targets: impl IntoIterator<Item = Pos>) -> Grid<Option<u32>> {
    let mut distances = Grid::new(maze.width(), maze.height(), None);
    let mut frontier: VecDeque<_> = targets.into_iter().filter(|&pos| maze.contains(pos)).map(|pos| (pos, 0)).collect();
    frontier.iter().for_each(|&(pos, _)| distances[pos] = Some(0));
    while let Some((pos, steps)) = frontier.pop_front() {
        for next in pos.neighbours() {
            if maze.get(next).is_some_and(|&room| room > 0) && distances[next].is_none() {
                distances[next] = Some(steps + 1);
                frontier.push_back((next, steps + 1));
            }
        }
    }
    distances
}

/// A shortest path with both of its ends, taking no account of other ships.
pub fn shortest_path(maze: &Maze, start: Pos, target: Pos) -> Option<Vec<Pos>> {
    let distances = distances(maze, [target]);
    let mut path = vec![start];
    let mut pos = start;
    while pos != target {
        let routes = pos.neighbours().into_iter().filter_map(|next| Some(((*distances.get(next)?)?, next)));
        (_, pos) = routes.min()?;
        path.push(pos);
    }
    Some(path)
}

/// A journey for [`space_time_astar`] to plan.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    ship: Id,
    start: Pos,
    target: Pos,
    time: u32,
    depth: u32,
    pause: u32,
}

impl Trip {
    /// `time` is when the ship is at `start`; the turn number will do.
    pub const fn new(ship: Id, start: Pos, target: Pos, time: u32) -> Self {
        Self { ship, start, target, time, depth: 20, pause: 0 }
    }

    /// How many turns ahead to reserve; the search gives up after four times as many nodes. The default is 20.
    #[must_use]
    pub const fn depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// How many more turns to reserve the path's last tile for. The default is 0.
    #[must_use]
    pub const fn pause(self, pause: u32) -> Self {
        Self { pause, ..self }
    }
}

/// Plans a path around the tiles that other ships have reserved, and reserves it. Item `i` is the position at
/// `time + i`, so item 0 is the start and a repeat is a wait.
///
/// It gives exactly the paths of the original game's path-finder, and shares its limits: the path may stop short of
/// the target, a ship with no way out stays where it is even if that tile is reserved, a pause may overbook a tile,
/// and the ship's older reservations are not cancelled.
pub fn space_time_astar(trip: Trip, maze: &Maze, reserved: &mut Reservations) -> Vec<Pos> {
    let path = search(trip, maze, reserved).unwrap_or_else(|| vec![trip.start]);
    let stay = std::iter::repeat_n(&path[path.len() - 1], trip.pause as usize);
    for (time, &pos) in (trip.time..).zip(path.iter().chain(stay).take(trip.depth as usize)) {
        reserved.reserve(time, pos, trip.ship);
    }
    path
}

#[derive(Clone, Copy)]
struct Node {
    pos: Pos,
    steps: u32,
    /// An index in the list of expanded nodes.
    parent: Option<usize>,
}

fn search(trip: Trip, maze: &Maze, reserved: &Reservations) -> Option<Vec<Pos>> {
    let distances = distances(maze, [trip.target]);
    let mut open = Heap::new();
    let mut closed = BTreeSet::new();
    let mut expanded: Vec<Node> = Vec::new();
    open.push(0, Node { pos: trip.start, steps: 0, parent: None });

    let mut pops = 0_u64;
    while let Some(node) = open.pop() {
        pops += 1;
        if !closed.insert((node.steps, node.pos)) {
            continue;
        }
        if node.pos == trip.target || pops > 4 * u64::from(trip.depth) {
            let ancestors = std::iter::successors(Some(node), |node| Some(expanded[node.parent?]));
            let mut path: Vec<Pos> = ancestors.map(|node| node.pos).collect();
            path.reverse();
            return Some(path);
        }

        let (steps, parent) = (node.steps + 1, Some(expanded.len()));
        expanded.push(node);
        let moves = [Right, Left, Down, Up].map(|direction| node.pos.step(direction));
        for pos in moves.into_iter().filter(|&pos| maze.get(pos).is_some_and(|&room| room > 0)).chain([node.pos]) {
            let rivals = reserved.at(trip.time + steps, pos).len();
            let is_full = rivals > 0 && rivals >= maze[pos] as usize;
            if !is_full && !closed.contains(&(steps, pos)) {
                open.push(steps + distances[pos].unwrap_or(0), Node { pos, steps, parent });
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIP: Id = Id(1);

    fn open_maze(width: u32, height: u32, blocked: &[(i32, i32)]) -> Maze {
        let mut maze = Grid::new(width, height, 1);
        blocked.iter().for_each(|&(x, y)| maze[Pos::new(x, y)] = 0);
        maze
    }

    fn trip_to(x: i32, y: i32) -> Trip {
        Trip::new(SHIP, Pos::new(0, 0), Pos::new(x, y), 1)
    }

    /// The path, and the last time reserved. `taken` is reserved for another ship at time 2.
    fn plan(trip: Trip, maze: &Maze, taken: &[(i32, i32)]) -> (Vec<(i32, i32)>, u32) {
        let mut reserved = Reservations::default();
        taken.iter().for_each(|&(x, y)| reserved.reserve(2, Pos::new(x, y), Id(2)));
        let path = space_time_astar(trip, maze, &mut reserved);
        let is_reserved =
            |&time: &u32| reserved.at(time, path[(time as usize - 1).min(path.len() - 1)]).contains(&SHIP);
        (path.iter().map(|pos| (pos.x, pos.y)).collect(), (1..).take_while(is_reserved).count() as u32)
    }

    // The expected paths were measured by running the original game's path-finder.
    #[test]
    fn ties_fall_as_in_the_original_and_a_pause_is_reserved() {
        let path = vec![(0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (3, 2)];
        assert_eq!(plan(trip_to(3, 2).pause(2), &open_maze(5, 5, &[]), &[]), (path, 8));
    }

    #[test]
    fn a_path_goes_round_a_wall_and_is_reserved_to_its_depth() {
        let path = vec![(0, 0), (1, 0), (1, 1), (1, 2), (2, 2), (3, 2), (4, 2), (4, 1), (4, 0)];
        assert_eq!(plan(trip_to(4, 0).depth(4), &open_maze(5, 3, &[(2, 0), (2, 1)]), &[]), (path, 4));
    }

    #[test]
    fn a_ship_waits_for_a_reserved_tile() {
        let path = vec![(0, 0), (0, 0), (1, 0), (2, 0), (3, 0)];
        assert_eq!(plan(trip_to(3, 0), &open_maze(4, 1, &[]), &[(1, 0)]), (path, 5));
    }

    #[test]
    fn a_shallow_search_stops_short() {
        assert_eq!(plan(trip_to(29, 0).depth(2), &open_maze(30, 1, &[]), &[]), ((0..9).map(|x| (x, 0)).collect(), 2));
    }

    #[test]
    fn an_unreachable_target_gives_the_last_node_searched() {
        let path = vec![(0, 0), (0, 0), (1, 0), (1, 0)];
        assert_eq!(plan(trip_to(4, 0).depth(2), &open_maze(5, 1, &[(2, 0)]), &[]), (path, 2));
    }

    #[test]
    fn a_ship_with_no_way_out_stays() {
        assert_eq!(plan(trip_to(1, 0), &open_maze(2, 1, &[]), &[(0, 0), (1, 0)]), (vec![(0, 0)], 1));
    }

    #[test]
    fn the_shortest_path_has_both_ends_or_is_none() {
        let (start, target) = (Pos::new(0, 0), Pos::new(4, 0));
        let path = shortest_path(&open_maze(5, 3, &[(2, 0), (2, 1)]), start, target).unwrap();
        assert_eq!((path[0], path[8], path.len()), (start, target, 9));
        assert_eq!(shortest_path(&open_maze(5, 1, &[(2, 0)]), start, target), None);
    }

    #[test]
    fn reservations_can_be_cancelled_and_forgotten() {
        let (mut reserved, pos) = (Reservations::default(), Pos::new(0, 0));
        [(1, 1), (2, 1), (2, 2)].into_iter().for_each(|(time, ship)| reserved.reserve(time, pos, Id(ship)));
        reserved.forget_before(2);
        assert_eq!((reserved.at(1, pos), reserved.at(2, pos)), (&[][..], &[Id(1), Id(2)][..]));
        reserved.cancel(Id(1));
        assert_eq!(reserved.at(2, pos), [Id(2)]);
    }
}
