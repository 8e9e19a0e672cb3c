"""Walks by the shortest way to the nearest sprite that pays. Copy it to start a bot of your own.

    fuelpit run vgdl starter.py --set game=butterflies

It leaves you plenty to improve: it never uses its weapon, it does not see danger coming until that is in the way, and
it keeps on at a locked door.
"""

from collections import deque
from typing import Any

from fuelpit import draw, log

Message = dict[str, Any]
Cell = tuple[int, int]

STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
# Effects that make a sprite worth keeping away from, when they happen to the avatar.
BAD_EFFECTS = {"stepBack", "undoAll", "killSprite", "subtractHealthPoints"}

# Module variables last for the whole match.
briefing: Message = {}
# For each type that the avatar has had: the types to seek, and the types to shun.
lore: dict[str, tuple[set[str], set[str]]] = {}


def turn(message: Message) -> str | None:
    """Is called with each message. Only the reply to a `turn` counts."""
    if message["type"] == "briefing":
        briefing.update(message)
    elif message["type"] == "turn":
        return choose(message)
    else:
        log(f"Final score: {message['scores'][briefing['seat']]}.")
    return None


def choose(view: Message) -> str:
    me = view["players"][view["seat"]]["avatar"]
    if me is None or not me["alive"]:
        return "nil"
    if me["type"] not in lore:
        lore[me["type"]] = read_rules(me["type"])
    prizes, obstacles = lore[me["type"]]

    # A breadth-first search, which remembers the first action on the way to each cell.
    start = (me["column"], me["row"])
    first_action: dict[Cell, str] = {start: "nil"}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for action, (across, down) in STEPS.items():
            column, row = beside = (cell[0] + across, cell[1] + down)
            is_inside = 0 <= column < briefing["columns"] and 0 <= row < briefing["rows"]
            if action not in view["actions"] or not is_inside or beside in first_action:
                continue
            first_action[beside] = action if cell == start else first_action[cell]
            types = view["grid"][row][column]
            if prizes.intersection(types):
                # Only you see your drawings, on top of the replay.
                draw({"type": "line", "from": start, "to": beside})
                return first_action[beside]
            if not obstacles.intersection(types):
                queue.append(beside)
    return "nil"


def read_rules(avatar: str) -> tuple[set[str], set[str]]:
    """Finds the types to seek and to shun in lines such as `coin avatar > killSprite scoreChange=1`."""
    prizes: set[str] = set()
    obstacles: set[str] = set()
    for line in briefing["rules"].splitlines():
        before, _, after = line.partition("#")[0].partition(">")
        names, effect = before.split(), after.split()
        if len(names) < 2 or not effect:
            continue
        first, others = family(names[0]), set().union(*map(family, names[1:]))
        if avatar in first and effect[0] in BAD_EFFECTS:
            obstacles |= others
        elif any(pays(parameter) for parameter in effect):
            prizes |= others if avatar in first else first if avatar in others else set()
    return prizes - {avatar}, obstacles


def pays(parameter: str) -> bool:
    """In a game for two, `scoreChange` may have an entry for each player."""
    key, _, value = parameter.partition("=")
    entries = value.split(",")
    mine = entries[briefing["seat"] % len(entries)]
    return key == "scoreChange" and mine.isdecimal() and int(mine) > 0


def family(name: str) -> set[str]:
    """A type, and all that are nested in it."""
    children = [facts["name"] for facts in briefing["types"] if facts["parent"] == name]
    return {name}.union(*map(family, children))
