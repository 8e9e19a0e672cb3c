"""Products, diagonals and norms of vectors and matrices."""

import math
from operator import mul
from typing import Any

from fuelpit.kits._numpy import dtypes, elementwise, reductions
from fuelpit.kits._numpy.array import method, ndarray, result
from fuelpit.kits._numpy.creation import array, asarray, identity, zeros
from fuelpit.kits._numpy.lanes import lanes
from fuelpit.kits._numpy.registry import export, lacking
from fuelpit.kits._numpy.shapes import ravel

# Python has had the quick one since 3.12.
_sumprod = getattr(math, "sumprod", lambda first, second: sum(map(mul, first, second)))


@export
def matmul(x1: Any, x2: Any) -> Any:
    a, b = asarray(x1), asarray(x2)
    if max(a.ndim, b.ndim) > 2:
        raise NotImplementedError(lacking("products of arrays with more than two dimensions"))
    if not a.shape or a.shape[-1:] != b.shape[:1]:
        raise ValueError(f"shapes {a.shape} and {b.shape} not aligned")
    columns, dtype = lanes(b, [0]), dtypes.promote(a.dtype, b.dtype)
    values = [_sumprod(row, column) for row in lanes(a, [a.ndim - 1]) for column in columns]
    return result(dtype.cast(values), a.shape[:-1] + b.shape[1:], dtype)


@method
def __matmul__(a: ndarray, b: Any) -> Any:
    return matmul(a, b)


@method
def __rmatmul__(a: ndarray, b: Any) -> Any:
    return matmul(b, a)


@export
@method
def dot(a: Any, b: Any) -> Any:
    a, b = asarray(a), asarray(b)
    return matmul(a, b) if a.shape and b.shape else elementwise.multiply(a, b)


@export
def outer(a: Any, b: Any) -> Any:
    return elementwise.multiply.outer(ravel(a), ravel(b))


@export
@method
def diagonal(a: Any) -> ndarray:
    matrix = asarray(a)
    if matrix.ndim != 2:
        raise NotImplementedError(lacking("diagonals of anything but a matrix"))
    offsets = tuple(map(sum, zip(*matrix.axes, strict=False)))
    return matrix.window(matrix.start, (offsets,), (len(offsets),))


@export
def diag(v: Any) -> ndarray:
    v = asarray(v)
    if v.ndim != 1:
        return diagonal(v)
    matrix = zeros(v.shape * 2, v.dtype)
    fill_diagonal(matrix, v)
    return matrix


@export
def fill_diagonal(a: ndarray, val: Any) -> None:
    diagonal(a)[...] = val


@export
@method
def trace(a: Any) -> Any:
    return reductions.sum_(diagonal(a))


def matrix_power(a: Any, n: int) -> Any:
    if n < 0:
        raise NotImplementedError(lacking("the inverse of a matrix"))
    if n < 2:
        return array(a) if n else identity(len(a), asarray(a).dtype)
    half = matrix_power(a, n // 2)
    return matmul(matmul(half, half), a) if n % 2 else matmul(half, half)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    sizes = elementwise.absolute(asarray(x, float))
    if ord is not None and (isinstance(axis, tuple) or (axis is None and asarray(x).ndim > 1)):
        raise NotImplementedError(lacking("norms of matrices, other than the default one"))
    if ord == 0:
        return reductions.sum_(sizes != 0, axis, float, keepdims=keepdims)
    if ord in (math.inf, -math.inf):
        return (reductions.max_ if ord > 0 else reductions.min_)(sizes, axis, keepdims=keepdims)
    return reductions.sum_(sizes ** (ord or 2), axis, keepdims=keepdims) ** (1 / (ord or 2))
