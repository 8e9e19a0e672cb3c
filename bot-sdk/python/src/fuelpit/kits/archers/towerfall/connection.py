import json
from collections.abc import Mapping
from typing import Any, NoReturn

from fuelpit._runtime.errors import BotError

__all__ = ["Connection"]

# Python writes NaN and Infinity, which JSON lacks. The gateway reads them as null too.
_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


class Connection:
    """Carries an agent's replies. The last one sent during a call of `act` counts."""

    def __init__(self) -> None:
        self.verbose = 0
        self._reply: object = None

    def send_json(self, obj: Mapping[str, Any]) -> None:
        """Takes a copy, so that the agent may clear its lists straight afterwards."""
        self.write(json.dumps(obj))

    def write(self, msg: str) -> None:
        self._reply = _decode(msg)

    def read_json(self) -> NoReturn:
        self.read()

    def read(self) -> NoReturn:
        raise BotError("In the arena an agent cannot read from its connection. Each message is passed to `act`.")

    def close(self) -> None:
        """Does nothing: the arena ends the match."""
