"""Collects what the stand-in offers, and words the error for what it does not."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# The contents of the module `numpy`.
EXPORTS: dict[str, Any] = {}


def lacking(feature: str) -> str:
    return (
        f"fuelpit's stand-in for numpy does not have {feature}. "
        'To use the real numpy, install it and play locally, as "cmd:python -m fuelpit BOT".'
    )


def no_attribute(owner: str, name: str) -> AttributeError:
    return AttributeError(lacking(f"`{owner}.{name}`"))


def guarded(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """Blames the stand-in for a keyword that it does not know, where Python would blame the caller."""
    code = function.__code__
    known = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])

    def call(*arguments: Any, **keywords: Any) -> Any:
        if keywords and not known.issuperset(keywords):
            raise NotImplementedError(lacking(f"the argument `{min(keywords.keys() - known)}` of `{name}`"))
        return function(*arguments, **keywords)

    call.__name__ = call.__qualname__ = name
    return call


def public_name(function: Callable[..., Any]) -> str:
    """A trailing underscore keeps functions such as `sum_` from hiding the built-in ones."""
    name = function.__name__
    return name if name.startswith("__") else name.removesuffix("_")


def export(function: Function) -> Function:
    EXPORTS[public_name(function)] = guarded(function, public_name(function))
    return function
