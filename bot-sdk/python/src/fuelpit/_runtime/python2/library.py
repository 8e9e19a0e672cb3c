"""The modules, functions and methods that Python 3 renamed, changed or dropped."""

import importlib
import importlib.util
import itertools
import math
import operator
import os
import random
import string
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Set
from functools import partial
from types import BuiltinMethodType, FunctionType, ModuleType
from typing import Any

from fuelpit._runtime.python2 import ordering

RENAMED_MODULES = {
    "ConfigParser": "configparser",
    "Queue": "queue",
    "StringIO": "io",
    "UserDict": "collections",
    "UserList": "collections",
    "__builtin__": "builtins",
    "cPickle": "pickle",
    "cStringIO": "io",
    "copy_reg": "copyreg",
}


def _whole(number: Any) -> Any:
    return int(number) if isinstance(number, float) and number.is_integer() else number


# For each name in a module: how Python 3 spells it, and what it was.
MEMBERS: dict[tuple[str, str], tuple[str, object]] = {
    ("itertools", "ifilter"): ("filter", filter),
    ("itertools", "ifilterfalse"): ("itertools.filterfalse", itertools.filterfalse),
    ("itertools", "imap"): ("map", map),
    ("itertools", "izip"): ("zip", zip),
    ("itertools", "izip_longest"): ("itertools.zip_longest", itertools.zip_longest),
    ("math", "ceil"): ("math.ceil", lambda number: float(math.ceil(number))),
    ("math", "floor"): ("math.floor", lambda number: float(math.floor(number))),
    ("os", "getcwdu"): ("os.getcwd", os.getcwd),
    ("random", "randint"): ("random.randint", lambda a, b: random.randint(_whole(a), _whole(b))),
    ("random", "randrange"): ("random.randrange", lambda *bounds: random.randrange(*map(_whole, bounds))),
    ("random", "sample"): (
        "random.sample",
        lambda population, k: random.sample(list(population) if isinstance(population, Set | dict) else population, k),
    ),
    ("string", "join"): ("separator.join(words)", lambda words, sep=" ": sep.join(words)),
    ("string", "letters"): ("string.ascii_letters", string.ascii_letters),
    ("string", "lower"): ("text.lower()", str.lower),
    ("string", "lowercase"): ("string.ascii_lowercase", string.ascii_lowercase),
    ("string", "split"): ("text.split()", str.split),
    ("string", "upper"): ("text.upper()", str.upper),
    ("string", "uppercase"): ("string.ascii_uppercase", string.ascii_uppercase),
    # Not `sys.maxsize`, which is smaller in the sandbox than on the machines that Python 2 bots were written on.
    ("sys", "maxint"): ("sys.maxsize", 2**63 - 1),
    ("time", "clock"): ("time.process_time()", lambda: time.process_time()),
}


def _method(function: Callable[..., Any]) -> Callable[[Any], Any]:
    return lambda owner: partial(function, owner)


def _listed(name: str) -> Callable[[Any], Any]:
    return _method(lambda owner: list(getattr(owner, name)()))


# For each attribute: the types that had it, how Python 3 spells it, and how to get it from its owner.
ATTRIBUTES: dict[str, tuple[type, str, Callable[[Any], Any]]] = {
    "has_key": (Mapping, "key in d", _method(operator.contains)),
    "items": (Mapping, "list(d.items())", _listed("items")),
    "keys": (Mapping, "list(d.keys())", _listed("keys")),
    "values": (Mapping, "list(d.values())", _listed("values")),
    "iteritems": (Mapping, "d.items()", _method(lambda owner: iter(owner.items()))),
    "iterkeys": (Mapping, "d.keys()", _method(iter)),
    "itervalues": (Mapping, "d.values()", _method(lambda owner: iter(owner.values()))),
    "viewitems": (Mapping, "d.items()", operator.attrgetter("items")),
    "viewkeys": (Mapping, "d.keys()", operator.attrgetter("keys")),
    "viewvalues": (Mapping, "d.values()", operator.attrgetter("values")),
    "sort": (list, "items.sort(key=...)", _method(ordering.sort)),
    "next": (Iterator, "next(iterator)", _method(next)),
    "decode": (str, "text", _method(lambda text, *_, **__: text)),
    "encode": (str, "text", _method(lambda text, *_, **__: text)),
    "message": (BaseException, "str(error)", lambda error: error.args[0] if len(error.args) == 1 else ""),
    "func_name": (FunctionType, "function.__name__", operator.attrgetter("__name__")),
}

CHANGED_NAMES = frozenset(ATTRIBUTES).union(name for _, name in MEMBERS)


def attribute(owner: object, name: str) -> Any:
    if isinstance(owner, ModuleType):
        return MEMBERS[owner.__name__, name][1] if _has_changed(owner, name) else getattr(owner, name)
    if name in ATTRIBUTES and isinstance(owner, ATTRIBUTES[name][0]) and not _is_overridden(owner, name):
        return ATTRIBUTES[name][2](owner)
    return getattr(owner, name)


def _has_changed(module: ModuleType, name: str) -> bool:
    """A bot may have a `random.py` of its own."""
    return (module.__name__, name) in MEMBERS and module in (itertools, math, os, random, string, sys, time)


def _is_overridden(owner: object, name: str) -> bool:
    """Whether the attribute is the bot's own, and neither missing nor a standard method."""
    try:
        value = getattr(owner, name)
    except AttributeError:
        return False
    return not isinstance(value, BuiltinMethodType) and getattr(value, "__module__", None) != Mapping.__module__


def module_named(name: str, bound: str, package: str | None) -> ModuleType:
    """Imports `name`, looking in `package` first, and returns `bound`, which is `name` or the start of it."""
    top = name.partition(".")[0]
    if package and importlib.util.find_spec(f"{package}.{top}"):
        name, bound = f"{package}.{name}", f"{package}.{bound}"
    elif name in RENAMED_MODULES and not importlib.util.find_spec(name):
        name = bound = RENAMED_MODULES[name]
    __import__(name)
    return sys.modules[bound]


def import_from(module: ModuleType, name: str) -> Any:
    if _has_changed(module, name):
        return attribute(module, name)
    __import__(module.__name__, fromlist=[name])
    if hasattr(module, name):
        return getattr(module, name)
    # A submodule that is still being imported is not yet an attribute.
    if submodule := sys.modules.get(f"{module.__name__}.{name}"):
        return submodule
    raise ImportError(f"cannot import name {name!r} from {module.__name__!r}", name=module.__name__)


def import_all(module: ModuleType) -> None:
    names = list(getattr(module, "__all__", None) or (name for name in vars(module) if not name.startswith("_")))
    names += [name for _, name in MEMBERS if _has_changed(module, name)]
    sys._getframe(1).f_globals.update({name: import_from(module, name) for name in names})
