"""Working along an axis. A lane is the list of the elements that differ only in their index on that axis."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from fuelpit.kits._numpy.array import ndarray, packed, result
from fuelpit.kits._numpy.dtypes import DType
from fuelpit.kits._numpy.layout import axis_number, chunks, integers

Lane = list[Any]


def reordered(a: ndarray, order: Sequence[int]) -> ndarray:
    if list(order) == list(range(a.ndim)):
        return a
    return a.window(a.start, tuple(a.axes[it] for it in order), tuple(a.shape[it] for it in order))


def lanes(a: ndarray, along: Sequence[int]) -> list[Lane]:
    others = [axis for axis in range(a.ndim) if axis not in along]
    return chunks(reordered(a, [*others, *along]).elements(), prod(a.shape[axis] for axis in others))


def fold(a: ndarray, axis: Any, keepdims: bool, function: Callable[[Lane], Any], dtype: DType) -> Any:
    """Makes one element of each lane. `axis` may be several axes, or `None` for all."""
    if axis is None and not keepdims:
        return dtype.convert(function(a.elements()))
    along = range(a.ndim) if axis is None else [axis_number(it, a.ndim) for it in integers(axis)]
    shape = tuple(1 if it in along else a.shape[it] for it in range(a.ndim) if keepdims or it not in along)
    return result(dtype.cast(list(map(function, lanes(a, along)))), shape, dtype)


def remake(a: ndarray, axis: int | None, function: Callable[[Lane], Lane], dtype: DType | None = None) -> ndarray:
    """Makes a new lane of each lane. With no axis, the array is flattened first."""
    if axis is None:
        a, axis = packed(a.elements(), (a.size,), a.dtype), 0
    axis = axis_number(axis, a.ndim)
    made = list(map(function, lanes(a, [axis])))
    # With no lanes, one that is made up shows how long they would be.
    length = len(made[0] if made else function([0] * a.shape[axis]))
    shape = (*a.shape[:axis], *a.shape[axis + 1 :], length)
    last = a.ndim - 1
    whole = packed([value for lane in made for value in lane], shape, dtype or a.dtype)
    return whole if axis == last else reordered(whole, [*range(axis), last, *range(axis, last)]).copy()
