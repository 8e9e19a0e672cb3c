"""The libraries' own tests. A warning fails too, but for those about `MultiDiscrete` and the lack of `render`."""

import gymnasium
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from playing import SHORT, short

from fuelpit_training import NAMES, ParallelEnv

pytestmark = pytest.mark.filterwarnings(
    "error", "ignore:Action space for each agent probably", "ignore:.*a render\\(\\) method"
)

SIMULTANEOUS = ["miners_v0", "archers_v0", "vgdl_v0"]
IDS = ["fuelpit/Miners-v0", "fuelpit/Mages-v0", "fuelpit/Conquer-v0", "fuelpit/Archers-v0", "fuelpit/VGDL-v0"]


def test_every_game_is_there():
    assert list(NAMES) == list(SHORT)


@pytest.mark.parametrize("name", NAMES)
def test_aec(name):
    api_test(short(name), num_cycles=100)
    seed_test(lambda: short(name), num_cycles=30)


@pytest.mark.parametrize("reward", ["outcome", "score", "lead"])
def test_aec_with_a_bot_and_a_limit(reward):
    api_test(short("conquer_v0", bots={0: "@random", 2: "@idle"}, reward=reward, max_turns=50), num_cycles=100)


@pytest.mark.parametrize("name", SIMULTANEOUS)
def test_parallel(name):
    parallel_api_test(ParallelEnv(name, settings=SHORT[name]), num_cycles=100)
    parallel_seed_test(lambda: ParallelEnv(name, settings=SHORT[name]), num_cycles=30)


@pytest.mark.parametrize("known_as", IDS)
def test_gymnasium(known_as):
    check_env(gymnasium.make(known_as).unwrapped)


def test_pettingzoo_knows_the_games():
    assert pettingzoo.make("aec", "fuelpit/Conquer-v0", seats=3).possible_agents == ["player_0", "player_1", "player_2"]
    tanks = pettingzoo.make("parallel", "fuelpit/VGDL-v0", settings={"game": "tanks"})
    assert tanks.possible_agents == ["player_0", "player_1"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_processes_can_compile_and_play_bots(monkeypatch, tmp_path):
    """The parent makes the first of these too, so the second is compiled after a fork from a process with threads."""
    monkeypatch.setenv("FUELPIT_CACHE", str(tmp_path))
    makers = [lambda bot=bot: gymnasium.make("fuelpit/Mages-v0", opponent=bot) for bot in ("@random", "@starter")]
    envs = gymnasium.vector.AsyncVectorEnv(makers, context="fork")
    envs.reset(seed=0)
    *_, info = envs.step([0, 0])
    envs.close()
    assert info["action_mask"].shape == (2, 49)
