"""The arena as a bot sees it, whether that is the sandbox or the other end of a pipe."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING or sys.platform != "wasi":
    from fuelpit._runtime import pipes as port
else:
    import _arena as port

__all__ = ["draw", "fuel_left", "log", "port", "seed", "to_json"]


def _plain(value: object) -> object:
    """Stands in for numpy's arrays and numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"JSON cannot hold a value of type {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def to_json(value: object) -> bytes:
    return _encode(value).encode()


def log(*values: object) -> None:
    """Adds a line to this turn's log, as `print` does."""
    print(*values)


def draw(*shapes: Mapping[str, object] | Sequence[Mapping[str, object]]) -> None:
    """Shows shapes over this turn of the replay, such as `{"type": "circle", "at": [4, 2], "radius": 3}`."""
    for shape in shapes:
        port.draw(to_json(shape))


def fuel_left() -> int:
    """The fuel that this turn may still use, the bank included."""
    return port.fuel_left()


def seed() -> int:
    """The bot's own seed for this match. The `random` module is already seeded with it."""
    return port.seed()
