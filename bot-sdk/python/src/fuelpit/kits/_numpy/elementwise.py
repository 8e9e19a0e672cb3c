"""Arithmetic, comparison and the other functions of single elements."""

import math
import operator
from collections.abc import Callable
from math import inf, nan
from typing import Any

from fuelpit.kits._numpy import dtypes
from fuelpit.kits._numpy.array import method, ndarray, result
from fuelpit.kits._numpy.creation import asarray
from fuelpit.kits._numpy.dtypes import OBJECT, finfo
from fuelpit.kits._numpy.layout import common_shape
from fuelpit.kits._numpy.registry import EXPORTS, export
from fuelpit.kits._numpy.ufunc import common_type, operand, ufunc


def _define(names: str, arity: int, function: Callable[..., Any], *details: Any, **more: Any) -> ufunc:
    """A name between double underscores is the operator that it stands for."""
    made = ufunc(names.split()[0], arity, function, *details, **more)
    for name in names.split():
        if not name.startswith("__"):
            EXPORTS[name] = made
        elif arity == 1:
            setattr(ndarray, name, lambda a: made(a))
        else:
            setattr(ndarray, name, lambda a, b: made(a, b))
            if "bool" not in details:
                setattr(ndarray, f"__r{name[2:]}", lambda a, b: made(b, a))
                setattr(ndarray, f"__i{name[2:]}", lambda a, b: made(a, b, out=a))
    return made


def _over_zero(x: float, zero: float) -> float:
    return x * math.copysign(inf, zero)


def _whole_or(otherwise: Callable[[float, float], float]) -> Callable[[float, float], float]:
    return lambda x, y: 0 if isinstance(x, int) and isinstance(y, int) else otherwise(x, y)


def _power(x: Any, y: Any) -> Any:
    if not (isinstance(x, int) and isinstance(y, int)):
        return math.pow(x, y)
    if y < 0:
        raise ValueError("Integers to negative integer powers are not allowed.")
    return x**y


def _failed_power(x: Any, y: Any) -> Any:
    if isinstance(x, int) and isinstance(y, int):
        return _power(x, y)
    return inf if x >= 0 or y % 2 == 0 else -inf if y % 1 == 0 else nan


def _not_of_bools(*_: bool) -> bool:
    raise TypeError("numpy has no `-` for booleans; use `~` or `^`, or convert them with `.astype(int)`")


def _greater(x: Any, y: Any) -> Any:
    return x if x >= y or x != x else y


def _lesser(x: Any, y: Any) -> Any:
    return x if x <= y or x != x else y


def _rounding(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: function(x) if math.isfinite(x) else x


add = _define("add __add__", 2, operator.add, of_bools=operator.or_)
subtract = _define("subtract __sub__", 2, operator.sub, of_bools=_not_of_bools)
multiply = _define("multiply __mul__", 2, operator.mul, of_bools=operator.and_)
divide = _define("divide true_divide __truediv__", 2, operator.truediv, "float", _over_zero)
_define("floor_divide __floordiv__", 2, operator.floordiv, instead=_whole_or(_over_zero))
_define("remainder mod __mod__", 2, operator.mod, instead=_whole_or(lambda x, y: nan))
_define("power pow __pow__", 2, _power, instead=_failed_power)
_define("bitwise_and __and__", 2, operator.and_, of_bools=operator.and_)
_define("bitwise_or __or__", 2, operator.or_, of_bools=operator.or_)
_define("bitwise_xor __xor__", 2, operator.xor, of_bools=operator.xor)
_define("left_shift __lshift__", 2, operator.lshift)
_define("right_shift __rshift__", 2, operator.rshift)
maximum = _define("maximum", 2, _greater, of_bools=_greater)
minimum = _define("minimum", 2, _lesser, of_bools=_lesser)
_define("hypot", 2, math.hypot, "float")
_define("arctan2", 2, math.atan2, "float")

equal = _define("equal __eq__", 2, operator.eq, "bool")
_define("not_equal __ne__", 2, operator.ne, "bool")
_define("less __lt__", 2, operator.lt, "bool")
_define("less_equal __le__", 2, operator.le, "bool")
_define("greater __gt__", 2, operator.gt, "bool")
_define("greater_equal __ge__", 2, operator.ge, "bool")
_define("logical_and", 2, lambda x, y: x and y, "bool")
_define("logical_or", 2, lambda x, y: x or y, "bool")
_define("logical_xor", 2, lambda x, y: bool(x) != bool(y), "bool")
_define("logical_not", 1, operator.not_, "bool")

_define("negative __neg__", 1, operator.neg, of_bools=_not_of_bools)
_define("positive __pos__", 1, operator.pos)
_define("invert bitwise_not __invert__", 1, operator.invert, of_bools=operator.not_)
absolute = _define("absolute abs __abs__", 1, abs, of_bools=bool)
_define("square", 1, lambda x: x * x)
_define("sign", 1, lambda x: (x > 0) - (x < 0) if x == x else x)
_define("floor", 1, _rounding(math.floor))
_define("ceil", 1, _rounding(math.ceil))
_define("trunc", 1, _rounding(math.trunc))
_rint = _define("rint", 1, _rounding(round), "float")
sqrt = _define("sqrt", 1, math.sqrt, "float")
_define("exp", 1, math.exp, "float", lambda x: inf)
_define("log1p", 1, math.log1p, "float", lambda x: -inf if x == -1 else nan)
for _name in ("log", "log2", "log10"):
    _define(_name, 1, getattr(math, _name), "float", lambda x: nan if x else -inf)
for _name in ("fabs", "sin", "cos", "tan", "tanh", "arcsin", "arccos", "arctan", "degrees", "radians"):
    _define(_name, 1, getattr(math, _name.replace("arc", "a")), "float")
for _name in ("isnan", "isinf", "isfinite"):
    _define(_name, 1, getattr(math, _name), "bool")


@method
def __contains__(a: ndarray, value: Any) -> bool:
    return value in a.elements() if type(value) is int else any(asarray(equal(a, value)).elements())


@export
@method
def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for bound, function in ((a_min, maximum), (min, maximum), (a_max, minimum), (max, minimum)):
        a = a if bound is None else function(a, bound)
    return a


@export
@method
def round_(a: Any, decimals: int = 0) -> Any:
    a = asarray(a)
    if a.dtype.is_integer:
        return ufunc("round", 1, lambda x: round(x, decimals))(a)
    return divide(_rint(multiply(a, 10.0**decimals)), 10.0**decimals)


@export
def nan_to_num(x: Any, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None) -> Any:
    most = finfo(float).max
    limits = {inf: most if posinf is None else posinf, -inf: -most if neginf is None else neginf}
    return ufunc("nan_to_num", 1, lambda it: limits.get(it, it) if it == it else nan)(x)


@export
def isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    return ufunc("isclose", 2, lambda x, y: x == y or abs(x - y) <= atol + rtol * abs(y) < inf, "bool")(a, b)


@export
def allclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> bool:
    return all(asarray(isclose(a, b, rtol, atol)).elements())


@export
def array_equal(a1: Any, a2: Any) -> bool:
    a1, a2 = asarray(a1), asarray(a2)
    return bool(a1.shape == a2.shape and all(map(operator.eq, a1.elements(), a2.elements())))


def choose(condition: Any, x: Any, y: Any) -> Any:
    condition, x, y = map(operand, (condition, x, y))
    shape, dtype = common_shape(condition.shape, x.shape, y.shape), common_type([x, y])
    triples = zip(condition.spread(shape), x.spread(shape), y.spread(shape), strict=True)
    return result(dtype.cast([first if chosen else second for chosen, first, second in triples]), shape, dtype)


@export
def vectorize(pyfunc: Callable[..., Any], otypes: Any = None) -> Callable[..., Any]:
    def call(*inputs: Any) -> Any:
        operands = list(map(operand, inputs))
        shape = common_shape(*(it.shape for it in operands))
        values = list(map(pyfunc, *(it.spread(shape) for it in operands)))
        # As in numpy, the first value sets the type.
        dtype = dtypes.dtype(otypes[0]) if otypes else operand(values[0]).dtype if values else OBJECT
        return result(dtype.cast(values), shape, dtype)

    return call
