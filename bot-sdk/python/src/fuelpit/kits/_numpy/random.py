"""`numpy.random`. For one seed, `RandomState` gives the very numbers that numpy's does."""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

from fuelpit.kits._numpy.array import ndarray, result
from fuelpit.kits._numpy.creation import arange, array, asarray
from fuelpit.kits._numpy.dtypes import FLOAT, INT, DType
from fuelpit.kits._numpy.dtypes import dtype as as_dtype
from fuelpit.kits._numpy.layout import as_shape, common_shape
from fuelpit.kits._numpy.registry import no_attribute


def _sample(draw: Callable[..., Any], size: Any, dtype: DType, *parameters: Any) -> Any:
    given = list(map(asarray, parameters))
    shape = common_shape(*(it.shape for it in given)) if size is None else as_shape(size)
    values = map(draw, *(it.spread(shape) for it in given)) if given else (draw() for _ in range(math.prod(shape)))
    return result(list(map(dtype.convert, values)), shape, dtype)


class RandomState:
    def __init__(self, seed: int | None = None) -> None:
        self.seed(seed)

    def seed(self, seed: int | None = None) -> None:
        """With no seed, it draws one from the bot's own."""
        seed = SHARED._below(2**32) if seed is None else seed
        if not 0 <= seed < 2**32:
            raise ValueError("Seed must be between 0 and 2**32 - 1")
        self._seed = seed
        self._spare_normals: list[float] = []
        vars(self).pop("_twister", None)

    @cached_property
    def _twister(self) -> Random:
        """Python has the same generator, but seeds it in another way. Most bots never pay for this."""
        words = accumulate(range(1, 624), lambda it, n: (1812433253 * (it ^ it >> 30) + n) % 2**32, initial=self._seed)
        twister = Random(0)
        twister.setstate((3, (*words, 624), None))
        return twister

    def _below(self, limit: int) -> int:
        if limit <= 0:
            raise ValueError("low >= high")
        bits, word = (limit - 1).bit_length(), self._twister.getrandbits
        while bits:
            drawn = (word(32) if bits <= 32 else word(32) << 32 | word(32)) % (1 << bits)
            if drawn < limit:
                return drawn
        return 0

    def _normal(self) -> float:
        while not self._spare_normals:
            x, y = 2 * self._twister.random() - 1, 2 * self._twister.random() - 1
            if 0 < (squared := x * x + y * y) < 1:
                self._spare_normals = [it * math.sqrt(-2 * math.log(squared) / squared) for it in (x, y)]
        return self._spare_normals.pop()

    def _weighted(self, weights: list[float], count: int) -> list[int]:
        totals = list(accumulate(weights))
        bounds = [total / totals[-1] for total in totals]
        return [bisect_right(bounds, self._twister.random()) for _ in range(count)]

    def _order(self, count: int) -> list[int]:
        order = list(range(count))
        for last in range(count - 1, 0, -1):
            other = self._below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def random(self, size: Any = None) -> Any:
        return self._twister.random() if size is None else _sample(self._twister.random, size, FLOAT)

    def random_sample(self, size: Any = None) -> Any:
        return self.random(size)

    def rand(self, *shape: int) -> Any:
        return self.random(shape or None)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _sample(lambda low, high: low + (high - low) * self._twister.random(), size, FLOAT, low, high)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return _sample(lambda loc, scale: loc + scale * self._normal(), size, FLOAT, loc, scale)

    def standard_normal(self, size: Any = None) -> Any:
        return self.normal(size=size)

    def randn(self, *shape: int) -> Any:
        return self.normal(size=shape or None)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return _sample(lambda scale: -scale * math.log(1 - self._twister.random()), size, FLOAT, scale)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = INT) -> Any:
        low, high = (0, low) if high is None else (low, high)
        if size is None and type(low) is type(high) is int:
            return low + self._below(high - low)
        return _sample(lambda low, high: low + self._below(int(high) - int(low)), size, as_dtype(dtype), low, high)

    def shuffle(self, x: Any) -> None:
        order = self._order(len(x))
        x[:] = x[order] if isinstance(x, ndarray) else [x[it] for it in order]

    def permutation(self, x: Any) -> ndarray:
        shuffled = arange(x) if isinstance(x, int) else array(x)
        self.shuffle(shuffled)
        return shuffled

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        options = arange(a) if isinstance(a, int) else asarray(a)
        shape = () if size is None else as_shape(size)
        count = math.prod(shape)
        weights = None if p is None else asarray(p, FLOAT).tolist()
        if count and not len(options):
            raise ValueError("'a' cannot be empty unless no samples are taken")
        if weights is not None and len(weights) != len(options):
            raise ValueError("'a' and 'p' must have same size")
        if weights is not None and not (min(weights) >= 0 and abs(sum(weights) - 1) < 1e-6):
            raise ValueError("probabilities must not be negative, and must sum to 1")
        if not replace and count > (len(options) if weights is None else sum(map(bool, weights))):
            raise ValueError("Cannot take a larger sample than population when 'replace=False'")

        if weights is None:
            picks = [self._below(len(options)) for _ in range(count)] if replace else self._order(len(options))[:count]
        elif replace:
            picks = self._weighted(weights, count)
        else:
            picks = []
            while len(picks) < count:
                picks += dict.fromkeys(self._weighted(weights, count - len(picks)))
                weights = [0.0 if number in picks else weight for number, weight in enumerate(weights)]
        return options[result(picks, shape, INT)]

    def __getattr__(self, name: str) -> Any:
        raise no_attribute("numpy.random", name)


class Generator(RandomState):
    """What `default_rng` gives. Its numbers are as random as numpy's, but not the same ones."""

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = INT, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        return self.randint(low, high + 1 if endpoint else high, size, dtype)


def default_rng(seed: int | None = None) -> Generator:
    return Generator(None if seed is None else seed % 2**32)


SHARED = RandomState(0)
