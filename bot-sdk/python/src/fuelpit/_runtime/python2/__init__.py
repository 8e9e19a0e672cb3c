"""Runs source that was written for Python 2.7.

`spelling` edits the text until Python 3 can parse it, without moving any line. `meaning` then changes the tree where
the same words mean something else, so that it calls on `prelude`.
"""

import ast
import re
import warnings
from pathlib import Path
from types import CodeType

from fuelpit._runtime.python2.meaning import keep_meaning
from fuelpit._runtime.python2.spelling import Respelling

_OPT_IN = re.compile(r"\A#!.*\bpython2|^[ \t]*#[ \t]*fuelpit:[ \t]*python ?2\b", re.MULTILINE | re.IGNORECASE)


def opts_in(text: str, filename: str) -> bool:
    """A file does so with a comment. A marker file does so for its whole folder, so that no source needs an edit."""
    return bool(_OPT_IN.search(text)) or any((folder / "python2.txt").is_file() for folder in Path(filename).parents)


def compile_text(text: str, filename: str) -> CodeType:
    respelling = Respelling(text)
    try:
        with warnings.catch_warnings():
            # Python 2 had no objection to `is "text"` or to "\d".
            warnings.simplefilter("ignore")
            # Under the real name, Python would work out an error's column from the text that is in the file.
            tree = ast.parse(respelling.text, "<python2>")
            return compile(keep_meaning(tree, respelling), filename, "exec", dont_inherit=True)
    except SyntaxError as error:
        error.filename = filename
        error.offset, error.end_offset = respelling.original_column(error.lineno or 1, error.offset or 1), None
        raise
