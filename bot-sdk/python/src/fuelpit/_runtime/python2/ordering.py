"""In Python 2 any two values have an order, so `0 > None`, and `(score, mage)` pairs sort even when scores tie."""

import builtins
from collections.abc import Callable, Iterable
from functools import cmp_to_key
from numbers import Number
from operator import itemgetter
from typing import Any

_Key = Callable[[Any], Any] | None
_Compare = Callable[[Any, Any], int] | None


def cmp(left: Any, right: Any) -> int:
    try:
        return 0 if left == right else -1 if left < right else 1
    except TypeError as error:
        _raise_if_from_a_method(error)
    if any(isinstance(left, kind) and isinstance(right, kind) for kind in (tuple, list)):
        return next(filter(None, map(cmp, left, right)), 0) or cmp(len(left), len(right))
    if isinstance(left, dict) and isinstance(right, dict):
        return cmp(len(left), len(right)) or cmp(sorted(left.items()), sorted(right.items()))
    return -1 if _rank(left) < _rank(right) else 1


def _rank(value: object) -> tuple[bool, str, int]:
    """`None` is least, then come numbers, and then the rest by the name of their type and by address."""
    return value is not None, "" if isinstance(value, Number) else type(value).__name__, id(value)


def _raise_if_from_a_method(error: TypeError) -> None:
    """A mistake inside the bot's own `__lt__` is no reason to make up an order."""
    if error.__traceback__ and error.__traceback__.tb_next:
        raise error


ordered = cmp_to_key(cmp)


def lenient(operator: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def compare(left: Any, right: Any) -> Any:
        try:
            return operator(left, right)
        except TypeError as error:
            _raise_if_from_a_method(error)
        return operator(cmp(left, right), 0)

    return compare


def _by_key(function: Callable[..., Any], items: Iterable[Any], key: _Key, **options: Any) -> Any:
    """Calls `sorted`, `min` or `max` on (key, item) pairs. Keys can be random, so each is worked out once."""
    pairs = [(key(item) if key else item, item) for item in items]
    try:
        return function(pairs, key=itemgetter(0), **options)
    except TypeError:
        return function(pairs, key=lambda pair: ordered(pair[0]), **options)


def sorted(iterable: Iterable[Any], cmp: _Compare = None, key: _Key = None, reverse: bool = False) -> list[Any]:
    wrap = cmp and cmp_to_key(cmp)
    whole_key = (lambda item: wrap(key(item))) if wrap and key else wrap or key
    return [item for _, item in _by_key(builtins.sorted, iterable, whole_key, reverse=reverse)]


def sort(items: list[Any], cmp: _Compare = None, key: _Key = None, reverse: bool = False) -> None:
    items[:] = sorted(items, cmp, key, reverse)


def min(*values: Any, key: _Key = None) -> Any:
    return _extreme(builtins.min, values, key)


def max(*values: Any, key: _Key = None) -> Any:
    return _extreme(builtins.max, values, key)


def _extreme(function: Callable[..., Any], values: tuple[Any, ...], key: _Key) -> Any:
    items = list(values[0]) if len(values) == 1 else values
    if key:
        return _by_key(function, items, key)[1]
    try:
        return function(items)
    except TypeError:
        return function(items, key=ordered)
