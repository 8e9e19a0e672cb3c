"""Actions as four integers: `(type, src, dest, troops)`."""

from typing import Any

DEPLOY, ATTACK, MOVE, ASSIST, DONATE, NOTHING = EVERY_TYPE = (0, 1, 2, 3, 4, 5)
ALL, HALF = 0, -1

Action = tuple[int, int, int, int]


def whole(number: Any) -> int:
    """Also takes numpy's integers, arrays of one element, and floats with no fraction."""
    if type(number) is int:
        return number
    plain = number.item() if hasattr(number, "item") else number
    if int(plain) != plain:
        raise ValueError(f"{number!r} is not a whole number")
    return int(plain)


def read(action: Any) -> Action | None:
    try:
        kind, src, dest, troops = action
        return whole(kind), whole(src), whole(dest), whole(troops)
    except (TypeError, ValueError, OverflowError):
        return None
