"""An archer that dodges what flies at it, shoots when a foe is lined up, and fetches arrows when it has none.

    fuelpit run archers starter.py @random

It leaves you plenty to improve: it stumbles towards its goal instead of finding a route, aims at where a foe is and
not where it will be, and pays no heed to chests or hazards.
"""

from __future__ import annotations

import math
import random
from typing import Any

from towerfall import Connection

Entity = dict[str, Any]

# In pixels. y is up, and whatever leaves one edge comes back at the other.
WIDTH, HEIGHT = 320, 240
# An arrow flies straight for about this far.
RANGE = 100
RESTING = ("stuck", "layingOnGround", "buried")


def offset(source: Entity, target: Entity) -> tuple[float, float]:
    """From one centre to another, the short way round."""
    x = (target["pos"]["x"] - source["pos"]["x"] + WIDTH / 2) % WIDTH - WIDTH / 2
    y = (target["pos"]["y"] - source["pos"]["y"] + HEIGHT / 2) % HEIGHT - HEIGHT / 2
    return x, y


def nearest(me: Entity, others: list[Entity]) -> Entity | None:
    return min(others, key=lambda other: math.hypot(*offset(me, other)), default=None)


class Agent:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.index = 0
        self.grid: list[list[int]] = []
        # A press is a button that is held now and was not in the last reply.
        self.held = ""
        # Where the archer is heading: "l", "r", or "" for its goal. It thinks again when `patience` runs out.
        self.heading = ""
        self.is_hopping = False
        self.patience = 0

    def act(self, game_state: dict[str, Any]) -> None:
        """Gets `init` and `scenario` as each round starts, and then an `update` 60 times a game second."""
        if game_state["type"] == "update":
            self.held = self.choose(game_state["entities"])
            self.connection.send_json({"type": "actions", "actions": self.held, "id": game_state["id"]})
            return
        if game_state["type"] == "init":
            self.index = game_state["index"]
        else:
            self.grid = game_state["grid"]
        self.connection.send_json({"type": "result", "success": True})

    def choose(self, entities: list[Entity]) -> str:
        """The buttons to hold: `l`, `r`, `u` and `d`, `j` to jump, `z` to dodge and `s` to draw the bow."""
        me = next((it for it in entities if it["type"] == "archer" and it["playerIndex"] == self.index), None)
        # A dead archer is not listed.
        if me is None:
            return ""
        # Letting go of `s` fires the way that the bow last pointed.
        if "s" in self.held:
            return ""

        # A dodge catches any arrow that it touches.
        arrows = [it for it in entities if it["type"] == "arrow"]
        if not me["dodgeCooldown"] and "z" not in self.held and any(self.threatens(it, me) for it in arrows):
            return "z"

        foe = nearest(me, [it for it in entities if self.is_foe(it, me)])
        if foe and me["arrows"] and (aim := self.aim(me, foe)):
            return aim + "s"
        spare = None if me["arrows"] else nearest(me, [it for it in arrows if it["state"] in RESTING])
        goal = spare or foe
        return self.walk(me, goal) if goal else ""

    @staticmethod
    def is_foe(other: Entity, me: Entity) -> bool:
        if other is me or other["isDead"]:
            return False
        is_rival = other["type"] == "archer" and (me["team"] == "neutral" or other["team"] != me["team"])
        return bool(other["isEnemy"] or is_rival)

    @staticmethod
    def threatens(arrow: Entity, me: Entity) -> bool:
        """Whether it is coming this way, and will be here within five ticks."""
        x, y = offset(me, arrow)
        vx, vy = arrow["vel"]["x"], arrow["vel"]["y"]
        if not arrow["canHurt"] or x * vx + y * vy >= 0:
            return False
        return any(abs(x + vx * ticks) < 9 and abs(y + vy * ticks) < 12 for ticks in range(1, 6))

    def aim(self, me: Entity, foe: Entity) -> str:
        """The direction keys for a clear shot, or none if there is no such shot."""
        x, y = offset(me, foe)
        across, along = "r" if x > 0 else "l", "u" if y > 0 else "d"
        if math.hypot(x, y) > RANGE or any(self.is_solid(me, x * step / 20, y * step / 20) for step in range(20)):
            return ""
        if abs(y) < 8:
            return across
        if abs(abs(x) - abs(y)) < 8:
            return across + along
        # An arrow that goes straight up comes straight down.
        return "d" if abs(x) < 5 and y < 0 else ""

    def walk(self, me: Entity, goal: Entity) -> str:
        x, y = offset(me, goal)
        # The straight way may be a dead end, so it takes turns with a stroll.
        self.patience -= 1
        if self.patience < 0:
            self.heading = "" if self.heading else random.choice("lr")
            self.is_hopping = random.random() < 0.5
            self.patience = random.randint(30, 120)
        key = self.heading or ("r" if x > 0 else "l")

        # Holding `j` on the way up jumps higher. It must be let go before the next jump.
        if "j" in self.held:
            return key + "j" if me["vel"]["y"] > 0 else key
        is_blocked = self.is_solid(me, 10 if key == "r" else -10, 0)
        can_jump = me["onGround"] or me["state"] == "ledgeGrab"
        wants_height = self.is_hopping if self.heading else y > 10
        return key + "j" if can_jump and (is_blocked or wants_height) else key

    def is_solid(self, me: Entity, x: float, y: float) -> bool:
        """Whether there is a wall at this offset from the archer. Cells are 10 pixels square."""
        column, row = (me["pos"]["x"] + x) // 10 % 32, (me["pos"]["y"] + y) // 10 % 24
        return self.grid[int(column)][int(row)] == 1
