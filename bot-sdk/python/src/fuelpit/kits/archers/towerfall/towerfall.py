"""Lets an agent's file import these for its own launcher, which the arena does not run."""

from fuelpit._runtime.errors import BotError

__all__ = ["Towerfall", "TowerfallError"]


class TowerfallError(Exception):
    pass


class Towerfall:
    def __init__(self, *arguments: object, **options: object) -> None:
        raise BotError('The arena starts the match itself. Make a `Towerfall` only under `if __name__ == "__main__":`.')
