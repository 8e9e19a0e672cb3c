"""What the kit reads from a mage, once, when it has been built."""

from itertools import islice
from typing import Any

from fuelpit._runtime.errors import BotError

_STATS = ("health", "attack", "defense", "speed")
_ATTRIBUTES = ("name", "element", *_STATS, "spells")
# These are a little more than the rules allow, so that the arena can say what it cut.
_MOST_SPELLS = 5
_LONGEST_NAME = 48
# The arena reads a stat as a float, which is exact up to here.
_MOST_POINTS = 2**53


class Recruit:
    def __init__(self, mage: Any, path: str) -> None:
        missing = [attribute for attribute in _ATTRIBUTES if not hasattr(mage, attribute)]
        if missing:
            wanted = ", ".join(f"self.{attribute}" for attribute in missing)
            raise BotError(f"{path}: the mage's `__init__` must set {wanted}.")
        if not callable(getattr(mage, "make_move", None)):
            raise BotError(f"{path}: the mage has no `def make_move(self, enemies, allies)`.")
        self.mage = mage
        self.allies_first = bool(mage.allies_first) if hasattr(mage, "allies_first") else _names_allies_first(mage)
        self._stats = {stat: _points(mage, stat, path) for stat in _STATS}
        self._identity = {"name": as_name(str(mage.name)), "element": as_name(mage.element)}
        self._spells = _spells(mage, path)

    def declaration(self, budget: int) -> dict[str, object]:
        stats, total = self._stats, sum(self._stats.values())
        if total > _MOST_POINTS:
            stats = {stat: budget * points // total for stat, points in stats.items()}
        return {**self._identity, **stats, "spells": self._spells}


def as_name(value: object) -> str:
    """Text that a reply can always carry. Whatever is not a string becomes a name that no spell or element has."""
    text = value if isinstance(value, str) else f"<{value!r}>"
    return text[:_LONGEST_NAME].encode(errors="replace").decode()


def _points(mage: Any, stat: str, path: str) -> int:
    value = getattr(mage, stat)
    try:
        points = abs(int(value))
    except (TypeError, ValueError, OverflowError):
        raise BotError(f"{path}: self.{stat} must be a number, not {value!r:.60}.") from None
    try:
        setattr(mage, stat, value)
    except AttributeError:
        raise BotError(f"{path}: self.{stat} must not be read-only, as it is updated before each move.") from None
    return points


def _spells(mage: Any, path: str) -> list[str]:
    # `("Fireball")` is a string, for want of a comma.
    spells = [mage.spells] if isinstance(mage.spells, str) else mage.spells
    try:
        each = iter(spells)
    except TypeError:
        raise BotError(f"{path}: self.spells must be a list of names, not {spells!r:.60}.") from None
    return [as_name(spell) for spell in islice(each, _MOST_SPELLS)]


def _names_allies_first(mage: Any) -> bool:
    """The original's manual says `(enemies, allies)`, but its code and its sample bots have `(allies, enemies)`."""
    is_bound = hasattr(mage.make_move, "__self__")
    function = getattr(mage.make_move, "__func__", mage.make_move)
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    parameters = code.co_varnames[is_bound : code.co_argcount] if code else ()
    return parameters[:1] == ("allies",) or parameters[1:2] == ("enemies",)
