"""Positions and steps."""

from typing import NamedTuple

# Skips the named tuple's constructor, which is written in Python.
_new = tuple.__new__


class vec2(NamedTuple):
    x: int
    y: int

    def __add__(self, other: tuple[int, int]) -> "vec2":  # type: ignore[override]
        return _new(vec2, (self[0] + other[0], self[1] + other[1]))

    def __sub__(self, other: tuple[int, int]) -> "vec2":
        return _new(vec2, (self[0] - other[0], self[1] - other[1]))

    def __neg__(self) -> "vec2":
        return _new(vec2, (-self[0], -self[1]))

    def __mul__(self, factor: int) -> "vec2":  # type: ignore[override]
        return _new(vec2, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: int) -> "vec2":  # type: ignore[override]
        return self * factor

    def __abs__(self) -> int:
        """The taxicab length."""
        return abs(self[0]) + abs(self[1])

    def __str__(self) -> str:
        return f"({self[0]}, {self[1]})"

    def __repr__(self) -> str:
        return f"vec2({self[0]}, {self[1]})"
