"""From Python's values to the JSON that the engine reads."""

import codecs
import json
import os
from collections.abc import Mapping
from typing import Any

# The engine's limit is on UTF-8, of which UTF-16 takes at most twice as much.
_MOST_BYTES = 2 * (512 << 10) + 2


def to_json(value: object) -> str:
    """Also takes NumPy's numbers, and puts a file's text in place of its path."""
    return json.dumps(value, default=_plain, allow_nan=False)


def settings_json(settings: Mapping[str, Any] | None) -> str:
    def named_file(value: object) -> object:
        # As on the command line: the name of something built in has no dot or slash.
        is_path = isinstance(value, str) and any(mark in value for mark in "./\\") and os.path.isfile(value)
        return _read(str(value)) if is_path else value

    return to_json({key: named_file(value) for key, value in (settings or {}).items()})


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return _read(os.fspath(value))
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{value!r} cannot be sent to the engine; use numbers, text, lists, dicts and paths")


def _read(path: str) -> str:
    """Reads UTF-8, UTF-16 with a byte-order mark, or else what Windows calls ANSI."""
    with open(path, "rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise ValueError(f"{path} is larger than the limit of 512 KiB")
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    # Without any white space, a file's text would be taken for a name.
    return text if text.endswith("\n") else text + "\n"
