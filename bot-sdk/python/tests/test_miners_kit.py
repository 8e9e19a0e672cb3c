"""The Miners kit. Expected scores were measured by running the original game."""

from pathlib import Path

import pytest
from arena import REPOSITORY, Arena, original_file

from fuelpit.kits.miners.action import Action
from fuelpit.kits.miners.entities import Base, Entity, Fighter, Inventory, Miner, ResourceDeposit, Turret, diamond
from fuelpit.kits.miners.enums import Direction, Resource
from fuelpit.kits.miners.params import GameParams
from fuelpit.kits.miners.vec2 import vec2

SHORT = {"length.min": 3, "length.max": 3}
IMPORTS = """
import numpy.typing as npt
from action import Action
from agent import Agent, NullPlayer
from entities import *
from enums import Direction, Resource
"""


def saying(word: str) -> str:
    return f"{IMPORTS}\nclass Player(NullPlayer):\n    def close(self):\n        print({word!r})\n"


def tutorial_bot(arena: Arena) -> Path:
    page = original_file("seeds/002_*.txt")
    return arena.write(IMPORTS + page[page.index("class Player(Agent):") : page.index("Understanding the Code")])


@pytest.mark.parametrize(("seed", "score"), [(0, 150), (1, 526), (120, 545)])
def test_the_tutorial_bot_scores_as_in_the_original(arena: Arena, seed: int, score: int) -> None:
    assert arena.play("miners", tutorial_bot(arena), "@idle", seed=seed).scores == [score, 350]


STRESS = """
from zlib import crc32

class Player(Agent):
    def __init__(self, player, *, game_map, **kwargs):
        super().__init__(player)
        self.map, self.seen = game_map, {}

    def move(self, time, game_map, p1_inv, p2_inv):
        me = (p1_inv, p2_inv)[self.player - 1]
        assert game_map is self.map
        self.check(me)
        if time in (11, 101):
            left = sum(it.amount for row in game_map for it in row if isinstance(it, ResourceDeposit))
            print(me.score, me.ore, me.fuel, len(me.miners), len(me.fighters), len(me.under_construction), left)
        actions = [self.order(time, it) for it in sorted(me.bases + me.ships, key=lambda it: it.id)]
        # None of this may last.
        game_map[me.bases[0].pos], me.bases[0].health, me.ore = None, 1, 0
        me.miners.clear()
        return actions

    def check(self, me):
        assert me.score == 2 * me.ore + 5 * me.fuel + sum(it.value for it in me.entities)
        for it in me.entities:
            assert self.seen.setdefault(it.id, it) is it and it.p_inv is me and it.player == self.player
            assert self.map[it.pos] is it or it in self.map[it.pos].vehicles
        assert {it for it in self.seen.values() if it.health > 0} == set(me.entities)
        for it in me.under_construction:
            assert (it.building_type, it.total_ore_needed, it.total_fuel_needed) == (Turret, 20, 5)

    def order(self, time, entity):
        k, step = divmod(crc32(f"{time}:{entity.id}".encode()), 7)
        k %= 16
        if isinstance(entity, Base):
            return Action(entity).build(Miner if k < 4 else Fighter if k < 8 else Turret)
        action = Action(entity).move(Direction(("LUDRNRR" if self.player == 1 else "LUDRNLL")[step]))
        if k < 10:
            return action.mine()
        return action.cargo([] if k < 13 else list(map(Resource, "OOOF"))) if k < 15 else action.build(Turret)
"""


def test_every_kind_of_order_plays_out_as_in_the_original_in_the_sandbox_and_locally(arena: Arena) -> None:
    bot = arena.write(IMPORTS + STRESS)
    match = arena.play("miners", bot, arena.local(bot), seed=1, settings={"start.ore": 1500, "start.fuel": 400})
    reports = [[line for line in match.log(seat) if not line.startswith("[arena]")] for seat in (0, 1)]
    assert match.faults(0) == match.faults(1) == []
    assert reports[0] == ["4932 1420 377 4 2 2 2065", "3795 1063 275 4 5 14 1967"]
    assert reports[1] == ["5034 1447 384 1 5 0 2065", "3466 960 250 7 2 31 1967"]
    assert match.scores == [332, 347]


def test_the_starter_beats_the_random_bot(arena: Arena) -> None:
    match = arena.play("miners", REPOSITORY / "bots/miners/starter.py", "@random", seed=1)
    assert (match.ranks, match.faults()) == ([1, 2], [])
    assert match.scores[0] > 2000


DESCRIBING = """
from colorama import Fore, Style
from params import GameParams, TimeLimits

defaults = dict(vars(TimeLimits))

class Player(NullPlayer):
    def __init__(self, player, *, game_params, time_limits, map_w, map_h, game_map):
        print(f"{Fore.RED}{player}{Style.RESET_ALL}", map_w, map_h, game_map.shape, game_map[45, 12])
        print(game_params == GameParams(), defaults == vars(TimeLimits))
        miner = game_map[5, 12].vehicles[0]
        print(game_params.get_info(Turret).range, miner.cargo_space, game_params.ore_deposits.max_amt)
        print(TimeLimits.INIT, TimeLimits.MAIN, time_limits.INCREMENT, time_limits.DELAY)
"""


def test_the_constructor_is_told_the_map_and_the_settings_in_force(arena: Arena) -> None:
    bot = arena.write(IMPORTS + DESCRIBING)
    assert arena.play("miners", "@idle", bot).log(1)[:2] == [
        "2 51 23 (51, 23) Base(id=2, player=2, pos=(45, 12), health=10000)",
        "True True",
    ]
    settings = {"turret.range": 6, "hold": 7, "ore_deposits.cap": 30, "fuel.bank": 3 * 10**9, "fuel.turn": 25 * 10**7}
    assert arena.play("miners", "@idle", bot, settings=settings | SHORT).log(1)[1:] == [
        "False False",
        "6 7 30",
        "5.0 3.0 0.25 0.1",
    ]


@pytest.mark.parametrize(
    ("returned", "fault"),
    [
        ("None", None),
        ("{1: Action(p1_inv.miners[0])}.values()", None),
        ("[Action(p2_inv.miners[0]).move(Direction.UP)]", None),
        ("1 / 0", "ZeroDivisionError"),
        ("Action(p1_inv.miners[0])", "must return a list of `Action`s"),
        ("[3]", "one of the items is 3"),
        ("[Action(p1_inv.miners[0]).move((0, 1))]", "(0, 1) is not a Direction"),
    ],
)
def test_an_error_in_move_loses_the_match(arena: Arena, returned: str, fault: str | None) -> None:
    bot = arena.write(f"{IMPORTS}\nclass Player(Agent):\n  def move(self, t, m, p1_inv, p2_inv): return {returned}")
    match = arena.play("miners", bot, "@idle", settings=SHORT)
    assert match.ranks == ([2, 1] if fault else [1, 1])
    assert [fault in message for message in match.faults()] == [True] * bool(fault)


def test_an_error_in_close_is_only_logged(arena: Arena) -> None:
    bot = arena.write(f"{IMPORTS}\nclass Player(NullPlayer):\n  def close(self): raise OSError('too late')")
    match = arena.play("miners", bot, "@idle", settings=SHORT)
    assert (match.ranks, match.faults(), match.log()[-1]) == ([1, 1], [], "OSError: too late")


UNUSABLE = "raise SystemExit('this file must not run')"
OWN_PATHS = "import path_finding\n" + saying("mine").replace("'mine'", "path_finding.WORD")
PLAIN = "class Agent: pass\nclass Player(Agent): pass\ndef turn(message):\n  if message['type'] == 'end': print('mine')"


@pytest.mark.parametrize(
    "files",
    [
        {"player.py": saying("mine"), "entities.py": UNUSABLE, "run.py": f"from player import Player\n{UNUSABLE}"},
        {"player.py": saying("mine"), "old.py": saying("old"), "rivals/player.py": saying("rival")},
        {"player.py": "from brain import Smart as Player", "brain.py": saying("mine").replace("Player(", "Smart(")},
        {"notes.py": UNUSABLE, "src/player.py": OWN_PATHS, "src/path_finding.py": "WORD = 'mine'"},
        {"version2.py": saying("mine"), "agent.py": UNUSABLE},
        {"bot.py": PLAIN},
    ],
    ids=["whole-game", "several", "imported", "own-path-finder", "other-name", "plain-bot"],
)
def test_the_right_player_is_found_in_a_folder(arena: Arena, files: dict[str, str]) -> None:
    assert arena.play("miners", arena.write(files), "@idle", settings=SHORT).log()[-1] == "mine"


def test_the_log_names_the_copies_that_are_ignored(arena: Arena) -> None:
    bot = arena.write({"player.py": saying("mine"), "entities.py": "", "path_finding.py": ""})
    assert arena.play("miners", bot, "@idle", settings=SHORT).log()[0].endswith("are ignored: entities.py")


def test_a_folder_of_equal_players_says_how_to_choose(arena: Arena) -> None:
    bot = arena.write({"a/player.py": saying("a"), "b/player.py": saying("b")})
    ran = arena.run("run", "miners", bot, "@idle")
    assert "Both a/player.py and b/player.py have a `Player`. Put the one" in ran.stdout + ran.stderr


def test_vectors_and_directions() -> None:
    a = vec2(1, -2)
    assert [a + vec2(3, 4), a - vec2(3, 4), -a, a * 2, 2 * a] == [(4, 2), (-2, -6), (-1, 2), (2, -4), (2, -4)]
    assert (abs(a + a), str(a), repr(2 * a), {a: 1}[1, -2]) == (6, "(1, -2)", "vec2(2, -4)", 1)
    assert [(it.value, *it.vec) for it in Direction] == [
        ("U", 0, -1),
        ("D", 0, 1),
        ("R", 1, 0),
        ("L", -1, 0),
        ("N", 0, 0),
    ]
    assert [Direction.from_vec(it) for it in (vec2(-1, 0), vec2(1, 1))] == [Direction.LEFT, Direction.NONE]
    assert list(diamond(vec2(0, 1), 2, 2, 9)) == [(0, 0), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2)]


def test_entities_have_the_numbers_of_the_rules() -> None:
    miner, fighter, turret = (it(1, vec2(0, 0), Inventory(1, GameParams()), None) for it in (Miner, Fighter, Turret))
    assert [(it.damage, it.range, it.value) for it in (miner, fighter, turret)] == [
        (300, 2, 20),
        (600, 3, 25),
        (900, 4, 45),
    ]
    miner.health = 99
    assert (miner.value, turret.vehicle_capacity, fighter.attacks) == (1, 4, (Entity,))
    assert [Entity.find_type(it).__name__ for it in "MKBTC"] == [
        "Miner",
        "Fighter",
        "Base",
        "Turret",
        "UnderConstruction",
    ]
    assert ResourceDeposit(3, Resource.ORE) == ResourceDeposit(3, Resource.ORE) != ResourceDeposit(3, Resource.FUEL)


def test_later_work_replaces_earlier_and_an_unsuited_call_changes_nothing() -> None:
    miner, base = (it(1, vec2(0, 0), Inventory(1, GameParams()), None) for it in (Miner, Base))
    action = Action(miner).build(Base).move(Direction.UP).mine(Direction.LEFT).build(Miner).cargo([Resource.ORE] * 5)
    assert (action._step, action._work) == ("up", {"mine": "left"})
    action = Action(base).build(Fighter).move(Direction.UP).mine().cargo([]).build(Turret)
    assert (action._step, action._work) == (None, {"build": "fighter"})
