"""Arrays as text: as numpy writes small ones, but with no wrapped lines and no exponents."""

import math
from typing import Any

from fuelpit.kits._numpy.array import method, ndarray
from fuelpit.kits._numpy.layout import chunks

_MOST_ELEMENTS = 2000


def _words(a: ndarray) -> list[str]:
    values = a.elements()
    if a.dtype.kind in "OU":
        return list(map(repr, values))
    if a.dtype.kind == "f":
        words = [f"{it:.8f}".rstrip("0") if math.isfinite(it) else str(it) for it in values]
        decimals = [len(word.partition(".")[2]) if "." in word else None for word in words]
        most = max(filter(None, decimals), default=0)
        words = [word if it is None else word + " " * (most - it) for word, it in zip(words, decimals, strict=True)]
    else:
        words = list(map(str, values))
    width = 5 if a.dtype.kind == "b" else max(map(len, words))
    return [word.rjust(width) for word in words]


def _text(a: ndarray, comma: str, indent: int) -> str:
    if not a.shape or not a.size:
        return str(a.item()) if a.size else "[]"
    if a.size > _MOST_ELEMENTS:
        return f"[... {' x '.join(map(str, a.shape))} elements ...]"
    texts: list[Any] = _words(a)
    for depth in reversed(range(a.ndim)):
        lines = a.ndim - 1 - depth
        between = comma + ("\n" * lines + " " * (indent + depth + 1) if lines else " ")
        texts = [f"[{between.join(row)}]" for row in chunks(texts, math.prod(a.shape[:depth]))]
    return str(texts[0])


@method
def __str__(a: ndarray) -> str:
    return _text(a, "", 0)


@method
def __repr__(a: ndarray) -> str:
    is_implied = a.size and a.dtype.name in ("bool", "int64", "float64", "str")
    return f"array({_text(a, ',', len('array('))}{'' if is_implied else f', dtype={a.dtype}'})"
