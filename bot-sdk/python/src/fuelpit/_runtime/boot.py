"""Runs once, before the snapshot that every sandboxed bot starts from. What is imported here costs a bot nothing."""

import gc
import importlib
import os
import pkgutil
import sys

import fuelpit
from fuelpit._runtime import sandbox
from fuelpit._runtime.host import port

# What bots commonly use, and what reporting an error does.
_READY = """
    __future__ _colorize _suggestions abc array bisect collections collections.abc contextlib copy dataclasses datetime
    decimal encodings.cp1252 enum fractions functools glob heapq itertools json logging math operator pathlib pickle
    pprint queue random re statistics string struct time tokenize types typing unicodedata warnings weakref
"""
_NOT_FOR_THE_SANDBOX = ("fuelpit.__main__", "fuelpit._runtime.pipes", __name__)


def _boot() -> None:
    ours = [module.name for module in pkgutil.walk_packages(fuelpit.__path__, "fuelpit.")]
    for name in _READY.split() + ours:
        if name not in _NOT_FOR_THE_SANDBOX:
            importlib.import_module(name)

    vars(port).update(on_message=sandbox.on_message, on_trap=sandbox.on_trap)
    os.chdir(sandbox.OWN_FOLDER)
    os.environ.clear()
    sys.argv[:] = ["bot.py"]
    sys.path[:] = [sandbox.LIBRARY_FOLDER]
    # The library is source now, but will be bytecode.
    sys.path_importer_cache.clear()
    # A collection would write to every object, and each page that is written has to be copied.
    gc.collect()
    gc.freeze()


_boot()
