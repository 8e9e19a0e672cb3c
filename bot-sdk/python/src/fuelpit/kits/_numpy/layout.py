"""Where an array's elements lie in its flat list of cells.

An axis is the offset of each of its indices, so a cell's place is a start plus one offset from each axis. Python's
own indexing and slicing of an axis then do the work of strides, negative indices and bounds checks.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from operator import index
from typing import Any

Shape = tuple[int, ...]
Axis = Sequence[int]

# A tuple is quicker to index than a range, but takes memory.
_LONGEST_TUPLE = 1024


class AxisError(ValueError, IndexError):
    pass


@lru_cache(maxsize=512)
def packed_axes(shape: Shape) -> tuple[Axis, ...]:
    """The axes of an array that fills its cells in order."""
    strides = (prod(shape[after:]) or 1 for after in range(1, len(shape) + 1))
    ranges = (range(0, length * stride, stride) for length, stride in zip(shape, strides, strict=True))
    return tuple(tuple(axis) if len(axis) <= _LONGEST_TUPLE else axis for axis in ranges)


def places(start: int, axes: Iterable[Axis]) -> list[int]:
    found = [start]
    for axis in axes:
        found = [place + offset for place in found for offset in axis]
    return found


def gather(cells: list[Any], start: int, axes: Sequence[Axis]) -> list[Any]:
    """The elements of a view. Its axes are evenly spaced, so whole rows can often be sliced out."""
    if not axes or len(row := axes[-1]) < 2 or row[1] <= row[0]:
        return [cells[place] for place in places(start, axes)]
    first, end, step = row[0], row[-1] + 1, row[1] - row[0]
    values: list[Any] = []
    for place in places(start, axes[:-1]):
        values += cells[place + first : place + end : step]
    return values


def chunks(values: list[Any], count: int) -> list[list[Any]]:
    length = len(values) // (count or 1)
    return [values[number * length : (number + 1) * length] for number in range(count)]


def integers(value: Any) -> tuple[int, ...]:
    """Takes one integer or several, as numpy does for shapes and axes."""
    return (value,) if isinstance(value, int) else tuple(map(index, value))


def as_shape(value: Any) -> Shape:
    shape = integers(value)
    if min(shape, default=0) < 0:
        raise ValueError("negative dimensions are not allowed")
    return shape


def axis_number(axis: int, dimensions: int) -> int:
    if not -dimensions <= axis < dimensions:
        raise AxisError(f"axis {axis} is out of bounds for array of dimension {dimensions}")
    return axis % dimensions


def common_shape(*shapes: Shape) -> Shape:
    """What the shapes broadcast to."""
    distinct = set(shapes) - {()}
    if len(distinct) < 2:
        return distinct.pop() if distinct else ()
    common = []
    for back in range(max(map(len, shapes)), 0, -1):
        lengths = {shape[-back] for shape in shapes if len(shape) >= back} - {1}
        if len(lengths) > 1:
            raise ValueError(f"operands could not be broadcast together with shapes {' '.join(map(str, shapes))}")
        common.append(lengths.pop() if lengths else 1)
    return tuple(common)
