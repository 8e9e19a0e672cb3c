"""The modules that a bot imports."""

import math
from contextlib import nullcontext
from functools import partial
from types import ModuleType
from typing import Any

# Importing these fills `EXPORTS` and gives `ndarray` its methods.
from fuelpit.kits._numpy import indexing, linalg, printing, random, reductions, searching  # noqa: F401
from fuelpit.kits._numpy.array import ndarray
from fuelpit.kits._numpy.registry import EXPORTS, guarded, lacking, no_attribute

# Many are from the numpy of the original games' day.
_SYNONYMS = {"amax": "max", "amin": "min", "around": "round", "in1d": "isin", "product": "prod", "row_stack": "vstack"}
_SYNONYMS |= {"asanyarray": "asarray", "ascontiguousarray": "asarray"}
_HIDE_BUILT_INS = {"bool", "float", "int", "object", "str"}


class MissingModules:
    """Explains an import that fails, such as `from numpy import fft`."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name.startswith("numpy."):
            raise ImportError(lacking(f"`{name}`"))


def _refuse(module: str, name: str) -> None:
    raise no_attribute(module, name)


def _module(name: str, /, **members: Any) -> ModuleType:
    module = ModuleType(name)
    public = [it for it in members if it not in _HIDE_BUILT_INS]
    vars(module).update(members, __all__=public, __path__=[], __getattr__=partial(_refuse, name))
    return module


_SUBMODULES = {
    "typing": _module("numpy.typing", NDArray=ndarray, ArrayLike=Any, DTypeLike=Any),
    "linalg": _module(
        "numpy.linalg", **{it.__name__: guarded(it, it.__name__) for it in (linalg.norm, linalg.matrix_power)}
    ),
    "random": _module(
        "numpy.random",
        **{name: guarded(getattr(random.SHARED, name), name) for name in vars(random.RandomState) if name[0] != "_"},
        RandomState=random.RandomState,
        Generator=random.Generator,
        default_rng=random.default_rng,
    ),
}

NUMPY = _module(
    "numpy",
    **EXPORTS,
    **{synonym: EXPORTS[name] for synonym, name in _SYNONYMS.items()},
    **_SUBMODULES,
    **dict.fromkeys(("inf", "Inf", "Infinity", "infty"), math.inf),
    **dict.fromkeys(("nan", "NaN"), math.nan),
    pi=math.pi,
    e=math.e,
    newaxis=None,
    ndarray=ndarray,
    isscalar=lambda element: isinstance(element, (int, float, str)),
    # The stand-in gives no warnings, and prints in one way.
    errstate=lambda **_: nullcontext(),
    seterr=lambda **_: {},
    set_printoptions=lambda *_, **__: None,
)
vars(NUMPY)["__version__"] = "2.0.0+fuelpit"

MODULES = {module.__name__: module for module in (NUMPY, *_SUBMODULES.values())}
