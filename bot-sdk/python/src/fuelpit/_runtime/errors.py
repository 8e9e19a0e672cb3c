"""Puts errors into words for a bot's author, with none of our frames in them.

The `traceback` module would spend tens of millions of fuel on its carets, and could use up the turn that failed.
"""

import sys
import traceback
from collections.abc import Iterable
from itertools import groupby
from types import FrameType

from fuelpit._runtime.compiling import advice
from fuelpit._runtime.decoding import line_of
from fuelpit._runtime.source import Source

_MOST_FRAMES = 16
_MOST_CHAINED = 3
_LONGEST_LINE = 200
_LONGEST_MESSAGE = 2000
_MISSING_MODULE = "A bot can import the standard library, numpy, and the other files of its own folder or zip."


class BotError(Exception):
    """A mistake in how a bot is put together. Its author sees the message alone."""


def describe(error: BaseException, source: Source, chained: int = 0) -> str:
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    text = ""
    if earlier is not None and chained < _MOST_CHAINED and not isinstance(error, BotError):
        link = (
            "The above exception was the direct cause of the following exception"
            if error.__cause__
            else "During handling of the above exception, another exception occurred"
        )
        text = f"{describe(earlier, source, chained + 1)}\n{link}:\n\n"
    text += describe_frames(traceback.walk_tb(error.__traceback__), source) + _last_lines(error, source)
    hint = advice(error) or (_MISSING_MODULE if type(error) is ModuleNotFoundError and sys.platform == "wasi" else "")
    return f"{text}{hint}\n" if hint else text


def describe_frames(frames: Iterable[tuple[FrameType, int]], source: Source) -> str:
    """`frames` begins with the outermost."""
    runs = groupby((frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames)
    calls = [(call, sum(1 for _ in run)) for call, run in runs]
    paths = {filename: source.relative(filename) for filename in {call[0] for call, _ in calls}}
    calls = [
        ((path, line, function), count) for (filename, line, function), count in calls if (path := paths[filename])
    ]
    if not calls:
        return ""

    text = "Traceback (most recent call last):\n"
    if len(calls) > _MOST_FRAMES:
        text += f"  [{sum(count for _, count in calls[:-_MOST_FRAMES])} earlier calls]\n"
    for (path, line, function), count in calls[-_MOST_FRAMES:]:
        text += f'  File "{path}", line {line}, in {function}\n'
        if code := line_of(source.read(path), line or 0).strip():
            text += f"    {code[:_LONGEST_LINE]}\n"
        if count > 1:
            text += f"  [Previous line repeated {count - 1} more time{'s' * (count > 2)}]\n"
    return text


def _last_lines(error: BaseException, source: Source) -> str:
    if isinstance(error, BotError):
        return f"{error}\n"
    if isinstance(error, SyntaxError) and isinstance(error.filename, str):
        error.filename = source.relative(error.filename) or error.filename
    # The traceback lets Python suggest a name that is close to a misspelt one.
    try:
        summary = traceback.TracebackException(type(error), error, error.__traceback__, limit=0, compact=True)
        text = "".join(summary.format_exception_only())
    except Exception:
        text = f"{type(error).__name__}\n"
    return text if len(text) <= _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "...\n"
