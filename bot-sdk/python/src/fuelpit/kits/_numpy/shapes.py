"""Reshaping, joining and rearranging."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from math import prod
from typing import Any

from fuelpit.kits._numpy import dtypes
from fuelpit.kits._numpy.array import method, ndarray, packed
from fuelpit.kits._numpy.creation import array, asarray, full
from fuelpit.kits._numpy.lanes import Lane, remake, reordered
from fuelpit.kits._numpy.layout import Shape, as_shape, axis_number, chunks, integers
from fuelpit.kits._numpy.registry import export, lacking


def _one_or_many(values: tuple[Any, ...]) -> tuple[int, ...]:
    """Takes both `f(2, 3)` and `f((2, 3))`."""
    return integers(values[0] if len(values) == 1 else values)


@export
def shape(a: Any) -> Shape:
    return asarray(a).shape


@export
def ndim(a: Any) -> int:
    return asarray(a).ndim


@export
def size(a: Any, axis: int | None = None) -> int:
    return asarray(a).size if axis is None else asarray(a).shape[axis]


@export
@method
def reshape(a: Any, *shape: Any) -> ndarray:
    a, wanted = asarray(a), _one_or_many(shape)
    known = prod(length for length in wanted if length != -1)
    lengths = tuple(a.size // known if length == -1 and known else length for length in wanted)
    if prod(lengths) != a.size or wanted.count(-1) > 1 or min(lengths, default=0) < 0:
        raise ValueError(f"cannot reshape array of size {a.size} into shape {wanted}")
    return packed(a.elements(), lengths, a.dtype)


@export
@method
def ravel(a: Any) -> ndarray:
    a = asarray(a)
    return a if a.ndim == 1 else packed(a.elements(), (a.size,), a.dtype)


@method
def flatten(a: ndarray) -> ndarray:
    return ravel(a).copy()


ndarray.flat = property(ravel)  # type: ignore[attr-defined]


@export
@method
def transpose(a: Any, *order: Any, axes: Any = None) -> ndarray:
    a = asarray(a)
    if not order and axes is None:
        return a.T  # type: ignore[no-any-return]
    numbers = [axis_number(it, a.ndim) for it in _one_or_many(order or (axes,))]
    if sorted(numbers) != list(range(a.ndim)):
        raise ValueError("axes don't match array")
    return reordered(a, numbers)


@export
@method
def squeeze(a: Any, axis: Any = None) -> ndarray:
    a = asarray(a)
    single = [number for number, length in enumerate(a.shape) if length == 1]
    dropped = single if axis is None else [axis_number(it, a.ndim) for it in integers(axis)]
    return reshape(a, [length for number, length in enumerate(a.shape) if number not in dropped])


@export
def expand_dims(a: Any, axis: int) -> Any:
    a = asarray(a)
    return a[(*[slice(None)] * axis_number(axis, a.ndim + 1), None)]


@export
def atleast_1d(a: Any) -> ndarray:
    return array(a, copy=False, ndmin=1)


@export
def atleast_2d(a: Any) -> ndarray:
    return array(a, copy=False, ndmin=2)


@export
def broadcast_to(array: Any, shape: Any) -> ndarray:
    return asarray(array).stretched(as_shape(shape))


@export
def concatenate(arrays: Any, axis: int | None = 0) -> ndarray:
    parts = list(map(ravel if axis is None else asarray, arrays))
    if not parts:
        raise ValueError("need at least one array to concatenate")
    axis = axis_number(axis or 0, parts[0].ndim)
    if len({(it.ndim, it.shape[:axis], it.shape[axis + 1 :]) for it in parts}) > 1:
        raise ValueError(f"cannot concatenate along axis {axis} the shapes {' '.join(str(it.shape) for it in parts)}")
    before, after = parts[0].shape[:axis], parts[0].shape[axis + 1 :]
    dtype = reduce(dtypes.promote, {it.dtype for it in parts})
    blocks = [chunks(asarray(it, dtype).elements(), prod(before)) for it in parts]
    values = [value for row in zip(*blocks, strict=True) for block in row for value in block]
    return packed(values, (*before, sum(it.shape[axis] for it in parts), *after), dtype)


@export
def stack(arrays: Any, axis: int = 0) -> ndarray:
    return concatenate([expand_dims(it, axis) for it in arrays], axis)


@export
def vstack(tup: Any) -> ndarray:
    return concatenate(map(atleast_2d, tup))


@export
def hstack(tup: Any) -> ndarray:
    parts = list(map(atleast_1d, tup))
    return concatenate(parts, 1 if parts and parts[0].ndim > 1 else 0)


@export
def column_stack(tup: Any) -> ndarray:
    return concatenate([it if it.ndim > 1 else reshape(it, it.size, 1) for it in map(asarray, tup)], 1)


@export
def append(arr: Any, values: Any, axis: int | None = None) -> ndarray:
    return concatenate((arr, values), axis)


@export
def delete(arr: Any, obj: Any, axis: int | None = None) -> Any:
    arr = ravel(arr) if axis is None else asarray(arr)
    axis = axis_number(axis or 0, arr.ndim)
    kept = full(arr.shape[axis], True)
    kept[list(obj) if isinstance(obj, tuple) else obj] = False
    return arr[(*[slice(None)] * axis, kept)]


@export
@method
def take(a: Any, indices: Any, axis: int | None = None) -> Any:
    a = ravel(a) if axis is None else asarray(a)
    return a[(*[slice(None)] * axis_number(axis or 0, a.ndim), asarray(indices))]


@export
def flip(m: Any, axis: Any = None) -> Any:
    m = asarray(m)
    flipped = range(m.ndim) if axis is None else [axis_number(it, m.ndim) for it in integers(axis)]
    return m[tuple(slice(None, None, -1 if it in flipped else 1) for it in range(m.ndim))]


@export
def fliplr(m: Any) -> Any:
    return flip(m, 1)


@export
def flipud(m: Any) -> Any:
    return flip(m, 0)


@export
def roll(a: Any, shift: Any, axis: Any = None) -> ndarray:
    rolled = asarray(a)
    if axis is None:
        return reshape(roll(ravel(rolled), shift, 0), rolled.shape)
    axes = integers(axis)
    for steps, number in zip(asarray(shift).spread((len(axes),)), axes, strict=True):
        cut = -steps % (rolled.shape[number] or 1)
        rolled = take(rolled, [*range(cut, rolled.shape[number]), *range(cut)], number)
    return rolled


@export
@method
def repeat(a: Any, repeats: Any, axis: int | None = None) -> ndarray:
    def repeated(lane: Lane) -> Lane:
        counts = asarray(repeats).spread((len(lane),))
        return [value for value, count in zip(lane, counts, strict=True) for _ in range(count)]

    return remake(asarray(a), axis, repeated)


@export
def tile(A: Any, reps: Any) -> ndarray:
    counts = integers(reps)
    tiled = array(A, ndmin=len(counts))
    for axis, count in enumerate(counts, -len(counts)):
        tiled = take(tiled, list(range(tiled.shape[axis])) * count, axis)
    return tiled


@export
def pad(array: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> ndarray:
    if mode != "constant" or asarray(constant_values).shape:
        raise NotImplementedError(lacking("padding with anything but one constant"))
    a = asarray(array)
    margins = list(zip(a.shape, asarray(pad_width).stretched((a.ndim, 2)).tolist(), strict=True))
    padded = full([before + length + after for length, (before, after) in margins], constant_values, a.dtype)
    padded[tuple(slice(before, before + length) for length, (before, _) in margins)] = a
    return padded


@export
def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    return product(*map(range, _one_or_many(shape)))


@export
def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    arr = asarray(arr)
    return zip(ndindex(arr.shape), arr.elements(), strict=True)
