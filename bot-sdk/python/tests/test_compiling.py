import codecs
import random
import traceback
from pathlib import Path

import pytest

from fuelpit._runtime.compiling import compile_source


@pytest.fixture(params=["python3", "python2"])
def filename(request: pytest.FixtureRequest, tmp_path: Path) -> str:
    (tmp_path / f"{request.param}.txt").touch()
    return str(tmp_path / "bot.py")


TEXT = "# Zoë\ngröße = '''€\n'''\n"
SAVED = {
    "utf-8": TEXT.encode(),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "no last line end": TEXT.strip().encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "mark against a stale coding line": f"# coding: latin-1\n{TEXT}".encode("utf-8-sig"),
    "coding line": f"# -*- coding: iso-8859-15 -*-\n{TEXT}".encode("iso-8859-15"),
    "coding line after a shebang": f"#!/bin/python\r\n# vim: fileencoding=mac-roman\n{TEXT}".encode("mac-roman"),
    "coding line from emacs": f"# -*- coding: utf-8-dos -*-\n{TEXT}".encode(),
    "coding line too late to count": f"\n\n# coding: latin-1\n{TEXT}".encode(),
    "windows-1252": TEXT.encode("cp1252"),
    "utf-16 from notepad": codecs.BOM_UTF16_LE + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16, big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
}


@pytest.mark.parametrize("how", SAVED)
def test_source_compiles_however_it_was_saved(how: str, filename: str) -> None:
    scope: dict[str, object] = {}
    exec(compile_source(SAVED[how], filename), scope)
    assert scope["größe"] == "€\n"


@pytest.mark.parametrize(
    ("source", "line", "shown", "caret", "cause"),
    [
        (b"a = 1\r\nb = \x002\r\n", 2, "b = ?2", 4, "NUL"),
        (b"# coding: utf-8\nb = '\xe9'\n", 2, "b = '\ufffd'", 5, "byte 0xe9 is not valid utf-8"),
        (b"a = 1\nb = '\x81'\n", 2, "b = '\ufffd'", 5, "save the file as UTF-8"),
        (b"# coding: klingon\n", 1, "# coding: klingon", 10, "no text encoding called 'klingon'"),
        (b"# coding: rot13\n", 1, "# coding: rot13", 10, "no text encoding called 'rot13'"),
        ("a = 1\nb = 'éé' $ 2\n".encode("cp1252"), 2, "b = 'éé' $ 2", 9, "invalid syntax"),
        ("a = 1\r\nb = 'éé' $ 2\r\n".encode("utf-16"), 2, "b = 'éé' $ 2", 9, "invalid syntax"),
        ("a = “b”\n".encode(), 1, "a = “b”", 4, "invalid character"),
        (b"a = 1\n  b = 2\n", 2, "b = 2", 0, "unexpected indent"),
        (b"a = 1\nreturn\n", 2, "return", 0, "outside function"),
    ],
)
def test_an_error_has_a_file_a_line_and_a_caret(source: bytes, line: int, shown: str, caret: int, cause: str) -> None:
    with pytest.raises(SyntaxError) as caught:
        compile_source(source, "bot.py")
    where, text, pointer, message = traceback.format_exception_only(caught.value)
    assert (where, text) == (f'  File "bot.py", line {line}\n', f"    {shown}\n")
    assert pointer.index("^") == 4 + caret
    assert cause in message


def test_endless_nesting_is_a_syntax_error(filename: str) -> None:
    with pytest.raises(SyntaxError):
        compile_source(b"a = " + b"-" * 20_000 + b"1", filename)


@pytest.mark.filterwarnings("ignore")
def test_nonsense_compiles_or_is_a_syntax_error_with_a_place(filename: str) -> None:
    words = (
        "print exec raise except def lambda in try: import from class a 07L ` <> >> , ; : ( ) [ ] / /= < ' \" \\ # é"
    )
    pieces = [*(word.encode() for word in words.split()), *[b" "] * 12, b"\n", b"\n", b"\t", b"\r", b"\0", b"\xff"]
    rng = random.Random(0)
    for _ in range(3000):
        source = b"".join(rng.choices(pieces, k=rng.randrange(12)))
        try:
            compile_source(source, filename)
        except SyntaxError as error:
            assert error.filename == filename and error.lineno and error.offset and error.text is not None, source
