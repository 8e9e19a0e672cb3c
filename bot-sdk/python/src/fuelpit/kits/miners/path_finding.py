"""The original game's path-finder, which gives exactly its paths.

`maze[x, y]` is how many ships a tile holds, and 0 is blocked. `reserved[time][pos]` lists the ships that will be there.
"""

from heapq import heappop, heappush

from fuelpit.kits._numpy import Array
from fuelpit.kits.miners.vec2 import vec2

Reservations = dict[int, dict[vec2, list[int]]]


class _Routes:
    """The maze as one list with a blocked border, and the distances to a target, found as they are needed."""

    def __init__(self, maze: Array, start: tuple[int, int], target: tuple[int, int]) -> None:
        width, height = maze.shape
        if not (0 <= start[0] < width and 0 <= start[1] < height):
            raise IndexError(f"the start {start} is outside the maze of {width} by {height} tiles")
        stride: int = height + 1
        self._stride = stride
        self.room: list[int] = [0] * stride
        for column in maze.tolist():
            self.room += column
            self.room.append(0)
        self.room += [0] * stride
        # Right, left, down and up.
        self.steps = (stride, -stride, 1, -1)

        self.start = self._tile(start)
        self.target = self._tile(target) if 0 <= target[0] < width and 0 <= target[1] < height else None
        self._frontier = [] if self.target is None else [self.target]
        self.distances = dict.fromkeys(self._frontier, 0)

    def _tile(self, pos: tuple[int, int]) -> int:
        return (int(pos[0]) + 1) * self._stride + int(pos[1])

    def pos(self, tile: int) -> vec2:
        return tuple.__new__(vec2, divmod(tile - self._stride, self._stride))

    def distance(self, tile: int) -> int | None:
        distances, room = self.distances, self.room
        while tile not in distances and self._frontier:
            reached, self._frontier = self._frontier, []
            further = distances[reached[0]] + 1
            for step in self.steps:
                for before in reached:
                    after = before + step
                    if after not in distances and room[after] > 0:
                        distances[after] = further
                        self._frontier.append(after)
        return distances.get(tile)


class _Node(float):
    """It is its priority, so the heap compares nothing else, and ties fall as they did in the original."""

    __slots__ = ("parent", "steps", "tile")

    tile: int
    steps: int
    parent: "_Node | None"


def space_time_astar(
    agent_id: int, start: vec2, target: vec2, time: int, maze: Array, reserved: Reservations, depth: int, pause: int = 0
) -> list[vec2]:
    """Plans a path round the reserved tiles, and reserves it for up to `depth` turns, with `pause` turns at its end.

    Item `i` is the position at `time + i`, so item 0 is `start` and a repeat is a wait. The path may stop short of
    the target, and the ship's older reservations stay.
    """
    path = _search(_Routes(maze, start, target), time, reserved, 4 * depth)
    for turns in range(min(len(path) + pause, depth)):
        reserved.setdefault(time + turns, {}).setdefault(path[min(turns, len(path) - 1)], []).append(agent_id)
    return path


def _search(routes: _Routes, time: int, reserved: Reservations, most_pops: int) -> list[vec2]:
    first = _Node(0)
    first.tile, first.steps, first.parent = routes.start, 0, None
    queue, pops, room = [first], 0, routes.room
    closed: set[tuple[int, int]] = set()
    while queue:
        node = heappop(queue)
        pops += 1
        if (node.tile, node.steps) in closed:
            continue
        closed.add((node.tile, node.steps))
        if node.tile == routes.target or pops > most_pops:
            return _path_to(node, routes)

        steps = node.steps + 1
        taken = reserved.get(time + steps)
        for step in (*routes.steps, 0):
            tile = node.tile + step
            if (step and not room[tile] > 0) or (tile, steps) in closed:
                continue
            if taken and (rivals := taken.get(routes.pos(tile))) is not None and len(rivals) >= room[tile]:
                continue
            child = _Node(steps + (routes.distance(tile) or 0))
            child.tile, child.steps, child.parent = tile, steps, node
            heappush(queue, child)
    return _path_to(first, routes)


def _path_to(node: _Node | None, routes: _Routes) -> list[vec2]:
    path = []
    while node is not None:
        path.append(routes.pos(node.tile))
        node = node.parent
    return path[::-1]


def astar(start_pos: vec2, target_pos: vec2, maze: Array) -> list[vec2]:
    """A shortest path with both of its ends, or `[]` if there is none. It takes no account of ships."""
    routes = _Routes(maze, start_pos, target_pos)
    # Only the start may be blocked, as a ship has only to leave it.
    routes.room[routes.start] = 1
    distance = routes.distance(routes.start)
    if distance is None or routes.target is None or not routes.room[routes.target] > 0:
        return []
    tiles = [routes.start]
    for nearer in reversed(range(distance)):
        tiles.append(next(tile for step in routes.steps if routes.distances.get(tile := tiles[-1] + step) == nearer))
    return list(map(routes.pos, tiles))


def adjacent(pos: tuple[int, int], maze: Array) -> list[vec2]:
    """The neighbours on the board, blocked or not: right, left, down and up."""
    (x, y), (width, height) = pos, maze.shape
    neighbours = (vec2(x + 1, y), vec2(x - 1, y), vec2(x, y + 1), vec2(x, y - 1))
    return [it for it in neighbours if 0 <= it.x < width and 0 <= it.y < height]


def cleanup_reservations(reserved: Reservations, time: int) -> None:
    """Forgets the reservations for exactly that time."""
    reserved.pop(time, None)


def clear_reservations(reserved: Reservations, agent_id: int) -> None:
    for tiles in reserved.values():
        for pos, ships in list(tiles.items()):
            if agent_id in ships:
                ships.remove(agent_id)
            if not ships:
                del tiles[pos]
