"""Sums, extremes and statistics."""

import math
from collections.abc import Callable
from itertools import pairwise
from operator import ne, sub
from typing import Any

from fuelpit.kits._numpy import dtypes, elementwise
from fuelpit.kits._numpy.array import method, ndarray
from fuelpit.kits._numpy.creation import asarray
from fuelpit.kits._numpy.dtypes import BOOL, FLOAT, INT, DType
from fuelpit.kits._numpy.lanes import Lane, fold, remake
from fuelpit.kits._numpy.registry import export


def _total_type(a: ndarray, wanted: Any) -> DType:
    return dtypes.dtype(wanted) if wanted else INT if a.dtype.kind in "biu" else a.dtype


def _extreme(a: ndarray, pick: Callable[[Lane], Any]) -> Callable[[Lane], Any]:
    """A NaN beats every number."""

    def extreme(lane: Lane) -> Any:
        if not lane:
            raise ValueError(f"zero-size array has no {pick.__name__}imum")
        return next(filter(math.isnan, lane), None) or pick(lane) if a.dtype.kind == "f" else pick(lane)

    return extreme


def _position(a: Any, axis: int | None, keepdims: bool, pick: Callable[[Lane], Any]) -> Any:
    a = asarray(a)
    extreme = _extreme(a, pick)
    return fold(a, axis, keepdims, lambda lane: lane.index(extreme(lane)), INT)


def _mean(lane: Lane) -> Any:
    return sum(lane) / len(lane) if lane else math.nan


@export
@method
def sum_(a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False) -> Any:
    a = asarray(a)
    return fold(a, axis, keepdims, sum, _total_type(a, dtype))


@export
@method
def prod(a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False) -> Any:
    a = asarray(a)
    return fold(a, axis, keepdims, math.prod, _total_type(a, dtype))


@export
@method
def max_(a: Any, axis: Any = None, *, keepdims: bool = False, initial: Any = None) -> Any:
    return _bound(asarray(a), axis, keepdims, initial, max)


@export
@method
def min_(a: Any, axis: Any = None, *, keepdims: bool = False, initial: Any = None) -> Any:
    return _bound(asarray(a), axis, keepdims, initial, min)


def _bound(a: ndarray, axis: Any, keepdims: bool, initial: Any, pick: Callable[[Lane], Any]) -> Any:
    extreme = _extreme(a, pick)
    return fold(a, axis, keepdims, extreme if initial is None else lambda lane: extreme([initial, *lane]), a.dtype)


@export
@method
def argmax(a: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    return _position(a, axis, keepdims, max)


@export
@method
def argmin(a: Any, axis: int | None = None, *, keepdims: bool = False) -> Any:
    return _position(a, axis, keepdims, min)


@export
@method
def any_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return fold(asarray(a), axis, keepdims, any, BOOL)


@export
@method
def all_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return fold(asarray(a), axis, keepdims, all, BOOL)


@export
def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return fold(asarray(a), axis, keepdims, lambda lane: sum(map(bool, lane)), INT)


@export
@method
def mean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return fold(asarray(a), axis, keepdims, _mean, FLOAT)


@export
def average(a: Any, axis: int | None = None, weights: Any = None) -> Any:
    if weights is None:
        return mean(a, axis)
    a, weights = asarray(a), asarray(weights)
    if axis is not None and weights.ndim < a.ndim:
        weights = weights[(..., *[None] * (a.ndim - 1 - axis % a.ndim))]
    return sum_(elementwise.multiply(a, weights), axis) / sum_(weights.stretched(a.shape), axis)


@export
@method
def var(a: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
    def variance(lane: Lane) -> Any:
        middle = _mean(lane)
        return sum((it - middle) ** 2 for it in lane) / (len(lane) - ddof) if len(lane) > ddof else math.nan

    return fold(asarray(a), axis, keepdims, variance, FLOAT)


@export
@method
def std(a: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
    return elementwise.sqrt(var(a, axis, ddof=ddof, keepdims=keepdims))


@export
def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    if asarray(q).shape:
        return asarray([quantile(a, it, axis) for it in q])
    if not 0 <= q <= 1:
        raise ValueError("Quantiles must be in the range [0, 1]")

    def between(lane: Lane) -> Any:
        if not lane or any(map(math.isnan, lane)):
            return math.nan
        ordered, place = sorted(lane), q * (len(lane) - 1)
        below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
        return below if below == above else below + (above - below) * (place % 1)

    return fold(asarray(a), axis, False, between, FLOAT)


@export
def percentile(a: Any, q: Any, axis: Any = None) -> Any:
    return quantile(a, elementwise.divide(q, 100), axis)


@export
def median(a: Any, axis: Any = None) -> Any:
    return quantile(a, 0.5, axis)


@export
@method
def cumsum(a: Any, axis: int | None = None) -> ndarray:
    return elementwise.add.accumulate(a, axis)


@export
@method
def cumprod(a: Any, axis: int | None = None) -> ndarray:
    return elementwise.multiply.accumulate(a, axis)


@export
def diff(a: Any, *, axis: int = -1) -> ndarray:
    a = asarray(a)
    change = ne if a.dtype is BOOL else sub
    return remake(a, axis, lambda lane: a.dtype.wrap([change(after, before) for before, after in pairwise(lane)]))
