"""The Conquer kit's own rules. Expected values were measured by running the original kit and server."""

import copy
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy
import pytest
from arena import original_file

from fuelpit.kits._numpy.namespace import NUMPY
from fuelpit.kits.conquer import util
from fuelpit.kits.conquer.conquer2_game import conquer2_game
from fuelpit.kits.conquer.game import game
from fuelpit.kits.conquer.random_agent import random_agent
from fuelpit.kits.conquer.simple_game import simple_game
from fuelpit.kits.conquer.special_game import special_game
from fuelpit.kits.conquer.timer import turn_timer


@pytest.fixture(autouse=True, params=[NUMPY, numpy], ids=["stand-in", "numpy"])
def np(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> Any:
    monkeypatch.setitem(sys.modules, "numpy", request.param)
    return request.param


def ring() -> Any:
    return util._matrix([[(it - 1) % 5, (it + 1) % 5] for it in range(5)])


def position(kind: Any = conquer2_game) -> Any:
    it = kind(3, ring()) if kind is conquer2_game else kind(ring(), 3, turn_timer(60))
    it.state[:], it.ownership[:] = [7, 1, 4, 0, 2], [1, 1, 2, 0, 3]
    it.players = [{"troops": troops, "countries": count} for troops, count in ((5, 2), (3, 1), (0, 1))]
    return it


def summary(it: game) -> str:
    owners = "".join("-012"[owner] for owner in it.ownership)
    assert [player["countries"] for player in it.players] == [owners.count(player) for player in "012"]
    purses = "".join(str(player["troops"]) for player in it.players)
    return f"{''.join(map(str, it.state))} {owners} {purses} {it.dead_players}"


def load_dice(monkeypatch: pytest.MonkeyPatch, faces: Iterator[int]) -> None:
    monkeypatch.setattr(util, "choices", lambda _, k: [next(faces) for _ in range(k)])


@pytest.mark.parametrize(
    ("player", "action", "dice", "after"),
    [
        (0, (0, 0, 1, 0), "", "76402 001-2 030 []"),
        (0, (0, 0, 1, -1), "", "73402 001-2 330 []"),
        (0, (2, 0, 1, 0), "", "17402 001-2 530 []"),
        (0, (2, 0, 1, -1), "", "44402 001-2 530 []"),
        (0, (2, 1, 0, 0), "", "71402 001-2 530 []"),
        (0, (3, 0, 4, 3), "", "41405 001-2 530 []"),
        (1, (3, 2, 3, 2), "", "71222 001-2 530 []"),
        (0, (4, 0, 1, 2), "", "71402 001-2 350 []"),
        (0, (1, 0, 4, 0), "65144", "61401 001-0 530 [2]"),
        (0, (1, 0, 4, 0), "63144", "51401 001-0 530 [2]"),
        (0, (1, 0, 4, 0), "44144", "51401 001-2 530 []"),
        (1, (1, 2, 3, 0), "111", "71312 00112 530 []"),
        (1, (1, 2, 1, 0), "1116", "71202 011-2 530 []"),
        (2, (1, 4, 0, 0), "3232", "71400 001-2 530 []"),
        (2, (1, 4, 0, 0), "6632", "51402 001-2 530 []"),
    ],
)
def test_worked_actions(monkeypatch: pytest.MonkeyPatch, player: int, action: Any, dice: str, after: str) -> None:
    load_dice(monkeypatch, map(int, dice))
    it = position()
    assert it.is_valid_action(action, player) is True
    assert it.take_valid_action(action, player) is False
    assert summary(it) == after


def test_an_invalid_action_changes_nothing() -> None:
    it = position()
    refused = [(0, 0, 1, 6), (0, 0, 2, 1), (0, 0, 1, -2), (2, 0, 1, 7), (3, 0, 1, 3), (1, 1, 2, 0), (4, 0, 0, 1)]
    for action in [*refused, (1, 0, 3, 0), (5, 0, 0, 0), (0, 0, -4, 1), (0, 0, 1, 1.5), (0, 0, 1), None]:
        assert (it.is_valid_action(action, 0), it.take_valid_action(action, 0)) == (False, False)
    assert summary(it) == summary(position())


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (game, "0000 0010 1040 2010 3040 4010 4020 5000"),
        (special_game, "0000 0010 000-1 001-1 1040 2010 201-1 3040 304-1 4010 4020 401-1 402-1 5000"),
        (conquer2_game, "0005 0015 0002 0012 1046 2016 2013 3046 3043 4015 4025 4012 4022 5006"),
    ],
)
def test_worked_listings(kind: Any, expected: str, np: Any) -> None:
    it = position(kind)
    for listed in (it.get_valid_actions(0), it.get_valid_actions(0, [5, 4, 3, 2, 1, 0])):
        assert " ".join("".join(map(str, row)) for row in listed) == expected
        assert isinstance(listed, list if kind is conquer2_game else np.ndarray)
    tables = (it.get_valid_deployments, it.get_valid_attacks, it.get_valid_moves, it.get_valid_assists)
    assert [set(table(0)[:, 0]) for table in (*tables, it.get_valid_donations)] == [{0}, {1}, {2}, {3}, {4}]
    assert it.get_valid_deployments(2) == []
    with pytest.raises(ValueError, match="no valid action"):
        it.get_valid_actions(2, [0, 2])


def test_queries_have_the_originals_shapes() -> None:
    it = position()
    foreign = it.get_countries_not_owned_by(0)
    assert (it.get_countries_owned_by(0), foreign.tolist()) == ([0, 1], [[2], [3], [4]])
    assert (it.get_neighbours(0).tolist(), it.get_owner(3), it.get_troops(2), it.get_stonks(1)) == ([1, 4], -1, 4, 3)
    assert (it.graph[0, 4], it.graph[0][2], str(it.graph.dtype)) == (1, 0, "float64")
    assert it.is_valid_action([1, 0, foreign[2], 0], 0)
    it.update_country(0, 2, 0)
    it.update_country(2, 2, 0)
    assert (it.state.tolist(), it.get_owner(2)) == ([9, 1, 2, 0, 2], 0)


@pytest.mark.parametrize(
    ("attackers", "defenders", "odds"),
    [
        (2, 1, {(0, -2): 125, (-1, -1): 91}),
        (2, 2, {(0, -2): 295, (-1, -1): 420, (-2, 0): 581}),
        (3, 1, {(0, -3): 855, (-1, -2): 441}),
        (3, 2, {(0, -3): 2890, (-1, -2): 2611, (-2, -1): 2275}),
    ],
)
def test_the_exact_odds(monkeypatch: pytest.MonkeyPatch, attackers: int, defenders: int, odds: Any) -> None:
    load_dice(monkeypatch, (face for throw in product(range(1, 7), repeat=attackers + defenders) for face in throw))
    assert Counter(util.default_rng(attackers, defenders, 1) for _ in range(sum(odds.values()))) == odds


@pytest.mark.parametrize("duplicate", [game.copy, copy.deepcopy])
def test_a_copy_has_its_own_board_and_income(duplicate: Any) -> None:
    original = position(game)
    twin = duplicate(original)
    twin.simulate_attack(0, 4, 0, -1, -9)
    for _ in range(59):
        twin.timer.tick()
    assert (summary(original), summary(twin)) == ("71402 001-2 530 []", "51401 001-0 963 [2]")


def test_the_timer_fires_as_in_the_original() -> None:
    timer, fired = turn_timer(3), []
    timer.add_event(lambda: fired.append(tick))
    for tick in range(1, 12):  # noqa: B007
        timer.tick()
    assert fired == [2, 5, 8, 11]


def test_the_simple_game_trades_troop_for_troop() -> None:
    it = position(simple_game)
    it.take_action((1, 0, 4, 0), 0)
    assert summary(it) == "41401 001-0 530 [2]"


def test_random_agents_finish_a_game_of_their_own_on_the_ring() -> None:
    random.seed(1)
    it: Any = special_game(ring(), 2, turn_timer(60))
    assert (sorted(it.ownership), it.players) == ([0, 0, 0, 1, 2], [{"troops": 10, "countries": 1}] * 2)
    for turn in range(5000):
        if it.take_valid_action(random_agent(it, turn % 2).step(), turn % 2):
            break
        it.timer.tick()
    assert (it.get_countries_owned_by(turn % 2), it.dead_players) == ([0, 1, 2, 3, 4], [1 - turn % 2])


def test_the_competition_map_loads(tmp_path: Path) -> None:
    (tmp_path / "map.txt").write_text(original_file("samples/conquer/conquer2_map.txt"))
    graph, codes = util.load_countries(str(tmp_path / "map.txt"))
    assert (graph.shape, graph.sum(), codes[57], codes[165]) == ((177, 177), 739, "GB", "US")
    assert conquer2_game(2, graph).get_neighbours(57).tolist() == [50, 55, 73, 78, 117, 118]
