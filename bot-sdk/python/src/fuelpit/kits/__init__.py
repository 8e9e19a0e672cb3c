"""A kit lets a bot that was written for a game's original Python interface play with no edit.

Bots import a kit's modules by their original names. This package is internal, and may change in any release.
"""

import importlib
from collections.abc import Callable
from typing import Any, Protocol

from fuelpit._runtime.source import Source

Message = dict[str, Any]
# Takes each message of the match, and returns the action as JSON data, or `None` for the default one.
Turn = Callable[[Message], object]


class Kit(Protocol):
    """The package `fuelpit.kits.GAME`."""

    # What it looks for, to follow "no", such as "`class Mage`".
    WANTED: str

    def adopt(self, source: Source) -> Turn | None:
        """Imports the bot, if it is in this kit's style. Raises `BotError` if it is, but cannot play."""


def find(game: str) -> Kit | None:
    name = f"{__name__}.{game}"
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None
