"""Recognises the errors that Python 2 code gives in Python 3, and says what to write instead."""

import ast
import linecache
import re
import traceback
import warnings

from fuelpit._runtime.python2 import library, prelude
from fuelpit._runtime.python2.spelling import Respelling

_OPT_IN = "If the file was written for Python 2.7, you can instead put this line at its top:\n    # fuelpit: python2"
_LAZY = r"'(dict_keys|dict_values|dict_items|filter|map|zip|range)'"
_UNPACK = "a parameter cannot be a tuple. Take one parameter and unpack it, as in `lambda pair: pair[1]`."

# A pattern for the message of a `TypeError` or an `AttributeError`, and how to go on after "In Python 3, ".
_SYMPTOMS = {
    rf"{_LAZY} object (is not subscriptable|does not support item|has no attribute '(sort|append|pop|remove)')"
    rf"|object of type {_LAZY} has no len|for \+: {_LAZY}|can only concatenate list \(not \"(filter|map|range|dict_)": (
        "`filter`, `map`, `zip`, `range` and a dict's methods do not give lists. Wrap the call in `list(...)`."
    ),
    r"indices must be integers.*float|slice indices must be integers|'float' object cannot be interpreted as an integer"
    r"|multiply sequence by non-int of type 'float'": "`/` always gives a float. Write `//` to divide whole numbers.",
    r"keyword argument 'cmp'|'cmp' is an invalid keyword|sort\(\) takes no positional|sorted expected 1 argument": (
        "sorting takes no `cmp`. Write `key=functools.cmp_to_key(compare)`."
    ),
    r"'[<>]=?' not supported between instances of ('NoneType'|'\w+' and 'NoneType')": (
        '`None` cannot be compared. Test for it first, or start from `float("-inf")`.'
    ),
    r"'[<>]=?' not supported between instances of '[A-Z]\w*' and '[A-Z]": (
        "objects have no order. Say what to compare, as in `min(pairs, key=lambda pair: pair[0])`."
    ),
    r"for >>: 'builtin_function_or_method'": "write `print(text, file=stream)`.",
}


def note_python2_syntax(error: SyntaxError, text: str) -> None:
    """Leaves `advice` the Python 3 spelling of the line, if that gets the parser past it."""
    line = error.lineno or 1
    respelling = Respelling(text)
    if respelling.text == text or not _parses_past(respelling.text, line):
        return
    written, respelled = text.split("\n")[line - 1], respelling.text.split("\n")[line - 1]
    if "__unpacked" in respelled:
        vars(error)["python3"] = _UNPACK
    elif written.strip() != respelled.strip():
        vars(error)["python3"] = f"write this line as:\n    {respelled.strip()[:200]}"
    elif isinstance(error, IndentationError):
        vars(error)["python3"] = "tabs and spaces cannot be mixed. Indent with spaces only."


def _parses_past(text: str, line: int) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(text)
    except SyntaxError as error:
        return (error.lineno or 0) > line
    except (RecursionError, MemoryError):
        return False
    return True


def advice(error: BaseException) -> str | None:
    """A sentence to show under an error, when we know what its author meant."""
    python3 = vars(error).get("python3") if isinstance(error, SyntaxError) else _at_run_time(error)
    return f"In Python 3, {python3}\n{_OPT_IN}" if python3 else None


def _at_run_time(error: BaseException) -> str | None:
    frames = list(traceback.walk_tb(error.__traceback__))
    message = error.args[0] if error.args else None
    if not frames or not isinstance(message, str) or any("__python2__" in frame.f_globals for frame, _ in frames[-3:]):
        return None
    if isinstance(error, NameError) and error.name:
        # From Python 3.14, `except E, e:` is no syntax error, but a list of two types.
        line = linecache.getline(frames[-1][0].f_code.co_filename, frames[-1][1])
        if caught := re.match(rf"\s*(except\b.+), *{re.escape(error.name)} *:", line):
            return f"write this line as:\n    {caught[1]} as {error.name}:"
        return _instead_of(error.name, prelude.DROPPED.get(error.name))
    if isinstance(error, ImportError):
        if wanted := re.match(r"cannot import name '(\w+)' from '(\w+)'", message):
            return _member(wanted[2], wanted[1])
        return _instead_of(error.name, library.RENAMED_MODULES.get(error.name or ""))
    if isinstance(error, AttributeError) and error.name:
        if error.name in library.ATTRIBUTES and isinstance(error.obj, library.ATTRIBUTES[error.name][0]):
            return _instead_of(f".{error.name}", library.ATTRIBUTES[error.name][1])
        if module := re.match(r"module '(\w+)' has no", message):
            return _member(module[1], error.name)
    if isinstance(error, TypeError | AttributeError):
        return next((cure for symptom, cure in _SYMPTOMS.items() if re.search(symptom, message[:200])), None)
    return None


def _member(module: str, name: str) -> str | None:
    return _instead_of(f"{module}.{name}", library.MEMBERS.get((module, name), (None,))[0])


def _instead_of(old: str | None, new: str | None) -> str | None:
    return f"there is no `{old}`. Write `{new}`." if new else None
