import shutil
import subprocess
from pathlib import Path

import pytest
from arena import Arena

from fuelpit._runtime.compiling import advice, compile_source

HABITS = Path(__file__).with_name("python2_habits.txt")
ALL_PASSED = "34 checks"
OPT_IN = "# fuelpit: python2\n"
TURN = "\ndef turn(message): pass\n"


def run(code: str, filename: str = "bot.py") -> dict[str, object]:
    scope: dict[str, object] = {"__name__": "bot"}
    exec(compile_source(code.encode(), filename), scope)
    return scope


def failure(code: str, filename: str = "bot.py") -> BaseException:
    with pytest.raises(Exception) as caught:
        run(code, filename)
    return caught.value


def test_python_2_habits_work(capsys: pytest.CaptureFixture[str]) -> None:
    run(HABITS.read_text())
    assert capsys.readouterr().out == f"{ALL_PASSED}\n"


def test_python_2_habits_work_in_the_sandbox(arena: Arena) -> None:
    match = arena.play("mages", arena.write(HABITS.read_text() + TURN), "@idle")
    assert (match.log()[0], match.faults()) == (ALL_PASSED, [])


def test_the_habits_are_really_those_of_python_2() -> None:
    python2 = shutil.which("python2.7")
    if not python2 or subprocess.run([python2, "-V"], capture_output=True).returncode:
        pytest.skip("needs Python 2.7")
    assert subprocess.check_output([python2, HABITS], text=True) == f"{ALL_PASSED}\n"


@pytest.mark.parametrize(
    ("head", "half"),
    [
        ("", 3.5),
        (OPT_IN, 3),
        ("#!/usr/bin/env python2.7\n", 3),
        ("#!/usr/bin/python\n", 3.5),
        ("# coding: latin-1\r\n#Fuelpit: Python 2\r\n", 3),
        ("# once ran on python2\n", 3.5),
        (OPT_IN + "'A docstring.'\nfrom __future__ import (division,\n print_function)\nshow = print\n", 3.5),
    ],
)
def test_a_file_opts_in_with_a_comment(head: str, half: float) -> None:
    assert run(head + "half = 7 / 2")["half"] == half


def test_a_marker_file_opts_a_whole_folder_in(arena: Arena) -> None:
    files = {"python2.txt": "", "bot.py": "import kit.sums\nprint kit.sums.HALF" + TURN, "kit/__init__.py": ""}
    files |= {"kit/sums.py": "from seven import SEVEN\nimport two\nHALF = SEVEN / two.TWO"}
    files |= {"kit/seven.py": "SEVEN = 7", "kit/two.py": "TWO = 2"}
    assert arena.play("mages", arena.write(files), "@idle").log()[0] == "3"


def test_a_traceback_shows_the_lines_as_they_were_written(arena: Arena) -> None:
    bot = OPT_IN + "def turn(message):\n\tprint \\\n\t\t'a'\n\tif message['type'] == 'turn':\n\t\tprint 1 / 0L\n"
    fault = arena.play("mages", arena.write(bot), "@idle").faults()[0]
    assert 'File "bot.py", line 6, in turn' in fault
    assert "print 1 / 0L" in fault
    assert "prelude" not in fault


@pytest.mark.parametrize("line", ["print `1`, 0777 $ 2", "if 1 <> 2:\tprint 'é', 10L $ 2"])
def test_a_syntax_error_points_into_the_line_as_it_was_written(line: str) -> None:
    error = failure(f"{OPT_IN}print 1\n{line}\n")
    assert isinstance(error, SyntaxError)
    assert (error.filename, error.lineno, error.text, error.offset) == ("bot.py", 3, line, line.index("$") + 1)


def test_a_mistake_inside_a_comparison_method_is_not_hidden() -> None:
    error = failure(OPT_IN + "class A:\n def __lt__(self, other): return len(1)\nA() < A()")
    assert "has no len()" in str(error)


@pytest.mark.parametrize(
    ("code", "spelling"),
    [
        ("print 'hit', 1\nprint 2", "print('hit', 1)"),
        ("if 1:\n    print 'a',  # why", """print('a', end=" ")  # why"""),
        ("import sys\nprint >>sys.stderr, 'a'", "file="),
        ("try: 1 / 0\nexcept ZeroDivisionError, e: pass", "except ZeroDivisionError as e:"),
        ("raise ValueError, 'a'", "raise ValueError('a')"),
        ("x = `1` <> 010L", "x = repr(1) != 0o10"),
        ("f = lambda (a, b): a", "unpack"),
        ("if 1:\n        x = 1\n\tx = 2", "spaces only"),
        ("xrange(3)", "`range`"),
        ("{}.has_key(1)", "`key in d`"),
        ("{}.iteritems()", "`d.items()`"),
        ("import sys\nsys.maxint", "`sys.maxsize`"),
        ("import Queue", "`queue`"),
        ("from itertools import izip", "`zip`"),
        ("filter(None, [1])[0]", "`list(...)`"),
        ("len(map(abs, [1]))", "`list(...)`"),
        ("{}.keys().sort()", "`list(...)`"),
        ("row = [1, 2]\nrow[len(row) / 2]", "`//`"),
        ("range(4 / 2)", "`//`"),
        ("sorted([1], cmp=max)", "cmp_to_key"),
        ("best = None\n1 > best", "`None`"),
        ("class Mage: pass\nmin((1, Mage()), (1, Mage()))", "key="),
    ],
)
def test_a_file_that_has_not_opted_in_is_shown_both_cures(tmp_path: Path, code: str, spelling: str) -> None:
    path = tmp_path / "bot.py"
    path.write_text(code)
    text = advice(failure(code, str(path))) or ""
    assert spelling in text
    assert text.endswith(OPT_IN.strip())


@pytest.mark.parametrize(
    "code",
    ["print(1 +)", "print 1 +", "x = = 1\nprint 1", "nope", "[].has_key", "import nope", OPT_IN + "[1][0.5]"],
)
def test_other_mistakes_are_not_blamed_on_python_2(code: str) -> None:
    assert advice(failure(code)) is None
