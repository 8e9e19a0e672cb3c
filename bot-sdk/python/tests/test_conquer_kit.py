"""The Conquer kit in real matches."""

import json
from collections import Counter

import pytest
from arena import REPOSITORY, Arena, original_file

ONE_ROUND = {"rounds": 1, "map": "small"}
IMPORT = "from game_utils.agent import agent\n"

# Takes sensible actions and mangled ones, and logs the mirror's verdict and every position that could follow.
PREDICTING = """
import json
import random

class predicting(agent):
    def step(self):
        game, me = self.game, self.player
        listed = game.get_valid_actions(me, random.choice([[0, 5], [1, 5], [1, 5], [1, 2, 5], range(6)]))
        action = list(random.choice(listed[:-1] or listed))
        if random.random() < 0.3:
            action[3] = random.choice([0, -1])
        if random.random() < 0.3:
            action[random.randrange(4)] = random.randrange(-2, 8)
        is_valid = game.is_valid_action(action, me)
        assert all(game.is_valid_action(it, me) for it in listed[:-1])

        futures = []
        for losses in self.throws(*action[1:3]) if is_valid and action[0] == 1 else [None]:
            future = game.copy()
            future.timer.now = game.timer.now
            won = future.simulate_attack(*action[1:3], me, *losses) if losses else future.take_valid_action(action, me)
            future.timer.tick()
            futures.append([future.state.tolist(), future.ownership.tolist(), future.players, future.dead_players, won])
        print(json.dumps([action[0], is_valid, futures]))
        # The next view must undo this.
        game.take_valid_action(listed[0], me)
        return action

    def throws(self, src, dest):
        dice, pairs = min(3, self.game.state[src]), min(2, self.game.state[dest])
        return [(-lost, lost - dice) for lost in range(pairs + 1)]
"""


@pytest.mark.parametrize(("economy", "interval"), [("kit", 9), ("server", 4)])
def test_the_mirror_predicts_what_the_engine_does(arena: Arena, economy: str, interval: int) -> None:
    bot = arena.write(IMPORT + PREDICTING)
    settings = {"map": "generated", "countries_per_seat": 3, "rounds": 400, "economy": economy}
    match = arena.play("conquer", bot, bot, arena.local(bot), seed=1, settings=settings | {"income.interval": interval})
    assert [match.faults(seat) for seat in range(3)] == [[], [], []]

    verdicts: Counter[tuple[int, bool]] = Counter()
    for turn in arena.dump(match)[1:]:
        lines = [line for note in turn["logs"] for line in note["log"].splitlines()]
        kind, is_valid, futures = json.loads(lines[0])
        assert any(line.startswith("[arena]") for line in lines) == (not is_valid and kind != 5), turn
        real = turn["state"]["position"]
        owners = [0 if it is None else it + 1 for it in real["owners"]]
        players = [{"troops": it["stonks"], "countries": it["countries"]} for it in real["players"]]
        assert [real["troops"], owners, players, real["dead"], min(owners) == max(owners)] in futures, turn
        verdicts[kind, is_valid] += 1
    assert all(verdicts[kind, is_valid] for kind in range(5) for is_valid in (True, False))
    assert real["dead"]


def test_the_example_bot_plays_unchanged(arena: Arena) -> None:
    page = original_file("seeds/003_*.txt")
    bot = arena.write(page[page.index("from .agent import agent") : page.index("The random agent first checks")])
    match = arena.play("conquer", bot, arena.local(bot), "@idle", settings={"rounds": 200})
    assert [match.faults(0), match.faults(1), match.log(0), match.log(1)] == [[]] * 4
    assert min(match.scores[:2]) > 1


def test_the_starter_beats_the_random_bot(arena: Arena) -> None:
    match = arena.play("conquer", REPOSITORY / "bots/conquer/starter.py", "@random")
    assert (match.scores, match.faults(), match.log()) == ([174, 0], [], [])


RETURNING = """
import numpy as np

class returning(agent):
    def __init__(self, game, player):
        super().__init__(game, player)
        self.state, self.home = game.state, game.get_countries_owned_by(player)[0]
        home = self.home
        self.actions = [
            np.array([0, 0, home, 1]), (0, 0, np.array([home]), 2.0), None, [0, 0, home], [0, 0, home, 0.5], "oops",
            [9, 0, home, 1], [0, 0, -1, 1], ZeroDivisionError, [0, 0, home, np.int64(4)], None,
        ]

    def step(self):
        print("troops", self.state[self.home])
        action = self.actions.pop(0)
        return 1 / 0 if action is ZeroDivisionError else action
"""


def test_any_four_integers_are_an_action_and_only_an_exception_is_a_fault(arena: Arena) -> None:
    bot = arena.write(IMPORT + RETURNING)
    match = arena.play("conquer", bot, arena.local(bot), settings={"rounds": 11})
    for seat in (0, 1):
        log = match.log(seat)
        assert [int(line.split()[1]) for line in log if line.startswith("troops")] == [0, 1, *[3] * 8, 7]
        assert "`step` returned 'oops', which is not four whole numbers." in log
        assert ["ZeroDivisionError" in it for it in match.faults(seat)] == [True]


def saying(name: str, imports: str = IMPORT, base: str = "agent") -> str:
    return f"{imports}\nclass {name}({base}):\n    def step(self):\n        print('{name}')\n"


UNUSABLE = "raise SystemExit('this file must not run')"
INSIDE = "from .agent import agent\n"
WHOLE_GAME = {
    "game_utils/__init__.py": "",
    "game_utils/agent.py": f"class agent: pass\n{UNUSABLE}",
    "game_utils/game.py": UNUSABLE,
    "game_utils/human_agent.py": saying("human_agent", INSIDE) + UNUSABLE,
    "game_utils/random_agent.py": saying("random_agent", INSIDE),
    "main.py": f"from game_utils.random_agent import random_agent\nclass Runner: pass\n{UNUSABLE}",
}
TWO_AGENTS = {**WHOLE_GAME, "game_utils/a.py": saying("other", INSIDE), "game_utils/b.py": saying("mine", INSIDE)}


@pytest.mark.parametrize(
    "files",
    [
        {**WHOLE_GAME, "game_utils/a.py": saying("mine", f"{INSIDE}from . import game, b"), "game_utils/b.py": ""},
        {**WHOLE_GAME, "game_utils/bots/a.py": saying("mine", "from ..agent import agent")},
        {**WHOLE_GAME, "a.py": saying("mine", "from game_utils.random_agent import random_agent as r", "r")},
        {**WHOLE_GAME, "game_utils/random_agent.py": saying("random_agent", INSIDE).replace("'random_agent", "'mine")},
        {**TWO_AGENTS, "bot.py": "from game_utils.b import mine"},
        {"a.py": saying("other"), "b.py": saying("mine", "from a import other", "other")},
        {"src/a.py": saying("mine", "import game_utils.agent, b", "game_utils.agent.agent"), "src/b.py": ""},
        {"agent.py": saying("mine", f"{INSIDE}from .b import *"), "b.py": ""},
        {"bot.py": saying("other") + saying("mine", "from game_utils.random_agent import random_agent")},
        {"bot.py": "agent = 'mine'\ndef turn(message):\n  if message['type'] == 'turn': print(agent)"},
    ],
    ids=["inside", "deeper", "beside", "over-random", "chosen", "heir", "subfolder", "relative", "last", "plain-bot"],
)
def test_the_right_agent_is_found_in_a_folder(arena: Arena, files: dict[str, str]) -> None:
    assert arena.play("conquer", arena.write(files), "@idle", settings=ONE_ROUND).log()[-1] == "mine"


def test_an_agent_saved_as_windows_1252_is_found(arena: Arena) -> None:
    bot = arena.write(saying("caf\xe9").encode("cp1252"))
    assert arena.play("conquer", bot, "@idle", settings=ONE_ROUND).log() == ["caf\xe9"]


def test_a_folder_of_several_agents_says_how_to_choose(arena: Arena) -> None:
    ran = arena.run("run", "conquer", arena.write(TWO_AGENTS), "@idle", "--set=rounds=1")
    assert "Add a bot.py at the top" in ran.stdout + ran.stderr
    assert "`from game_utils.a import other`" in ran.stdout + ran.stderr
