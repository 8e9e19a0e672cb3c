"""Making arrays."""

from collections import deque
from functools import reduce
from itertools import chain
from math import ceil
from typing import Any

from fuelpit.kits._numpy import dtypes
from fuelpit.kits._numpy.array import ndarray, packed
from fuelpit.kits._numpy.dtypes import FLOAT, OBJECT
from fuelpit.kits._numpy.layout import Shape, as_shape
from fuelpit.kits._numpy.registry import export

_NUMBERS = {bool, int, float}
_NESTED = (list, tuple, range, deque, ndarray)


@export
def asarray(a: Any, dtype: Any = None) -> ndarray:
    wanted = None if dtype is None else dtypes.dtype(dtype)
    if isinstance(a, ndarray):
        return a.astype(wanted or a.dtype, copy=False)

    level: list[Any] = list(a) if type(a) is list else [a]
    shape: Shape = (len(a),) if type(a) is list else ()
    types = set(map(type, level))
    while not types <= _NUMBERS and any(nested := [issubclass(it, _NESTED) for it in types]):
        if types == {ndarray} and len({it.shape for it in level}) == 1:
            wanted = wanted or reduce(dtypes.promote, {it.dtype for it in level})
            level, shape = [value for it in level for value in it.elements()], shape + level[0].shape
            break
        if not all(nested) or len(set(map(len, level))) > 1:
            if wanted is OBJECT:
                break
            raise ValueError("setting an array element with a sequence. The requested array has an inhomogeneous shape")
        level, shape = list(chain.from_iterable(level)), (*shape, len(level[0]))
        types = set(map(type, level))

    wanted = wanted or dtypes.infer(types)
    is_plain = types == {wanted.convert} and wanted.itemsize == 8
    return packed(level if is_plain else wanted.cast(level), shape, wanted)


@export
def array(object: Any, dtype: Any = None, *, copy: bool | None = True, ndmin: int = 0) -> ndarray:
    made = asarray(object, dtype)
    made = made.copy() if copy and made is object else made
    return made.stretched((1,) * (ndmin - made.ndim) + made.shape)


@export
def copy(a: Any) -> ndarray:
    return array(a)


@export
def fromiter(iter: Any, dtype: Any) -> ndarray:
    values = dtypes.dtype(dtype).cast(list(iter))
    return packed(values, (len(values),), dtypes.dtype(dtype))


@export
def full(shape: Any, fill_value: Any, dtype: Any = None) -> ndarray:
    filling, shape = asarray(fill_value, dtype), as_shape(shape)
    return packed(filling.spread(shape)[:], shape, filling.dtype)


@export
def empty(shape: Any, dtype: Any = None) -> ndarray:
    return ndarray(shape, dtype or FLOAT)


@export
def zeros(shape: Any, dtype: Any = None) -> ndarray:
    return full(shape, 0, dtype or FLOAT)


@export
def ones(shape: Any, dtype: Any = None) -> ndarray:
    return full(shape, 1, dtype or FLOAT)


@export
def full_like(a: Any, fill_value: Any, dtype: Any = None) -> ndarray:
    a = asarray(a)
    return full(a.shape, fill_value, dtype or a.dtype)


@export
def empty_like(prototype: Any, dtype: Any = None) -> ndarray:
    prototype = asarray(prototype)
    return empty(prototype.shape, dtype or prototype.dtype)


@export
def zeros_like(a: Any, dtype: Any = None) -> ndarray:
    return full_like(a, 0, dtype)


@export
def ones_like(a: Any, dtype: Any = None) -> ndarray:
    return full_like(a, 1, dtype)


@export
def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> ndarray:
    start, stop = (0, start) if stop is None else (start, stop)
    if all(isinstance(it, int) for it in (start, stop, step)):
        return asarray(range(start, stop, step), dtype or int)
    return asarray([start + number * step for number in range(ceil((stop - start) / step))], dtype or float)


@export
def linspace(start: float, stop: float, num: int = 50, endpoint: bool = True, *, dtype: Any = None) -> ndarray:
    step = (stop - start) / max(num - endpoint, 1)
    values = [start + number * step for number in range(num)]
    return asarray([*values[:-1], stop] if endpoint and num > 1 else values, dtype or float)


@export
def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = None) -> ndarray:
    made = zeros((N, N if M is None else M), dtype)
    for row in range(max(0, -k), min(N, made.shape[1] - k)):
        made[row, row + k] = 1
    return made


@export
def identity(n: int, dtype: Any = None) -> ndarray:
    return eye(n, dtype=dtype)


def open_mesh(lines: list[ndarray]) -> list[ndarray]:
    """Lays each line along an axis of its own."""
    shapes = ((1,) * axis + (line.size,) + (1,) * (len(lines) - axis - 1) for axis, line in enumerate(lines))
    return [packed(line.elements()[:], shape, line.dtype) for line, shape in zip(lines, shapes, strict=True)]


@export
def meshgrid(*xi: Any, indexing: str = "xy") -> tuple[ndarray, ...]:
    swapped = 2 if indexing == "xy" else 0
    lines = [asarray(line) for line in (*xi[:swapped][::-1], *xi[swapped:])]
    grids = [line.stretched(tuple(it.size for it in lines)).copy() for line in open_mesh(lines)]
    return (*grids[:swapped][::-1], *grids[swapped:])


@export
def indices(dimensions: Any) -> ndarray:
    return asarray(meshgrid(*map(arange, dimensions), indexing="ij"))
