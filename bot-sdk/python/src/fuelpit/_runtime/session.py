"""One bot through one match."""

import builtins
import json
import random
from types import CodeType

from fuelpit import kits
from fuelpit._runtime import host
from fuelpit._runtime.errors import BotError, describe
from fuelpit._runtime.source import Source
from fuelpit.kits import _numpy

_decode = json.JSONDecoder().raw_decode


class Session:
    def __init__(self, rules: str, source: Source) -> None:
        self.source = source
        self._turn: kits.Turn | None = None
        self._failure = ""
        try:
            self._turn = _load(rules.partition("@")[0], source)
        except BaseException as error:
            self._failure = describe(error, source)

    def answer(self, message: bytes) -> bytes | None:
        """Returns the reply, or reports why there is none. An empty message only asks whether the bot has loaded."""
        if self._turn is None:
            fail(self._failure)
            return None
        try:
            action = self._turn(_decode(message.decode())[0]) if message else None
            return None if action is None else _encode(action)
        except BaseException as error:
            fail(describe(error, self.source))
            return None


def fail(text: str) -> None:
    host.port.fail(text.encode(errors="backslashreplace"))


def _encode(action: object) -> bytes:
    try:
        return host.to_json(action)
    except (TypeError, ValueError) as error:
        raise BotError(f"The action that the bot returned cannot be sent: {error}") from None


def _load(game: str, source: Source) -> kits.Turn:
    random.seed(host.seed())
    vars(builtins).update(log=host.log, draw=host.draw, fuel_left=host.fuel_left)
    _numpy.install()
    source.install()
    kit = kits.find(game)
    turn = (kit and kit.adopt(source)) or _plain_turn(source)
    if turn is None:
        where = "The bot has" if len(source.modules) == 1 else "The files at the top of the bot's folder have"
        raise BotError(f"{where} no `def turn(message)`{f', and no {kit.WANTED}' if kit else ''}. Is it for {game}?")
    return turn


def _defines_turn(module: CodeType) -> bool:
    return any(isinstance(constant, CodeType) and constant.co_name == "turn" for constant in module.co_consts)


def _plain_turn(source: Source) -> kits.Turn | None:
    for path in source.main_files:
        # It may get its `turn` from `import *`.
        if callable(main := getattr(source.load(path), "turn", None)):
            return main  # type: ignore[no-any-return]
    paths = [path for path in source.modules if "/" not in path and source.mentions(path, "turn")]
    paths = [path for path in paths if _defines_turn(source.code(path))] or paths
    if len(paths) > 1:
        raise BotError(f"Both {paths[0]} and {paths[1]} have a `turn`. Rename the one that should play to bot.py.")
    turn = getattr(source.load(paths[0]), "turn", None) if paths else None
    return turn if callable(turn) else None
