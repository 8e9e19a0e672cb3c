"""A small numpy in plain Python, because nobody publishes the real one for the sandbox.

Arrays behave as numpy's do, views included, but their elements are Python's own numbers.
"""

import sys
from importlib.util import find_spec
from typing import Any

from fuelpit._runtime import host
from fuelpit.kits._numpy import namespace, random

# One of numpy's arrays or one of ours, whichever `numpy()` makes.
Array = Any


def install() -> None:
    """Makes `import numpy` work, and seeds `numpy.random`. The real one is used if this Python has it."""
    seed = host.seed() % 2**32
    if _is_real():
        numpy().random.seed(seed)
    else:
        sys.modules.update(namespace.MODULES)
        sys.meta_path.append(namespace.MissingModules())
        random.SHARED.seed(seed)


def numpy() -> Any:
    """The module that a bot's `import numpy` gives."""
    return __import__("numpy") if _is_real() else namespace.NUMPY


def _is_real() -> bool:
    if "numpy" in sys.modules:
        return sys.modules["numpy"] not in (None, namespace.NUMPY)
    return sys.platform != "wasi" and find_spec("numpy") is not None
