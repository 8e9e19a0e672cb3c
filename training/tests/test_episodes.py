"""Seeds, copies, rewards, endings, opponents and replays."""

import copy
import pickle
import re
import runpy
from pathlib import Path

import pytest
from playing import SHORT, play, returns, short

from fuelpit_training import NAMES, AECEnv, Env, ParallelEnv, Reply

ROOT = Path(__file__).parents[2]


def test_a_seed_decides_its_episode_and_those_after_it():
    def episodes(seed):
        env = short("mages_v0")
        env.reset(seed=seed)
        first = play(env)
        env.reset()
        return first, play(env)

    assert episodes(2**128 - 1) == episodes(2**128 - 1)
    assert len({str(episode) for seed in (1, 2, None, None) for episode in episodes(seed)}) == 8


@pytest.mark.parametrize("duplicate", [AECEnv.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("name", "bots"), [*((name, {}) for name in NAMES), ("conquer_v0", {0: "@random"})])
def test_a_copy_plays_on_like_its_original_and_apart_from_it(name, bots, duplicate):
    env = short(name, bots=bots, reward="lead")
    env.reset(seed=3)
    play(env, 7)
    twin, detour = duplicate(env), duplicate(env)
    elsewhere, future = play(detour, seed=2), play(twin, seed=1)
    assert play(env, seed=1) == future != elsewhere


@pytest.mark.parametrize("name", NAMES)
def test_an_episode_is_a_replay_that_verifies(name, fuelpit, tmp_path):
    env = short(name)
    env.reset(seed=5)
    play(env)
    env.save_replay(tmp_path / "episode.fpr")
    result = fuelpit("verify", tmp_path / "episode.fpr")
    assert (result["seed"], result["metered"]) == ("5", False)
    assert [seat["score"] for seat in result["seats"]] == env.scores()


def test_an_episode_against_a_bot_is_the_match_that_the_command_line_plays(fuelpit, tmp_path):
    env = Env("miners_v0", settings=SHORT["miners_v0"], opponent="@random", seat=1)
    env.reset(seed=9)
    for _ in range(10):
        env.step(Reply([]))
    # Saving starts the bot afresh, from the history.
    env.save_replay(tmp_path / "early.fpr")
    while not env.step(Reply([]))[2]:
        pass
    env.save_replay(tmp_path / "whole.fpr")

    early, ours = (fuelpit("verify", tmp_path / name) for name in ("early.fpr", "whole.fpr"))
    settings = ["--set", "length.min=30", "--set", "length.max=40"]
    theirs = fuelpit("run", "miners", "@random", "@idle", "--seed", 9, *settings, "--out", tmp_path / "run.fpr")
    assert early["turns"] == 10
    assert (ours["hash"], ours["seats"][0]) == (theirs["hash"], theirs["seats"][0])


def test_opponents_can_be_python_files(fuelpit, tmp_path):
    env = Env("mages_v0", opponent=ROOT / "bots/mages/starter.py")
    env.reset(seed=0)
    while not (step := env.step(0))[2]:
        pass
    assert step[1] == -1
    env.save_replay(tmp_path / "loss.fpr")
    seats = fuelpit("verify", tmp_path / "loss.fpr")["seats"]
    assert [(seat["name"], seat["rank"]) for seat in seats] == [("player_0", 2), ("starter", 1)]


def test_a_bot_that_crashes_is_reported_and_a_game_can_end_before_the_first_move(tmp_path):
    (tmp_path / "broken.py").write_text("def turn(message):\n    return 1 / 0\n")
    env = Env("mages_v0", opponent=tmp_path / "broken.py")
    with pytest.warns(RuntimeWarning, match="the bot broken in seat 1 .*save the replay"):
        env.reset(seed=0)
    assert env.step(0)[1:4] == (1, True, False)
    with pytest.raises(RuntimeError, match="has ended; call reset"):
        env.step(0)


def test_the_outcome_counts_the_seats_beaten_less_those_lost_to(fuelpit, tmp_path):
    env = short("conquer_v0")
    env.reset(seed=1)
    earned = returns(play(env))
    env.save_replay(tmp_path / "episode.fpr")
    ranks = [seat["rank"] for seat in fuelpit("verify", tmp_path / "episode.fpr")["seats"]]
    assert sorted(ranks) == [1, 1, 3, 3]
    assert list(earned.values()) == pytest.approx([{1: 2 / 3, 3: -2 / 3}[rank] for rank in ranks])


@pytest.mark.parametrize(("action", "reward"), [("right", 1), ("left", -1)])
def test_a_lone_player_wins_or_loses(action, reward):
    game = """BasicGame
      SpriteSet
        goal > Door
      LevelMapping
        g > goal
      InteractionSet
        goal avatar > killSprite
      TerminationSet
        SpriteCounter stype=goal win=True
        Timeout limit=0 win=False"""
    env = Env("vgdl_v0", settings={"game": game, "level": ".Ag\n"})
    env.reset()
    assert env.step(Reply(action))[1:4] == (reward, True, False)


def test_dense_rewards_add_up_to_the_change_in_score():
    def earned(reward):
        env = short("mages_v0", reward=reward)
        env.reset(seed=4)
        total = returns(play(env))
        return [total["player_0"], total["player_1"]], env.scores()

    gains, (first, second) = earned("score")
    assert first != second
    assert gains == [first - 500, second - 500]
    assert earned("lead")[0] == [first - second, second - first]


def test_the_games_own_end_terminates_and_max_turns_truncates():
    def last_step(max_turns):
        env = ParallelEnv("vgdl_v0", settings={"game": "crates", "last_tick": 4}, max_turns=max_turns)
        env.reset()
        steps = []
        while env.agents:
            steps.append(env.step({"player_0": 0}))
        return len(steps), *(values["player_0"] for values in steps[-1][1:4])

    assert [last_step(None), last_step(5)] == [(5, -1, True, False)] * 2
    assert last_step(4) == (4, 0, False, True)


def test_the_example_learns_to_beat_random_play(capsys):
    runpy.run_path(str(ROOT / "training/examples/learn_mages.py"))
    before, after = map(int, re.findall(r"(\d+)%", capsys.readouterr().out))
    assert 35 <= before <= 65
    assert after >= 90


def test_the_code_in_the_manual_runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/training.md").read_text(encoding="utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})
    assert (tmp_path / "episode.fpr").exists()
