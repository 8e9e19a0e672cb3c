import json
from collections.abc import Mapping

import pytest
from arena import Arena, original_file
from mage_bots import ONE_ROUND, mage, team

from fuelpit._runtime.errors import BotError
from fuelpit.kits.mages._teams_file import read_teams

Files = Mapping[str, str | bytes]

# A package of the original's lists its own folder like this.
LISTING_INIT = (
    "import glob, os\n__all__ = [os.path.basename(f)[:-3] for f in glob.glob(os.path.dirname(__file__) + '/*.py')]"
)
NAMED_BY_HELPER = mage(init="self.name = helper.NAME")
HELPER = "NAME = 'Helped'"


def listing(*names: str) -> str:
    return json.dumps({"Team": names})


def play(arena: Arena, files: Files | str) -> tuple[list[str], str]:
    """The names of the mages who took the field, and the log."""
    match = arena.play("mages", arena.write(files), "@idle", settings=ONE_ROUND)
    assert match.faults() == []
    return [mage["name"] for mage in team(arena, match)], "\n".join(match.log())


LAYOUTS: dict[str, tuple[Files | str, str]] = {
    "one file": (mage("A"), "A"),
    "one file with a team": (mage("A") + "def make_team(): return [Mage(), Mage()]", "A A"),
    "a helper called make_team": (mage("A") + "def make_team(allies): pass", "A"),
    "a helper called turn": (mage("A") + "def turn(wheel): pass", "A"),
    "name order": ({"C.py": mage("C"), "b two.py": mage("B"), "a.v2.py": mage("A")}, "A B C"),
    "more than five": ({f"{name}.py": mage(name) for name in "ABCDEF"}, "A B C D E"),
    "helpers beside the mages": (
        {
            "a.py": "from lib import helper" + NAMED_BY_HELPER,
            "b.py": "from _base import Mage",
            "_base.py": mage("Base"),
            "try_out.py": "import a\nprint(a.Mage().name, 1 / 0)",
            "test_a.py": "from a import Mage",
            "lib/helper.py": HELPER,
            "old/a.py": mage("Old"),
        },
        "Helped Base",
    ),
    "the only folder with mages": ({"teams/__init__.py": "", "teams/red/a.py": mage("A")}, "A"),
    "a package with relative imports": (
        {"__init__.py": LISTING_INIT, "a.py": "from . import helper" + NAMED_BY_HELPER, "helper.py": HELPER},
        "Helped",
    ),
    "a package taken out of teams": (
        {"__init__.py": "", "a.py": "from teams.red import helper" + NAMED_BY_HELPER, "helper.py": HELPER},
        "Helped",
    ),
    "a python 2 package taken out of teams": (
        {
            "__init__.py": "",
            "a.py": "# fuelpit: python2\nimport teams.red.helper, helper\nassert helper is teams.red.helper"
            + NAMED_BY_HELPER,
            "helper.py": HELPER,
        },
        "Helped",
    ),
    "the original's layout": (
        {
            "data/teams.json": listing("teams.red.b", "teams.blue.a", "teams.red.b"),
            "teams/__init__.py": "",
            "teams/red/__init__.py": LISTING_INIT,
            "teams/red/b.py": "from teams.blue import helper" + NAMED_BY_HELPER,
            "teams/red/unlisted.py": mage("Unlisted"),
            "teams/blue/__init__.py": "",
            "teams/blue/a.py": mage("A"),
            "teams/blue/helper.py": HELPER,
        },
        "Helped A Helped",
    ),
    "a listing inside teams": ({"teams.json": listing("teams.red.a"), "red/a.py": mage("A")}, "A"),
    "a listing inside the team": ({"teams.json": listing("teams.red.b"), "a.py": mage("A"), "b.py": mage("B")}, "B"),
    "a listing from notepad": (
        {"teams.json": '{\r\n"Équipe": ["a", "a"]\r\n}\r\n'.encode("utf-8-sig"), "a.py": mage("A")},
        "A A",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_team_is_found(arena: Arena, layout: str) -> None:
    files, names = LAYOUTS[layout]
    assert play(arena, files)[0] == names.split()


def test_a_plain_bot_may_have_a_mage_class_of_its_own(arena: Arena) -> None:
    assert "plain" in play(arena, mage() + "def turn(message): print('plain')")[1]


def test_slots_that_share_a_file_share_its_globals(arena: Arena) -> None:
    code = "built = []" + mage(init="built.append(self)\nself.name = str(len(built))")
    assert play(arena, {"teams.json": listing("a", "a", "a"), "a.py": code})[0] == ["1", "2", "3"]


@pytest.mark.parametrize(("present", "playing"), [((0, 1), 0), ((1,), 1)])
def test_the_first_listed_team_that_is_all_there_plays(arena: Arena, present: tuple[int], playing: int) -> None:
    text = original_file("samples/mages/teams.json")
    teams = list(json.loads(text).items())
    files = {f"{name.replace('.', '/')}.py": mage(name) for index in present for name in teams[index][1]}
    names, log = play(arena, {"data/teams.json": text, **files})
    assert names == teams[playing][1]
    assert f"lists 2 teams, but a bot is one team: {teams[playing][0]!r} plays" in log


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (mage(init="1 / 0"), 'File "b.py", line 7, in __init__'),
        ("import nowhere" + mage(), "No module named 'nowhere'"),
        ("raise SystemExit" + mage(), "SystemExit"),
        (mage(init="del self.speed"), "must set self.speed"),
        (mage(init="self.attack = float('nan')"), "self.attack must be a number, not nan"),
        (mage(init="self.spells = None"), "self.spells must be a list"),
        (mage().replace("make_move", "makemove"), "no `def make_move"),
        ("", "has no `class Mage`"),
        (None, "the bot has no b.py"),
    ],
)
def test_a_broken_mage_is_left_out_and_the_log_says_why(arena: Arena, code: str | None, cause: str) -> None:
    files = {"teams.json": listing("a", "b", "a"), "a.py": mage("A"), **({} if code is None else {"b.py": code})}
    names, log = play(arena, files)
    assert names == ["A", "A"]
    assert cause in log


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (mage(init="1 / 0"), "ZeroDivisionError"),
        (mage() + "def make_team(): return [Mage()] * 2", "separate mages"),
        ({"a.py": mage(), "b.py": mage(move="print 'hi'")}, "print('hi')"),
        ({"red/a.py": mage(), "blue/a.py": mage()}, "both blue and red"),
        ({"teams.json": listing("teams.red.b"), "a.py": mage()}, "has no teams/red/b.py"),
        ({"teams.json": '{"A": ["a",]}', "a.py": mage()}, "teams.json, line 1: there is a trailing comma"),
    ],
)
def test_a_bot_that_cannot_field_a_team_is_refused(arena: Arena, files: Files | str, cause: str) -> None:
    ran = arena.run("run", "mages", arena.write(files), "@idle")
    assert ran.returncode == 1
    assert cause in ran.stderr


@pytest.mark.parametrize(
    ("declared", "built"),
    [
        ("-50, 20.9, 10, 20", [50, 20, 10, 20]),
        ("50, 30, 20, 10", [45, 27, 18, 9]),
        ("3 * 10**400, 10**400, 0, 0", [75, 25, 0, 0]),
    ],
)
def test_any_numbers_are_stats(arena: Arena, declared: str, built: list[int]) -> None:
    bot = mage(init=f"self.health, self.attack, self.defense, self.speed = {declared}")
    match = arena.play("mages", arena.write(bot), "@idle", settings=ONE_ROUND)
    assert list(team(arena, match)[0]["base"].values()) == built


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"A": [\n"a"\n\n"b"]}', 'line 2: a comma is missing here, before the next item on line 4\n    "a"\n       ^'),
        ('{"A": ["a"]\r\n"B": ["b"]}', "line 1: a comma is missing"),
        (
            '{"A": [\r\n\t"a",\r\n]}',
            'line 2: there is a trailing comma before the closing ]; remove it\n    "a",\n       ^',
        ),
        ('{\n"A": ["a"],\n}', "line 2: there is a trailing comma before the closing }"),
        ("{'A': ['a']}", "line 1: text must be in straight double quotes"),
        ('{"A": ["a"]\n', "line 1: the file ends too soon"),
        ('{"A": [a]}', "line 1: this is not valid JSON"),
        ('["a"]', "must give each team a name"),
        ('{"A": "a"}', "the team 'A' must be a list"),
        ('{"A": []}', "lists no mages"),
    ],
)
def test_a_mistake_in_teams_json_gets_its_line_and_cause(text: str, cause: str) -> None:
    with pytest.raises(BotError) as caught:
        read_teams(text.encode(), "teams.json")
    assert cause in str(caught.value)
