"""Agents in the style of the towerfall-ai mod."""

from pathlib import Path

import pytest
from arena import REPOSITORY, Arena, Match

BRIEF = {"mode": "sandbox", "level": 2, "ticks": 3, "entities": "archer 160 107"}
# As `fuelpit dump` shows buttons.
NOTHING, LEFT, RIGHT, JUMP = 0, 1, 2, 4


def agent(name: str = "Agent", buttons: str = "'r'", imports: str = "") -> str:
    return f"""{imports}
from towerfall import Connection

class {name}:
  def __init__(self, connection: Connection, attack_archers: bool = False):
    self.connection = connection

  def act(self, game_state):
    if game_state['type'] == 'update':
      self.connection.send_json(dict(type='actions', actions=self.buttons(game_state), id=game_state['id']))
    else:
      self.connection.send_json(dict(type='result', success=True))
    return True

  def buttons(self, game_state):
    return {buttons}
"""


def play(arena: Arena, bot: Path | str) -> Match:
    return arena.play("archers", bot, settings=BRIEF)


def buttons(arena: Arena, match: Match) -> list[int]:
    return [turn["actions"][0]["action"] for turn in arena.dump(match)[1:]]


def refusal(arena: Arena, bot: Path) -> str:
    ran = arena.run("run", "archers", bot, "--set=mode=sandbox", "--set=ticks=1")
    return ran.stdout + ran.stderr


@pytest.mark.parametrize("is_local", [False, True])
def test_an_agent_gets_the_protocols_messages_and_answers_through_its_connection(arena: Arena, is_local: bool) -> None:
    code = agent(buttons="['l', 'rj', ''][game_state['id']]").replace("return True", "print(*game_state)")
    bot = arena.write(code, "mine.py")
    match = play(arena, arena.local(bot) if is_local else bot)
    assert match.faults() == []
    assert buttons(arena, match) == [LEFT, RIGHT | JUMP, NOTHING]
    if not is_local:
        assert match.log() == ["type version index", "type grid cellSize", *["type entities dt id events"] * 3]


def test_the_mods_whole_folder_plays_with_its_helpers_and_without_its_client(arena: Arena) -> None:
    files = {
        "python/agents/__init__.py": "from .simple_agent import SimpleAgent",
        "python/agents/simple_agent.py": agent("SimpleAgent", "Policy().act() + JUMP", "from common.keys import *"),
        "python/common/keys.py": "JUMP = 'j'\nclass Policy:\n  def act(self):\n    return 'l'",
        "python/towerfall/__init__.py": "import psutil",
        "python/towerfall/connection.py": "class Connection:\n  def act(self):\n    self.send_json({})",
        "python/run_simple_agent.py": "from agents import SimpleAgent\nfrom towerfall import Towerfall\nTowerfall()",
    }
    assert buttons(arena, play(arena, arena.write(files))) == [LEFT | JUMP] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_an_agent_is_found_however_it_was_saved(arena: Arena, encoding: str) -> None:
    code = agent(imports="# caf\xe9").replace("\n", "\r\n")
    assert buttons(arena, play(arena, arena.write(code.encode(encoding)))) == [RIGHT] * 3


def test_a_subclass_plays_in_place_of_its_base(arena: Arena) -> None:
    heir = "from base import Agent as Base\nclass Mine(Base):\n  def buttons(self, game_state):\n    return 'l'"
    assert buttons(arena, play(arena, arena.write({"base.py": agent(), "mine.py": heir}))) == [LEFT] * 3


def test_bot_py_settles_which_agent_plays(arena: Arena) -> None:
    files = {"east.py": agent("East"), "west.py": agent("West", "'l'")}
    assert "Both East in east.py and West in west.py could play." in refusal(arena, arena.write(files))
    assert buttons(arena, play(arena, arena.write({**files, "bot.py": "from west import West"}))) == [LEFT] * 3
    plain = "def turn(message):\n  return {'actions': 'j'}"
    for main in ("bot.py", "__main__.py"):
        assert buttons(arena, play(arena, arena.write({**files, main: plain}))) == [JUMP] * 3


def test_what_tools_leave_in_a_folder_is_no_part_of_the_bot_in_the_sandbox_or_outside(arena: Arena) -> None:
    marks = {"pyvenv.cfg": "", "build/CACHEDIR.TAG": ""}
    strays = {f"{folder}/east.py": agent("East") for folder in ("lib", "build", "node_modules")}
    bot = arena.write({"mine/west.py": agent("West", "'l'"), **marks, **strays})
    for way in (bot, arena.local(bot)):
        assert buttons(arena, play(arena, way)) == [LEFT] * 3


def test_the_last_agent_in_a_file_plays_and_the_launcher_is_not_run(arena: Arena) -> None:
    launcher = "from towerfall.towerfall import Towerfall\nif __name__ == '__main__':\n  Towerfall(verbose=1)"
    match = play(arena, arena.write(agent("East") + agent("West", "'l'") + launcher))
    assert buttons(arena, match) == [LEFT] * 3


def test_a_reply_is_copied_as_it_is_sent_and_silence_holds_no_buttons(arena: Arena) -> None:
    code = """
class Agent:
  def __init__(self, connection):
    self.connection = connection

  def act(self, game_state):
    if game_state.get('id') == 1:
      reply = dict(actions='r', draws=[dict(start=dict(x=float('nan'), y=0))])
      self.connection.send_json(reply)
      reply.clear()
"""
    match = play(arena, arena.write(code))
    assert (buttons(arena, match), match.faults()) == ([NOTHING, RIGHT, NOTHING], [])


def test_an_exception_costs_one_tick_and_shows_the_agents_line(arena: Arena) -> None:
    match = play(arena, arena.write(agent(buttons="{0: 'r', 2: 'l'}[game_state['id']]")))
    assert buttons(arena, match) == [RIGHT, NOTHING, LEFT]
    [fault] = match.faults()
    assert 'File "bot.py", line 16, in buttons' in fault
    assert fault.endswith("KeyError: 1")


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (agent().replace(": bool = False", ""), "The arena makes the agent with `Agent(connection)`, but: "),
        (agent(imports="from towerfall import Towerfall\nTowerfall()"), "The arena starts the match itself."),
        (agent(buttons="self.connection.read_json()"), "an agent cannot read from its connection"),
        (agent(buttons="'r' +"), 'File "bot.py", line 16'),
        ("class Agent:\n  pass", "no class with `__init__(self, connection)` and `act(self, game_state)`"),
    ],
    ids=["arguments", "launcher", "reading", "syntax", "no agent"],
)
def test_a_mistake_is_named(arena: Arena, code: str, sentence: str) -> None:
    assert sentence in refusal(arena, arena.write(code))


def test_the_starter_beats_an_idle_archer(arena: Arena) -> None:
    match = arena.play("archers", REPOSITORY / "bots/archers/starter.py", "@idle", settings={"score_to_win": 2})
    assert (match.ranks, match.faults()) == ([1, 2], [])
