"""What the interpreter does with each call in the sandbox. The host's end is the crate `fuelpit-python`."""

import marshal
import sys
import traceback
from importlib.util import MAGIC_NUMBER

from fuelpit._runtime.compiling import compile_source
from fuelpit._runtime.errors import describe, describe_frames
from fuelpit._runtime.host import port
from fuelpit._runtime.session import Session, fail
from fuelpit._runtime.source import Source

OWN_FOLDER = "/bot"
LIBRARY_FOLDER = "/python"
_BYTECODE_FOLDER = "/compiled"
_MANIFEST = "/manifest"
_LONGEST_REPLY = 64 << 10

_source: Source | None = None
_session: Session | None = None
_unsent = b""


def on_message(message: bytes) -> None:
    """A match's messages are JSON objects. The others come from the host while it admits a bot."""
    global _source, _session
    if _session is None:
        if message.startswith((b"compile ", b"more")):
            return _compile(message.decode())
        with open(_MANIFEST, "rb", buffering=0) as manifest:
            rules, *files = manifest.readall().decode().split("\n")
        _source = Source(OWN_FOLDER, files, _BYTECODE_FOLDER)
        _session = Session(rules, _source)
    if reply := _session.answer(message):
        port.reply(reply)


def on_trap() -> None:
    """The bot's frames are still on the stack, under this one."""
    if _source is not None:
        fail(describe_frames(reversed(list(traceback.walk_stack(sys._getframe()))), _source))


def _compile(request: str) -> None:
    global _unsent
    if request != "more":
        _, folder, path = request.split(" ", 2)
        source = Source(folder, [path])
        try:
            if folder == OWN_FOLDER:
                code = compile_source(source.read(path), f"{folder}/{path}")
            else:
                code = compile(source.read(path), f"{folder}/{path}", "exec", dont_inherit=True)
            _unsent = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        except (MemoryError, RecursionError):
            return fail(f"{path} is too large or too deeply nested. Keep big tables in data files.")
        except Exception as error:
            return fail(describe(error, source))
    port.reply(_unsent[:_LONGEST_REPLY])
    _unsent = _unsent[_LONGEST_REPLY:]
