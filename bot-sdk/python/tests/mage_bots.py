"""Writes small mages, and reads what they did out of a match."""

import textwrap
from typing import Any

from arena import Arena, Match

ONE_ROUND = {"rounds": 1}


def mage(name: str = "Ada", move: str = "pass", init: str = "", parameters: str = "enemies, allies") -> str:
    """A fire mage who is faster than @idle's, and so moves first."""
    return f"""
class Mage:
    def __init__(self):
        self.name, self.element = {name!r}, "Fire"
        self.health, self.attack, self.defense, self.speed = 30, 10, 10, 50
        self.spells = ["Fireball", "Flame Wave", "Solar Blaze", "Jolt"]
{_body(init)}

    def make_move(self, {parameters}):
{_body(move)}
"""


def _body(code: str) -> str:
    return textwrap.indent(textwrap.dedent(code), " " * 8)


def team(arena: Arena, match: Match) -> list[dict[str, Any]]:
    """Seat 0's mages, as the rules built them."""
    return list(arena.dump(match)[1]["state"]["battle"]["teams"][0])


def moves(arena: Arena, match: Match) -> list[object]:
    """For each move of seat 0: the target of the cast, the reason that it was illegal, or `passed`."""
    events = (turn["events"][0] for turn in arena.dump(match)[2:])
    return [event.get("target", event.get("reason", event["type"])) for event in events if event["mage"]["seat"] == 0]
