"""Path-finding. The expected paths were measured by running the original game's path-finder."""

import heapq
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy
import pytest

from fuelpit.kits._numpy.namespace import NUMPY
from fuelpit.kits.miners.path_finding import (
    Reservations,
    adjacent,
    astar,
    cleanup_reservations,
    clear_reservations,
    space_time_astar,
)
from fuelpit.kits.miners.vec2 import vec2

WALL = [(2, 0), (2, 1)]


def open_maze(size: tuple[int, int], blocked: Iterable[tuple[int, int]] = (), np: Any = NUMPY) -> Any:
    maze = np.ones(size, dtype=np.intc)
    for tile in blocked:
        maze[tile] = 0
    return maze


@pytest.mark.parametrize("np", [NUMPY, numpy], ids=["stand-in", "numpy"])
@pytest.mark.parametrize(
    ("size", "blocked", "taken", "target", "depth", "pause", "path", "last_time"),
    [
        ((5, 5), [], [], (3, 2), 20, 2, "00 01 11 21 22 32", 8),
        ((5, 3), WALL, [], (4, 0), 4, 0, "00 10 11 12 22 32 42 41 40", 4),
        ((4, 1), [], [(1, 0)], (3, 0), 20, 0, "00 00 10 20 30", 5),
        ((30, 1), [], [], (29, 0), 2, 0, "00 10 20 30 40 50 60 70 80", 2),
        ((5, 1), [(2, 0)], [], (4, 0), 2, 0, "00 00 10 10", 2),
        ((2, 1), [], [(0, 0), (1, 0)], (1, 0), 20, 0, "00", 1),
    ],
)
def test_paths_and_reservations_are_the_originals(
    np: Any, size: Any, blocked: Any, taken: Any, target: Any, depth: int, pause: int, path: str, last_time: int
) -> None:
    reserved: Reservations = {2: {vec2(*tile): [2] for tile in taken}}
    found = space_time_astar(1, vec2(0, 0), vec2(*target), 1, open_maze(size, blocked, np), reserved, depth, pause)
    assert " ".join(f"{it.x}{it.y}" for it in found) == path
    mine = {time: tile for time, tiles in reserved.items() for tile, ships in tiles.items() if 1 in ships}
    assert mine == {time: found[min(time, len(found)) - 1] for time in range(1, last_time + 1)}


@dataclass(order=True)
class Node:
    priority: int
    path: list[vec2] = field(compare=False)


def by_the_book(start: vec2, target: vec2, maze: Any, reserved: Reservations, depth: int) -> list[vec2]:
    """The search with no shortcuts, starting at time 0."""
    distances, frontier = {target: 0}, [target]
    for tile in frontier:
        for it in adjacent(tile, maze):
            if maze[it] > 0 and it not in distances:
                distances[it] = distances[tile] + 1
                frontier.append(it)

    queue, closed, pops = [Node(0, [start])], set(), 0
    while queue:
        path, pops = heapq.heappop(queue).path, pops + 1
        if (path[-1], len(path) - 1) in closed:
            continue
        closed.add((path[-1], len(path) - 1))
        if path[-1] == target or pops > 4 * depth:
            return path
        for it in [*(it for it in adjacent(path[-1], maze) if maze[it] > 0), path[-1]]:
            rivals = reserved.get(len(path), {}).get(it)
            if (it, len(path)) not in closed and (rivals is None or len(rivals) < maze[it]):
                heapq.heappush(queue, Node(len(path) + distances.get(it, 0), [*path, it]))
    return [start]


def test_crowded_mazes_give_the_paths_of_the_plain_search() -> None:
    chance = random.Random(1)
    for _ in range(60):
        maze = NUMPY.array([chance.choices([0, 1, 3], [3, 8, 1], k=7) for _ in range(9)])
        reserved: Reservations = {}
        for ship in range(12):
            start, target = (vec2(chance.randrange(9), chance.randrange(7)) for _ in range(2))
            expected = by_the_book(start, target, maze, reserved, 10)
            assert space_time_astar(ship, start, target, 0, maze, reserved, 10, pause=3) == expected


def test_astar_gives_a_shortest_path_with_both_ends_or_nothing() -> None:
    maze = open_maze((5, 3), WALL)
    path = astar(vec2(0, 0), vec2(4, 0), maze)
    assert (path[0], path[-1], len(path)) == ((0, 0), (4, 0), 9)
    assert all(abs(after - before) == 1 and maze[after] for before, after in pairwise(path))
    assert astar(vec2(1, 1), vec2(1, 1), maze) == [(1, 1)]
    assert astar(vec2(2, 0), vec2(3, 0), maze) == [(2, 0), (3, 0)]
    assert astar(vec2(0, 0), vec2(2, 0), maze) == astar(vec2(0, 0), vec2(0, 3), maze) == []
    assert astar(vec2(0, 0), vec2(4, 0), open_maze((5, 1), [(2, 0)])) == []
    with pytest.raises(IndexError, match="outside the maze"):
        astar(vec2(-1, 0), vec2(0, 0), maze)


def test_neighbours_come_right_left_down_up_even_if_blocked() -> None:
    maze = open_maze((5, 3), WALL)
    assert adjacent(vec2(1, 1), maze) == [(2, 1), (0, 1), (1, 2), (1, 0)]
    assert adjacent(vec2(4, 0), maze) == [(3, 0), (4, 1)]


def test_reservations_can_be_cleared_by_ship_and_by_time() -> None:
    here, there = vec2(0, 0), vec2(1, 0)
    reserved = {1: {here: [1]}, 2: {here: [2, 1, 1], there: [2]}, 3: {here: [2]}}
    clear_reservations(reserved, 1)
    cleanup_reservations(reserved, 3)
    cleanup_reservations(reserved, 9)
    assert reserved == {1: {}, 2: {here: [2, 1], there: [2]}}
