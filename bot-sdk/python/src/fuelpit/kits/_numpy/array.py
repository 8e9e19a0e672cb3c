"""The array itself. Most of its methods are also functions, and the modules that define those attach them."""

from collections.abc import Iterator
from copy import deepcopy
from math import prod
from types import GenericAlias
from typing import Any

from fuelpit.kits._numpy import dtypes
from fuelpit.kits._numpy.dtypes import OBJECT, DType
from fuelpit.kits._numpy.layout import Axis, Shape, as_shape, chunks, gather, packed_axes
from fuelpit.kits._numpy.registry import Function, guarded, no_attribute, public_name


class ndarray:
    """`is_packed` says that `cells` holds exactly the elements, in order. A view shares another array's cells."""

    __slots__ = ("axes", "cells", "dtype", "is_packed", "shape", "start")
    __hash__ = None  # type: ignore[assignment]

    cells: list[Any]
    start: int
    axes: tuple[Axis, ...]
    is_packed: bool
    shape: Shape
    dtype: DType

    def __new__(cls, shape: Any, dtype: Any = float) -> "ndarray":
        shape, dtype = as_shape(shape), dtypes.dtype(dtype)
        return packed([None if dtype is OBJECT else dtype.convert(0)] * prod(shape), shape, dtype)

    def __class_getitem__(cls, parameters: Any) -> GenericAlias:
        return GenericAlias(cls, parameters)

    def __getattr__(self, name: str) -> Any:
        raise no_attribute("ndarray", name)

    def __getitem__(self, key: Any) -> Any:
        # Bots mostly ask for one element or one row at a time, so those skip the general case. It words the errors.
        axes = self.axes
        try:
            if type(key) is int:
                if len(axes) == 1:
                    return self.cells[self.start + axes[0][key]]
                return self.window(self.start + axes[0][key], axes[1:], self.shape[1:])
            if isinstance(key, tuple) and len(key) == 2 == len(axes):
                x, y = key
                if type(x) is int and type(y) is int:
                    return self.cells[self.start + axes[0][x] + axes[1][y]]
        except IndexError:
            pass
        return self._read(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        axes = self.axes
        try:
            if type(key) is int and len(axes) == 1:
                self.cells[self.start + axes[0][key]] = self.dtype.convert(value)
                return
            if isinstance(key, tuple) and len(key) == 2 == len(axes):
                x, y = key
                if type(x) is int and type(y) is int:
                    self.cells[self.start + axes[0][x] + axes[1][y]] = self.dtype.convert(value)
                    return
        except IndexError:
            pass
        self._write(key, value)

    def window(self, start: int, axes: tuple[Axis, ...], shape: Shape) -> "ndarray":
        """A view of the same cells."""
        view = object.__new__(ndarray)
        view.cells, view.dtype, view.is_packed = self.cells, self.dtype, False
        view.start, view.axes, view.shape = start, axes, shape
        return view

    def elements(self) -> list[Any]:
        """All of them, in order. This may be `cells` itself, so leave it as it is."""
        return self.cells if self.is_packed else gather(self.cells, self.start, self.axes)

    def stretched(self, shape: Shape) -> "ndarray":
        """A view that is broadcast to `shape`."""
        if shape == self.shape:
            return self
        added = len(shape) - len(self.shape)
        if added < 0 or any(own not in (1, wanted) for own, wanted in zip(self.shape, shape[added:], strict=True)):
            raise ValueError(f"could not broadcast input array from shape {self.shape} into shape {shape}")
        pairs = zip([(0,)] * added + list(self.axes), shape, strict=True)
        return self.window(self.start, tuple(it if len(it) == n else (it[0],) * n for it, n in pairs), shape)

    def spread(self, shape: Shape) -> list[Any]:
        """The elements, broadcast to `shape`."""
        return self.stretched(shape).elements() if self.shape else self.elements() * prod(shape)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def T(self) -> "ndarray":
        return self.window(self.start, self.axes[::-1], self.shape[::-1])

    def astype(self, dtype: Any, copy: bool = True) -> "ndarray":
        dtype = dtypes.dtype(dtype)
        return self if dtype is self.dtype and not copy else packed(dtype.cast(self.elements()), self.shape, dtype)

    def copy(self) -> "ndarray":
        return packed(self.elements()[:], self.shape, self.dtype)

    def fill(self, value: Any) -> None:
        self._write(..., packed([self.dtype.convert(value)], (), self.dtype))

    def item(self, *index: Any) -> Any:
        if index:
            key = index[0] if len(index) == 1 else index
            return self[key] if isinstance(key, tuple) else self.elements()[key]
        if self.size != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self.elements()[0]

    def tolist(self) -> Any:
        nested = self.elements()[:]
        for depth in range(self.ndim - 1, 0, -1):
            nested = chunks(nested, prod(self.shape[:depth]))
        return nested if self.shape else nested[0]

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        if len(self.shape) == 1 and self.is_packed:
            return iter(self.cells)
        return map(self.__getitem__, range(len(self)))

    def __bool__(self) -> bool:
        if self.size > 1:
            raise ValueError(
                "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
            )
        return any(self.elements())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __index__(self) -> int:
        if self.size != 1 or not self.dtype.is_integer:
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return int(self)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "ndarray":
        twin = memo[id(self)] = self.copy()
        if self.dtype is OBJECT:
            twin.cells[:] = [deepcopy(value, memo) for value in twin.cells]
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return packed, (self.elements(), self.shape, self.dtype)


def packed(cells: list[Any], shape: Shape, dtype: DType) -> ndarray:
    """Takes `cells` as they are: the right number of them, and of the right type."""
    made = object.__new__(ndarray)
    made.cells, made.dtype, made.is_packed = cells, dtype, True
    made.start, made.axes, made.shape = 0, packed_axes(shape), shape
    return made


def result(cells: list[Any], shape: Shape, dtype: DType) -> Any:
    """Like `packed`, but with no dimensions it gives the one element."""
    return packed(cells, shape, dtype) if shape else cells[0]


def method(function: Function) -> Function:
    setattr(ndarray, public_name(function), guarded(function, public_name(function)))
    return function
