"""The stand-in for numpy, against the real one."""

import ast
import copy
import math
import pickle
import warnings
from collections import namedtuple
from pathlib import Path
from typing import Any

import numpy
import pytest
from arena import Arena

from fuelpit.kits._numpy.namespace import NUMPY

SAMPLES = {
    "v": [3, 1, 4, 1, 5, 9],
    "f": [0.5, -1.25, 2.5, 0.0, 3.75, -2.0],
    "n": [1.5, math.nan, -math.inf, math.inf, 0.0],
    "m": [[3, 1, 4, 1], [5, 9, 2, 6], [5, 3, 5, 8]],
    "t": numpy.arange(24).reshape(2, 3, 4).tolist(),
}
CASES = [it for it in Path(__file__).with_name("numpy_cases.txt").read_text().splitlines() if it and it[0] != "#"]
Point = namedtuple("Point", "x y")


def plain(value: Any, np: Any) -> Any:
    """Keeps types apart, and rounds away the last digits of floats."""
    if isinstance(value, np.ndarray):
        return "array", value.shape, str(value.dtype), plain(value.tolist(), np)
    if isinstance(value, (list, tuple)):
        return [plain(it, np) for it in value]
    if isinstance(value, dict):
        return plain(list(value.items()), np)
    value = value.item() if isinstance(value, numpy.generic) else value
    return f"{value + 0.0:.12e}" if isinstance(value, float) else repr(value)


def outcome(case: str, np: Any) -> Any:
    np.random.seed(2022)
    names = {name: np.array(values) for name, values in SAMPLES.items()}
    names |= {"np": np, "r": np.random, "copy": copy, "pickle": pickle, "Point": Point}
    *statements, last = map(ast.unparse, ast.parse(case).body)
    exec("\n".join(statements), names)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            is_expression = isinstance(ast.parse(last).body[0], ast.Expr)
            return plain((eval if is_expression else exec)(last, names), np)
    except (IndexError, TypeError, ValueError) as error:
        # Only a line of one value may fail, so that an error cannot hide the other values of its line.
        if isinstance(getattr(ast.parse(last).body[0], "value", None), ast.Tuple):
            raise
        return [isinstance(error, kind) for kind in (IndexError, TypeError, ValueError)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:40])
def test_the_stand_in_agrees_with_numpy(case: str) -> None:
    assert outcome(case, NUMPY) == outcome(case, numpy)


@pytest.mark.parametrize(
    "code",
    [
        "np.einsum",
        "np.ones(2).tobytes()",
        "np.random.gamma(1)",
        "np.linalg.inv",
        "np.sum([1], where=[True])",
        "np.add(1, 2, casting='no')",
        "np.zeros(1, complex)",
        "np.pad([1], 1, 'edge')",
    ],
)
def test_a_missing_feature_says_so_and_points_to_the_real_numpy(code: str) -> None:
    with pytest.raises((AttributeError, NotImplementedError), match=r"stand-in for numpy does not have .*cmd:"):
        eval(code, {"np": NUMPY})


def test_any_bot_can_import_numpy_and_its_numbers_follow_the_seed(arena: Arena) -> None:
    bot = arena.write("""
import fuelpit
import numpy as np
import numpy.typing as npt
from numpy.linalg import norm
from numpy.random import RandomState

hint = npt.NDArray[np.integer]
print(np.random.randint(1000, size=9).tolist() == RandomState(fuelpit.seed() % 2**32).randint(1000, size=9).tolist())
try:
    from numpy import fft
    print("has fft")
except ImportError as error:
    print(error)

def turn(message):
    return np.array([5, 0, 0, norm([3, 4])], dtype=int)
""")
    match = arena.play("conquer", bot, arena.local(bot), settings={"rounds": 1})
    assert match.faults(0) == match.faults(1) == []
    assert match.log(0)[0] == "True"
    assert "does not have `numpy.fft`" in match.log(0)[1]
    assert match.log(1) == ["True", "has fft"]
