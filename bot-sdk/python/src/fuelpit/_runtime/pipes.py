"""The arena's imports for a local process: lines on stdin and stdout, as docs/abi.md describes them."""

import json
import os
import sys
import time
from collections.abc import Iterator
from typing import BinaryIO

_replies: BinaryIO | None = None
_fuel_for_turn = 0
_turn_began = 0


def take_over() -> Iterator[bytes]:
    """Claims stdin and stdout for the match, so that nothing the bot reads or prints can disturb it."""
    global _replies
    messages = os.fdopen(os.dup(0), "rb")
    _replies = os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.breakpointhook = _debug_on_terminal
    return _timed(messages)


def _timed(messages: BinaryIO) -> Iterator[bytes]:
    global _fuel_for_turn, _turn_began
    _fuel_for_turn = int(os.environ.get("FUELPIT_FUEL", 0))
    for message in messages:
        _turn_began = time.process_time_ns()
        yield message


def _debug_on_terminal() -> None:
    import pdb

    keyboard, screen = ("CONIN$", "CONOUT$") if os.name == "nt" else ("/dev/tty", "/dev/tty")
    pdb.Pdb(stdin=open(keyboard), stdout=open(screen, "w")).set_trace(sys._getframe(1))  # noqa: SIM115


def reply(line: bytes) -> None:
    if _replies is not None:
        sys.stderr.flush()
        _replies.write(line + b"\n")
        _replies.flush()


def draw(shapes: bytes) -> None:
    reply(b"@draw " + shapes)


def fail(text: bytes) -> None:
    reply(b"@fail " + json.dumps(text.decode()).encode())


def fuel_left() -> int:
    """Nothing is metered here, but a bot that searches until its fuel is low must still stop.

    So this counts a turn's usual income down at about the rate at which the same code would burn it in the sandbox.
    """
    return max(0, _fuel_for_turn - 24 * (time.process_time_ns() - _turn_began))


def seed() -> int:
    return int(os.environ.get("FUELPIT_SEED", 0))
