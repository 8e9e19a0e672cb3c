"""How a function of elements becomes a function of arrays."""

import math
from collections.abc import Callable
from functools import reduce
from itertools import accumulate
from typing import Any, Literal

from fuelpit.kits._numpy import dtypes
from fuelpit.kits._numpy.array import ndarray, packed, result
from fuelpit.kits._numpy.creation import asarray
from fuelpit.kits._numpy.dtypes import BOOL, FLOAT, INT, OBJECT, OF_PYTHON_TYPE, DType
from fuelpit.kits._numpy.lanes import fold, remake
from fuelpit.kits._numpy.layout import common_shape
from fuelpit.kits._numpy.registry import lacking, no_attribute

_KINDS_BY_WIDTH = {"b": 0, "u": 1, "i": 1, "f": 2, "U": 3, "O": 4}


def operand(value: Any) -> ndarray:
    dtype = OF_PYTHON_TYPE.get(type(value))
    return packed([value], (), dtype) if dtype else asarray(value)


def common_type(operands: list[ndarray]) -> DType:
    """A lone number takes the type of the arrays, unless it is of a wider kind."""
    types = {it.dtype for it in operands}
    if len(types) > 1 and (widest := max((_KINDS_BY_WIDTH[it.dtype.kind] for it in operands if it.shape), default=0)):
        types = {it.dtype for it in operands if it.shape or _KINDS_BY_WIDTH[it.dtype.kind] > widest}
    return reduce(dtypes.promote, types)


class ufunc:
    """`instead` gives the element where Python raises an error and numpy does not, as in dividing by zero."""

    def __init__(
        self,
        name: str,
        arity: int,
        function: Callable[..., Any],
        gives: Literal["same", "float", "bool"] = "same",
        instead: Callable[..., Any] = lambda *_: math.nan,
        of_bools: Callable[..., Any] | None = None,
    ) -> None:
        self.__name__, self.nin = name, arity
        self._function, self._gives, self._instead, self._of_bools = function, gives, instead, of_bools

    def __call__(self, *inputs: Any, out: ndarray | None = None, where: Any = True, **others: Any) -> Any:
        if others or len(inputs) > self.nin:
            raise NotImplementedError(lacking(f"the argument `{min(others, default='out')}` of `{self.__name__}`"))
        operands = list(map(operand, inputs))
        shape = common_shape(*[it.shape for it in operands])
        given = common_type(operands)
        columns = [it.spread(shape) for it in operands]
        function = self._of_bools if given is BOOL and self._of_bools else self._function
        try:
            values = list(map(function, *columns))
        except (ArithmeticError, ValueError):
            if given is OBJECT:
                raise
            values = list(map(self._carefully, *columns))

        dtype = self._result_type(given)
        values = dtype.wrap(values) if set(map(type, values)) == {dtype.convert} else dtype.cast(values)
        if out is None:
            return result(values, shape, dtype)
        if _KINDS_BY_WIDTH[dtype.kind] > _KINDS_BY_WIDTH[out.dtype.kind]:
            raise TypeError(f"Cannot cast ufunc {self.__name__!r} output from {dtype!r} to {out.dtype!r}")
        if where is True:
            out[...] = packed(values, shape, dtype)
        else:
            chosen = asarray(where, BOOL).stretched(out.shape)
            out[chosen] = packed(values, shape, dtype).stretched(out.shape)[chosen]
        return out

    def _carefully(self, *elements: Any) -> Any:
        try:
            return self._function(*elements)
        except (ArithmeticError, ValueError):
            return self._instead(*elements)

    def _result_type(self, given: DType) -> DType:
        if self._gives == "bool":
            return BOOL
        if self._gives == "float":
            return given if given.kind in "fO" else FLOAT
        return INT if given is BOOL and not self._of_bools else given

    def _running_type(self, a: ndarray) -> DType:
        """Running sums and products of narrow integers are wide."""
        is_widened = self.__name__ in ("add", "multiply") and a.dtype.kind in "biu"
        return INT if is_widened else self._result_type(a.dtype)

    def reduce(self, array: Any, axis: Any = 0) -> Any:
        a = asarray(array)
        return fold(a, axis, False, lambda lane: reduce(self._carefully, lane), self._running_type(a))

    def accumulate(self, array: Any, axis: int | None = 0) -> ndarray:
        a = asarray(array)
        dtype = self._running_type(a)
        return remake(a, axis, lambda lane: dtype.cast(list(accumulate(lane, self._carefully))), dtype)

    def outer(self, first: Any, second: Any) -> Any:
        second = asarray(second)
        return self(asarray(first)[(..., *[None] * second.ndim)], second)

    def __getattr__(self, name: str) -> Any:
        raise no_attribute(self.__name__, name)

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"
