"""Turns a bot's source file into code."""

from types import CodeType

from fuelpit._runtime import python2
from fuelpit._runtime.decoding import decode, error_at
from fuelpit._runtime.python2.advising import advice, note_python2_syntax

__all__ = ["advice", "compile_source"]


def compile_source(source: bytes, filename: str) -> CodeType:
    """Whatever is wrong with the file, the error is a `SyntaxError` with a line, its text and a column."""
    text = decode(source, filename)
    as_python2 = python2.opts_in(text, filename)
    try:
        if as_python2:
            return python2.compile_text(text, filename)
        return compile(text, filename, "exec", dont_inherit=True)
    except SyntaxError as error:
        _point_into(text, error)
        if not as_python2:
            note_python2_syntax(error, text)
        raise
    except (RecursionError, MemoryError):
        raise error_at("this file is too large or too deeply nested to compile", filename, text, 0) from None


def _point_into(text: str, error: SyntaxError) -> None:
    """Python would read the line from the file again, as UTF-8, and gives some errors no column that it can show."""
    lines = text.rstrip().split("\n")
    error.lineno = min(max(error.lineno or 1, 1), len(lines))
    error.text = line = lines[error.lineno - 1]
    error.offset = max(error.offset or 0, len(line) - len(line.lstrip(" \t\f")) + 1)
    if error.end_lineno != error.lineno or (error.end_offset or 0) <= error.offset:
        error.end_lineno, error.end_offset = error.lineno, error.offset + 1
