"""Turns the arena's messages into calls of `make_move`, and its results into actions.

Nothing here is trusted: the arena keeps the real stats and checks every cast.
"""

from collections.abc import Hashable
from typing import Any

from fuelpit.kits import Message
from fuelpit.kits.mages._muster import Team
from fuelpit.kits.mages._recruit import as_name

# No team has this slot, so the arena checks the spell and then reports an invalid target, in the rules' order.
_NOBODY = {"enemy": 255}


class Enemy:
    """Stands in for a mage of the other team. It is the same object all battle, and keeps any attribute you add."""

    health: int
    attack: int
    defense: int
    speed: int

    def __init__(self, mage: Message) -> None:
        self.name: str = mage["name"]
        self.element: str = mage["element"]
        self.spells: list[str] = mage["spells"]
        self.max_health: int = mage["base"]["health"]

    def __repr__(self) -> str:
        return f"<enemy {self.name!r}>"


class Battle:
    def __init__(self, team: Team) -> None:
        self._team = team
        self._budget = 0
        self._allies: list[Any] = []
        self._enemies: list[Enemy] = []
        self._everyone: list[tuple[Any, str]] = []
        self._targets: dict[int, dict[str, int]] = {}

    def turn(self, message: Message) -> object:
        kind = message["type"]
        if kind == "turn":
            return self._declare() if message["slot"] is None else self._move(message)
        if kind == "briefing":
            self._brief(message)
        return None

    def _brief(self, briefing: Message) -> None:
        self._budget = briefing["budget"]
        ours, theirs = briefing["teams"][briefing["seat"]], briefing["teams"][1 - briefing["seat"]]
        self._allies = [recruit.mage for recruit in self._team.recruits[: len(ours)]]
        self._enemies = [Enemy(mage) for mage in theirs]
        elements = [mage["element"] for mage in ours + theirs]
        self._everyone = list(zip(self._allies + self._enemies, elements, strict=True))
        sides = (("ally", self._allies), ("enemy", self._enemies))
        self._targets = {id(mage): {side: slot} for side, mages in sides for slot, mage in enumerate(mages)}

    def _declare(self) -> object:
        for note in self._team.notes:
            print("[arena]", note)
        return {"team": [recruit.declaration(self._budget) for recruit in self._team.recruits]}

    def _move(self, view: Message) -> object:
        teams, seat = view["teams"], view["seat"]
        for (mage, element), status in zip(self._everyone, teams[seat] + teams[1 - seat]):  # noqa: B905
            mage.health = status["health"]
            mage.attack = status["attack"]
            mage.defense = status["defense"]
            mage.speed = status["speed"]
            if mage.element != element:
                mage.element = element

        recruit, allies, enemies = self._team.recruits[view["slot"]], self._allies[:], self._enemies[:]
        mage = recruit.mage
        result = mage.make_move(allies, enemies) if recruit.allies_first else mage.make_move(enemies, allies)
        if type(result) is not tuple or len(result) < 2 or not (type(result[0]) is str or _is_hashable(result[0])):
            print(f"[arena] the move is lost: make_move must return a tuple (spell, target), not {result!r:.100}")
            return None

        # A list is compared with the arguments as the bot left them, so one that it has sorted is still the team.
        target: object = result[1]
        if isinstance(target, list):
            target = "allies" if target == allies else "enemies" if target == enemies else _NOBODY
        else:
            target = self._targets.get(id(target), _NOBODY)
        return {"cast": {"spell": as_name(result[0]), "target": target}}


def _is_hashable(value: Hashable) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
