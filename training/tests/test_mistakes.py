"""Bad input gets one sentence, and loses nothing."""

import numpy as np
import pytest

from fuelpit_training import AECEnv, Env, ParallelEnv, Reply


@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (lambda: AECEnv("mages"), "there is no environment 'mages'; choose from miners_v0, mages_v0"),
        (lambda: AECEnv("mages_v0", settings={"round": 3}), "mages has no setting 'round'; did you mean rounds"),
        (lambda: AECEnv("mages_v0", seats=3), "Mages takes 2 bots, not 3"),
        (lambda: AECEnv("conquer_v0", seats=10**12), "seats must be a whole number from 1 to 32"),
        (lambda: Env("conquer_v0", seats=10**12), "seats must be a whole number from 1 to 32"),
        (lambda: AECEnv("mages_v0", reward="wins"), "the reward must be outcome, score or lead, not 'wins'"),
        (lambda: AECEnv("mages_v0", max_turns=0), "max_turns must be from 1"),
        (lambda: AECEnv("mages_v0", bots={2: "@idle"}), "there is no seat 2; this match has 2"),
        (lambda: AECEnv("mages_v0", bots={0: "@idle", 1: "@idle"}), "every seat has a bot"),
        (lambda: AECEnv("mages_v0").reset(seed=-1), "a seed is a whole number"),
        (lambda: AECEnv("mages_v0", teams={0: [{"name": "Ash"}]}).reset(), "missing field `element`"),
        (lambda: AECEnv("conquer_v0", teams={0: []}).reset(), "conquer_v0 has no teams"),
        (lambda: ParallelEnv("mages_v0"), "the seats take turns, so use AECEnv"),
        (lambda: Env("mages_v0", opponent="@best"), "mages has no house bot '@best'; it has @idle"),
        (lambda: Env("conquer_v0", seats=3, opponent=["@idle"]), "seats is 3, but .* make 2"),
    ],
)
def test_a_wrong_argument_is_named(make, sentence):
    with pytest.raises(ValueError, match=sentence):
        make()


def test_a_file_that_is_no_bot_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot read .*gone\.wasm"):
        Env("mages_v0", opponent=tmp_path / "gone.wasm")
    (tmp_path / "cut.wasm").write_bytes(b"\0asm\1\0\0\0\1")
    with pytest.raises(ValueError, match=r"cut\.wasm "):
        Env("mages_v0", opponent=tmp_path / "cut.wasm")


def test_nothing_works_before_a_reset():
    with pytest.raises(RuntimeError, match="call reset"):
        AECEnv("mages_v0").step(0)


@pytest.mark.parametrize("action", [6, -1, 1.0, None, "left", [1, 2], Reply("sideways")])
def test_a_malformed_action_changes_nothing_for_anybody(action):
    env = ParallelEnv("vgdl_v0", settings={"game": "tanks"})
    env.reset(seed=0)
    with pytest.raises(ValueError, match=r"an action is a whole number from 0 to 5|is not an action"):
        env.step({"player_0": 1, "player_1": action})
    env.step({"player_0": np.int32(2), "player_1": np.array(3)})
    message = env.message("player_0")
    assert (message["tick"], [player["last_action"] for player in message["players"]]) == (1, ["left", "down"])


def test_a_reply_can_hold_numpys_numbers():
    assert repr(Reply({"to": np.int64(3), "list": np.arange(2)})) == 'Reply({"to": 3, "list": [0, 1]})'


def test_a_masked_action_is_skipped_as_in_the_arena():
    env = Env("vgdl_v0", settings={"game": "crates"})
    env.reset()
    assert not env.action_masks()[5]
    env.step(5)
    assert env.refusals() == ["your avatar has no action use, so it counts as nil"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_setting_can_name_a_file_however_it_was_saved(encoding, tmp_path):
    path = tmp_path / "map.txt"
    path.write_bytes("# Café\r\nAA BB\r\nBB AA CC\r\nCC BB".encode(encoding))
    for value in (path, str(path)):
        env = AECEnv("conquer_v0", seats=2, settings={"map": value, "rounds": np.int64(3)})
        assert env.layout["links"] == (4, 2)
