"""Finding, sorting, and arrays as sets."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import compress
from math import isnan, prod
from typing import Any

from fuelpit.kits._numpy import elementwise
from fuelpit.kits._numpy.array import method, ndarray, packed, result
from fuelpit.kits._numpy.creation import asarray, open_mesh
from fuelpit.kits._numpy.dtypes import BOOL, FLOAT, INT
from fuelpit.kits._numpy.lanes import Lane, remake
from fuelpit.kits._numpy.layout import as_shape
from fuelpit.kits._numpy.registry import EXPORTS, export, guarded, lacking
from fuelpit.kits._numpy.shapes import concatenate, ravel, stack, take

_ABSENT: Any = object()


def _line(values: list[int]) -> ndarray:
    return packed(values, (len(values),), INT)


@export
def flatnonzero(a: Any) -> ndarray:
    values = asarray(a).elements()
    return _line(list(compress(range(len(values)), values)))


@export
def unravel_index(indices: Any, shape: Any) -> tuple[Any, ...]:
    indices, shape = asarray(indices), as_shape(shape)
    places = indices.elements()
    if places and not 0 <= min(places) <= max(places) < prod(shape):
        raise ValueError(f"index is out of bounds for array with size {prod(shape)}")
    strides = [(prod(shape[axis + 1 :]), length) for axis, length in enumerate(shape)]
    return tuple(result([it // stride % length for it in places], indices.shape, INT) for stride, length in strides)


@export
@method
def nonzero(a: Any) -> tuple[ndarray, ...]:
    a = asarray(a)
    return (flatnonzero(a),) if a.ndim < 2 else unravel_index(flatnonzero(a), a.shape)


@export
def argwhere(a: Any) -> ndarray:
    return stack(nonzero(a), 1)


@export
def where(condition: Any, x: Any = _ABSENT, y: Any = _ABSENT) -> Any:
    if (x is _ABSENT) != (y is _ABSENT):
        raise ValueError("either both or neither of x and y should be given")
    return nonzero(condition) if x is _ABSENT else elementwise.choose(condition, x, y)


def _ix(*args: Any) -> tuple[ndarray, ...]:
    lines = map(asarray, args)
    return tuple(open_mesh([flatnonzero(it) if it.dtype is BOOL else asarray(it, INT) for it in lines]))


EXPORTS["ix_"] = _ix


def _order(a: ndarray, lane: Lane) -> list[int]:
    """Equal elements keep their order, and NaNs come last."""
    if a.dtype.kind == "f" and any(map(isnan, lane)):
        lane = [(True, 0) if isnan(it) else (False, it) for it in lane]
    return sorted(range(len(lane)), key=lane.__getitem__)


@export
@method
def argsort(a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None) -> ndarray:
    a = asarray(a)
    return remake(a, axis, lambda lane: _order(a, lane), INT)


@export
def sort(a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None) -> ndarray:
    a = asarray(a)
    return remake(a, axis, lambda lane: [lane[it] for it in _order(a, lane)])


def _sort_in_place(a: ndarray, axis: int = -1, kind: str | None = None) -> None:
    a[...] = sort(a, axis)


ndarray.sort = guarded(_sort_in_place, "sort")  # type: ignore[attr-defined]


@export
@method
def argpartition(a: Any, kth: Any, axis: int | None = -1) -> ndarray:
    """Sorted is one way of being partitioned."""
    return argsort(a, axis)


@export
def partition(a: Any, kth: Any, axis: int | None = -1) -> ndarray:
    return sort(a, axis)


@export
def lexsort(keys: Any) -> ndarray:
    rows = list(zip(*reversed([asarray(key).tolist() for key in keys]), strict=True))
    return _line(sorted(range(len(rows)), key=rows.__getitem__))


@export
@method
def searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    values, v, find = asarray(a).elements(), asarray(v), {"left": bisect_left, "right": bisect_right}[side]
    return result([find(values, it) for it in v.elements()], v.shape, INT)


@export
def unique(
    ar: Any, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False, axis: Any = None
) -> Any:
    ar = asarray(ar)
    if axis not in (None, 0):
        raise NotImplementedError(lacking("`unique` along any axis but 0"))
    keys = ar.elements() if axis is None else [tuple(asarray(row).elements()) for row in ar]
    firsts = {key: place for place, key in reversed(list(enumerate(keys)))}
    distinct = sorted(firsts)
    places = _line([firsts[key] for key in distinct])
    found = [take(ar, places, axis), *[places] * return_index]
    if return_inverse:
        found.append(packed([bisect_left(distinct, it) for it in keys], ar.shape[: None if axis is None else 1], INT))
    if return_counts:
        counts = Counter(keys)
        found.append(_line([counts[key] for key in distinct]))
    return tuple(found) if len(found) > 1 else found[0]


@export
def isin(element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False) -> Any:
    element, tests = asarray(element), asarray(test_elements)
    members = tests.elements() if "O" in (element.dtype.kind, tests.dtype.kind) else set(tests.elements())
    return result([(it in members) != invert for it in element.elements()], element.shape, BOOL)


@export
def union1d(ar1: Any, ar2: Any) -> Any:
    return unique(concatenate((ar1, ar2), None))


@export
def intersect1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    either = union1d(ar1, ar2)
    return either[isin(either, ar1) & isin(either, ar2)]


@export
def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    candidates = ravel(ar1) if assume_unique else unique(ar1)
    return candidates[isin(candidates, ar2, invert=True)]


@export
def bincount(x: Any, weights: Any = None, minlength: int = 0) -> ndarray:
    bins = asarray(x).elements()
    if min(bins, default=0) < 0:
        raise ValueError("'list' argument must have no negative elements")
    totals = [0] * max(minlength, max(bins, default=-1) + 1)
    for number, weight in zip(bins, asarray(1 if weights is None else weights).spread((len(bins),)), strict=True):
        totals[number] += weight
    return asarray(totals, INT if weights is None else FLOAT)
