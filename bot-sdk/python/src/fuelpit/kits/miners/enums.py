"""Resources and directions."""

from enum import Enum

from fuelpit.kits.miners.vec2 import vec2


class Resource(Enum):
    ORE = "O"
    FUEL = "F"


_STEPS = {"U": vec2(0, -1), "D": vec2(0, 1), "R": vec2(1, 0), "L": vec2(-1, 0), "N": vec2(0, 0)}


class Direction(Enum):
    UP = "U"
    DOWN = "D"
    RIGHT = "R"
    LEFT = "L"
    NONE = "N"

    def __init__(self, letter: str) -> None:
        self.vec = _STEPS[letter]

    @staticmethod
    def from_vec(v: tuple[int, int]) -> "Direction":
        """`NONE` for anything but a step of one tile."""
        return _BY_STEP.get((v[0], v[1]), Direction.NONE)


_BY_STEP: dict[tuple[int, int], Direction] = {direction.vec: direction for direction in Direction}
