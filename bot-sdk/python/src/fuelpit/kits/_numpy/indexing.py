"""Every kind of index: integers, slices, `None`, `...`, masks and arrays of integers."""

from itertools import compress
from operator import add
from typing import Any, NamedTuple

from fuelpit.kits._numpy.array import ndarray, packed
from fuelpit.kits._numpy.creation import asarray
from fuelpit.kits._numpy.dtypes import BOOL, INT, OBJECT
from fuelpit.kits._numpy.layout import Axis, Shape, common_shape, places


class _Selection(NamedTuple):
    start: int
    # Masks and arrays of integers together make one uneven axis, which may stand for several in `shape`.
    axes: list[Axis]
    shape: Shape
    is_view: bool


def _read(a: ndarray, key: Any) -> Any:
    start, axes, shape, is_view = _select(a, key)
    if not shape:
        return a.cells[start]
    if is_view:
        return a.window(start, tuple(axes), shape)
    return packed(list(map(a.cells.__getitem__, places(start, axes))), shape, a.dtype)


def _write(a: ndarray, key: Any, value: Any) -> None:
    start, axes, shape, is_view = _select(a, key)
    if not shape and a.dtype is OBJECT:
        a.cells[start] = value
        return
    values = asarray(value, a.dtype)
    while values.ndim > len(shape) and len(values) == 1:
        values = values.window(values.start + values.axes[0][0], values.axes[1:], values.shape[1:])
    if is_view and a.is_packed and tuple(axes) == a.axes:
        a.cells[:] = values.spread(shape)
        return
    # A copy, in case the values are among the cells that they replace.
    for place, element in zip(places(start, axes), values.spread(shape)[:], strict=True):
        a.cells[place] = element


ndarray._read, ndarray._write = _read, _write  # type: ignore[attr-defined]


def _select(a: ndarray, key: Any) -> _Selection:
    start, number = a.start, 0
    axes: list[Axis] = []
    offsets: list[ndarray] = []
    # For each index that uses up its axis, how many of `axes` come before it.
    gaps: list[int] = []
    for part in _parts(key, a.ndim):
        if part is None:
            axes.append((0,))
            continue
        if isinstance(part, slice):
            axes.append(a.axes[number][part])
        else:
            gaps.append(len(axes))
            if isinstance(part, int):
                start += _offsets(a, number, [part])[0]
            elif part.dtype is BOOL:
                offsets.append(_masked(a, number, part))
            else:
                offsets.append(packed(_offsets(a, number, part.elements()), part.shape, INT))
        number += _axes_used(part)

    shape = tuple(map(len, axes))
    if not offsets:
        return _Selection(start, axes, shape, is_view=True)
    try:
        joint = common_shape(*(it.shape for it in offsets))
    except ValueError as error:
        raise IndexError(f"shape mismatch: {error}") from None
    total = offsets[0].spread(joint)
    for more in offsets[1:]:
        total = list(map(add, total, more.spread(joint)))
    # numpy's rule: indices side by side keep their place in the result, and scattered ones come first.
    at = gaps[0] if gaps[0] == gaps[-1] else 0
    return _Selection(start, [*axes[:at], total, *axes[at:]], shape[:at] + joint + shape[at:], is_view=False)


def _parts(key: Any, dimensions: int) -> list[Any]:
    """Spells out the key, so that it uses every axis."""
    parts = [_part(it) for it in (key if isinstance(key, tuple) else (key,))]
    used = sum(map(_axes_used, parts))
    if used > dimensions:
        raise IndexError(f"too many indices for array: array is {dimensions}-dimensional, but {used} were indexed")
    at = next((number for number, part in enumerate(parts) if part is ...), len(parts))
    return parts[:at] + [slice(None)] * (dimensions - used) + parts[at + 1 :]


def _part(part: Any) -> Any:
    if part is None or part is ... or type(part) in (int, slice):
        return part
    indices = asarray(part)
    if not (indices.dtype.is_integer or indices.dtype is BOOL or not indices.size):
        raise IndexError("only integers, slices, ellipsis, None and integer or boolean arrays are valid indices")
    return indices if indices.shape or indices.dtype is BOOL else indices.item()


def _axes_used(part: Any) -> int:
    if isinstance(part, ndarray) and part.dtype is BOOL:
        return part.ndim
    return 0 if part is None or part is ... else 1


def _offsets(a: ndarray, number: int, indices: list[int]) -> list[int]:
    axis = a.axes[number]
    try:
        return list(map(axis.__getitem__, indices))
    except IndexError:
        wrong = next(index for index in indices if not -len(axis) <= index < len(axis))
        raise IndexError(f"index {wrong} is out of bounds for axis {number} with size {len(axis)}") from None


def _masked(a: ndarray, number: int, mask: ndarray) -> ndarray:
    covered = slice(number, number + mask.ndim)
    if mask.shape != a.shape[covered]:
        raise IndexError(f"boolean index of shape {mask.shape} did not match indexed array of shape {a.shape[covered]}")
    candidates = a.axes[number] if mask.ndim == 1 else places(0, a.axes[covered])
    offsets = list(compress(candidates, mask.elements()))
    return packed(offsets, (len(offsets),), INT)
