"""Reads text as people's editors really save it."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it has to be tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CODING_LINE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
# Emacs adds the kind of line end to an encoding's name.
_LINE_END_SUFFIX = re.compile("-(unix|dos|mac)$")


def decode(data: bytes, filename: str) -> str:
    """Lines end with `\\n` in the result. Raises `SyntaxError` at the first thing that is not text."""
    data, encodings = _encodings(data, filename)
    for encoding in encodings:
        try:
            text = _with_newlines(data.decode(encoding))
            break
        except UnicodeDecodeError as error:
            position = len(_with_newlines(data[: error.start].decode(encoding, "replace")))
            problem = f"byte {data[error.start]:#04x} is not valid {encodings[0]}; save the file as UTF-8"
    else:
        raise error_at(problem, filename, _with_newlines(data.decode(encoding, "replace")), position)
    if "\0" in text:
        problem = "there is a NUL character here; delete it, or save the file as plain UTF-8 text"
        raise error_at(problem, filename, text.replace("\0", "?"), text.index("\0"))
    return text


def line_of(data: bytes, number: int) -> str:
    """A line of a file, counted from 1, or nothing if there is no such line."""
    try:
        lines = decode(data, "").split("\n")
    except SyntaxError:
        return ""
    return lines[number - 1] if 0 < number <= len(lines) else ""


def error_at(problem: str, filename: str, text: str, position: int) -> SyntaxError:
    start = text.rfind("\n", 0, position) + 1
    line = text[start:].partition("\n")[0]
    return SyntaxError(problem, (filename, text.count("\n", 0, start) + 1, position - start + 1, line))


def _encodings(data: bytes, filename: str) -> tuple[bytes, tuple[str, ...]]:
    """The data without its byte-order mark, and the encodings to try on it."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :], (encoding,)
    if data[1:4:2] == b"\0\0" and data[0]:
        return data, ("utf-16-le",)
    if data[0:4:2] == b"\0\0" and data[1]:
        return data, ("utf-16-be",)
    if declared := _CODING_LINE.match(data):
        encoding = _LINE_END_SUFFIX.sub("", declared[1].decode())
        try:
            b"#".decode(encoding, "replace")
        except (LookupError, UnicodeError):
            before = _with_newlines(data[: declared.start(1)].decode(errors="replace"))
            text = _with_newlines(data.decode(errors="replace"))
            raise error_at(f"there is no text encoding called {encoding!r}", filename, text, len(before)) from None
        return data, (encoding,)
    return data, ("utf-8", "cp1252")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
