"""A Python 2 file begins by importing whichever of these it uses: its builtins, and what `meaning` has made it call."""

import builtins
import functools
import importlib
import math
import operator
import sys
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any

from fuelpit._runtime.python2 import library, ordering

# The builtins that Python 3 dropped, and how it spells each.
DROPPED = {
    "StandardError": "Exception",
    "apply": "function(*arguments)",
    "basestring": "str",
    "cmp": "(a > b) - (a < b)",
    "file": "open",
    "intern": "sys.intern",
    "long": "int",
    "raw_input": "input",
    "reduce": "functools.reduce",
    "reload": "importlib.reload",
    "unichr": "chr",
    "unicode": "str",
    "xrange": "range",
}

StandardError = Exception
basestring = str
cmp = ordering.cmp
file = open
intern = sys.intern
long = int
max = ordering.max
min = ordering.min
raw_input = input
reduce = functools.reduce
reload = importlib.reload
sorted = ordering.sorted
unichr = chr
xrange = builtins.range


class _Unicode(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, str)


class unicode(str, metaclass=_Unicode):
    """All text is Unicode here, so there is nothing to decode."""

    def __new__(cls, value: object = "", *_: str, **__: str) -> Any:
        return str(value)


def apply(function: Callable[..., Any], arguments: Iterable[Any] = (), keywords: Any = None) -> Any:
    return function(*arguments, **(keywords or {}))


def filter(function: Callable[[Any], object] | None, items: Iterable[Any]) -> Any:
    kept = list(builtins.filter(function, items))
    return "".join(kept) if isinstance(items, str) else tuple(kept) if isinstance(items, tuple) else kept


def map(function: Callable[..., Any] | None, *sequences: Iterable[Any]) -> list[Any]:
    if function is None:
        return list(sequences[0] if len(sequences) == 1 else zip_longest(*sequences))
    return [function(*arguments) for arguments in zip_longest(*sequences)]


def range(*bounds: int) -> list[int]:
    return list(builtins.range(*bounds))


def zip(*sequences: Iterable[Any]) -> list[tuple[Any, ...]]:
    return list(builtins.zip(*sequences, strict=False))


def round(number: float, ndigits: int = 0) -> float:
    """Always a float, and halves go away from zero."""
    if not math.isfinite(number):
        return float(number)
    numerator, denominator = float(number).as_integer_ratio()
    up, down = 10 ** builtins.max(ndigits, 0), 10 ** builtins.max(-ndigits, 0)
    units = (2 * abs(numerator) * up + denominator * down) // (2 * denominator * down)
    return math.copysign(units * down / up, number)


def __divide__(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def __divide_in_place__(left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return left // right
    left /= right
    return left


_RENAMED_METHODS = {
    "__div__": "__truediv__",
    "__idiv__": "__itruediv__",
    "__nonzero__": "__bool__",
    "__rdiv__": "__rtruediv__",
    "next": "__next__",
}


def __classic__(cls: Any) -> Any:
    """Gives a class the special methods that Python 3 looks for."""
    own = vars(cls)
    added = {new: own[old] for old, new in _RENAMED_METHODS.items() if callable(own.get(old))}
    if "__cmp__" in own:
        added |= {f"__{name}__": _through_cmp(getattr(operator, name)) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
    for name in added.keys() - own.keys():
        setattr(cls, name, added[name])
    # Python 3 makes a class unhashable as soon as it has an `__eq__`.
    if "__eq__" in own and cls.__hash__ is None:
        cls.__hash__ = super(cls, cls).__hash__
    return cls


def _through_cmp(test: Callable[[int, int], bool]) -> Callable[[Any, Any], Any]:
    def compare(self: Any, other: Any) -> Any:
        order = self.__cmp__(other)
        return order if order is NotImplemented else test(order, 0)

    return compare


# Marks the globals of a file that has opted in.
__python2__ = True
__less__ = ordering.lenient(operator.lt)
__at_most__ = ordering.lenient(operator.le)
__greater__ = ordering.lenient(operator.gt)
__at_least__ = ordering.lenient(operator.ge)
__ordered__ = ordering.ordered
__attribute__ = library.attribute
__module_named__ = library.module_named
__import_from__ = library.import_from
__import_all__ = library.import_all

NAMES = frozenset(DROPPED).union(
    ("filter", "map", "max", "min", "range", "round", "sorted", "zip"),
    ("__at_least__", "__at_most__", "__greater__", "__less__", "__ordered__", "__divide__", "__divide_in_place__"),
    ("__attribute__", "__classic__", "__import_all__", "__import_from__", "__module_named__"),
)
