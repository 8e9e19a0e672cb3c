"""Each layout, against the JSON that a bot gets and the columns of docs/training-layouts.md."""

import numpy as np
import pytest
from playing import play

from fuelpit_training import AECEnv, Reply

approx = pytest.approx


def parts_of(env, agent):
    return env.unpack(env.observe(agent)["observation"])


def test_the_layouts_are_those_of_their_versions():
    names = ["miners_v0", "mages_v0", "conquer_v0", "archers_v0", "vgdl_v0"]
    shapes = [list(AECEnv(name).layout.values()) for name in names]
    assert shapes[0] == [(2,), (2, 3), (19, 27, 52), (128, 9)]
    assert shapes[1] == [(2,), (2, 5, 18), (2, 5, 4, 17), (4, 5)]
    assert shapes[2] == [(2,), (4, 5), (174, 6), (742, 2)]
    assert shapes[3] == [(6,), (4, 5), (8, 45), (16, 24), (32, 31), (24, 32)]
    assert shapes[4] == [(1,), (1, 7), (1, 5), (5, 11, 19)]


def test_mages():
    ash = {"name": "Ash", "element": "Fire", "health": 40, "attack": 30, "defense": 20, "speed": 10}
    sleet = {"name": "Sleet", "element": "Ice", "health": 25, "attack": 25, "defense": 25, "speed": 25}
    env = AECEnv("mages_v0", teams={0: [ash | {"spells": ["Backdraft"]}], 1: [sleet | {"spells": ["Ice Cage"]}]})
    env.reset(seed=0)
    assert env.agent_selection == "player_1"
    assert env.reply("player_1", 1) == {"cast": {"spell": "Ice Cage", "target": {"enemy": 0}}}
    env.step(1)
    parts = parts_of(env, "player_0")
    # The elements are Earth, Fire, Ice, Normal, Thunder and Water.
    fire = [0, 1, 0, 0, 0, 0]
    assert parts["battle"] == approx([0.1, 0])
    assert parts["mages"][0, 0] == approx([1, 1, 1, 0, 1, 0.4, 0.3, 0.2, 0.1, 0, 0, -1 / 6, *fire])
    assert parts["spells"][0, 0, 0] == approx([1, 0, 90 / 140, 1, 0.04, 0.5, 0, 0, 0, 0, 0, *fire])
    assert parts["effectiveness"][0] == approx([1, 0, 0, 0, 0])
    assert not parts["mages"][:, 1:].any()
    assert parts_of(env, "player_1")["mages"][1, 0, 5:9] == approx([0.4, 0.3, 0.2, 0.1])


def test_conquer():
    env = AECEnv("conquer_v0", seats=3, settings={"map": "small"})
    env.reset(seed=0)
    play(env, 31)
    message, links = env.message("player_1"), env.briefing("player_1")[0]["map"]["links"]
    parts, countries = parts_of(env, "player_1"), len(links)
    assert parts["countries"][:, 0] == approx([troops / (troops + 3) for troops in message["troops"]])
    assert parts["countries"][:, 2:].tolist() == [[owner == seat for seat in (1, 2, 0)] for owner in message["owners"]]
    pairs = [[source, target] for source, targets in enumerate(links) for target in targets]
    assert (parts["links"] * countries - 1).round().tolist() == pairs
    assert parts["players"][:, 1].tolist() == [1, 0, 0]
    assert env.reply("player_1", 1 + 2 * 4 + 1) == {"deploy": {"to": 4, "troops": -1}}
    assert env.reply("player_1", 1 + 2 * countries + 3 * 5) == {"attack": {"from": pairs[5][0], "to": pairs[5][1]}}
    assert env.reply("player_1", env.action_space("player_1").n - 2) == {"donate": {"to": 0, "stonks": 0}}


@pytest.mark.parametrize(("seats", "size"), [(2, 3), (2, 50), (5, 16), (20, 3), (20, 50)])
def test_every_link_of_a_generated_map_has_a_row(seats, size):
    env = AECEnv("conquer_v0", seats=seats, settings={"map": "generated", "countries_per_seat": size})
    for seed in range(3):
        env.reset(seed=seed)
        links = sum(map(len, env.briefing("player_0")[0]["map"]["links"]))
        assert parts_of(env, "player_0")["links"].any(axis=1).sum() == links


def test_miners_looks_and_acts_the_same_from_both_seats():
    env = AECEnv("miners_v0", settings={"start.ore": 30})
    env.reset(seed=0)
    action = np.zeros(128, np.int64)
    action[1] = 4
    ship = env.message("player_1")["players"][1]["ships"][0]
    assert env.reply("player_1", action) == [{"id": ship["id"], "move": "left", "work": None}]
    env.step(action)
    env.step(action)
    assert np.array_equal(env.observe("player_0")["observation"], env.observe("player_1")["observation"])

    message, briefing, parts = env.message("player_0"), env.briefing("player_0")[0], parts_of(env, "player_0")
    assert parts["board"][0].sum() == briefing["width"] * briefing["height"]
    assert np.count_nonzero(parts["board"][1:3]) == len(message["deposits"])
    deposit = next(deposit for deposit in message["deposits"] if deposit["resource"] == "fuel")
    amount, (x, y) = deposit["amount"], deposit["pos"].values()
    assert parts["board"][2, y, x] == approx(amount / (amount + 10))
    x, y = message["players"][0]["ships"][0]["pos"].values()
    assert np.argwhere(parts["board"][3]).tolist() == [[y, x]]
    assert parts["board"][3:11, y, x - 1] == approx([0, 0, 1, 0, 0, 12 / 30, 0, 0])
    assert parts["pieces"][1] == approx([1, 0, 0, x / 52, y / 27, 1, 0, 0, 0])
    assert parts["players"][0, :2] == approx([0.5, 0])


def test_archers():
    settings = {"mode": "sandbox", "level": "2", "entities": "archer 100 107, archer 160 107, slime 300 105"}
    env = AECEnv("archers_v0", settings=settings)
    env.reset(seed=0)
    parts = parts_of(env, "player_1")
    assert parts["archers"][0, :5] == approx([1, 0.5, 107 / 240, 0, 0])
    assert parts["archers"][1, :5] == approx([1, 100 / 320, 107 / 240, -60 / 160, 0])
    assert parts["archers"][:, 9].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]
    assert parts["entities"][parts["entities"][:, 9] == 1, 1] == approx([300 / 320])
    assert parts["tiles"].T.tolist() == env.briefing("player_1")[1]["grid"]
    # Right and up, with jump and dodge.
    assert sorted(env.reply("player_1", 2 + 3 * 2 + 9 * 0b0101)["actions"]) == sorted("rujz")


MINES = """BasicGame
  SpriteSet
    mine > Immovable hidden=True
    coin > Immovable
  LevelMapping
    m > mine
    c > coin
  InteractionSet
    coin avatar > killSprite scoreChange=20
  TerminationSet
    Timeout limit=9
"""


def test_vgdl():
    env = AECEnv("vgdl_v0", settings={"game": MINES, "level": "Ac.\n..m\n"})
    env.reset(seed=0)
    env.step(Reply("right"))
    parts, types = parts_of(env, "player_0"), [kind["name"] for kind in env.briefing("player_0")[0]["types"]]
    assert np.argwhere(parts["grid"]).tolist() == [[types.index("avatar"), 0, 1], [types.index("mine"), 1, 2]]
    assert parts["players"][0, :4] == approx([0.5, 1, 1 / 3, 0])
    assert [env.reply("player_0", action) for action in range(6)] == ["nil", "up", "left", "down", "right", "use"]


def test_what_is_hidden_from_a_bot_leaves_no_trace():
    def first_sight(name, settings):
        env = AECEnv(name, settings=settings)
        env.reset(seed=0)
        return [array.tobytes() for array in env.observe("player_0").values()]

    def with_mine(level, conceal):
        return first_sight("vgdl_v0", {"game": MINES, "level": level, "conceal": conceal})

    assert with_mine("A.m\n", True) == with_mine("Am.\n", True)
    assert with_mine("A.m\n", False) != with_mine("Am.\n", False)
    # The same map, and another length.
    assert first_sight("miners_v0", {"length.secret": True}) == first_sight("miners_v0", {"length.secret": False})


def test_a_seat_cannot_see_what_another_has_chosen_for_the_same_turn():
    env = AECEnv("vgdl_v0", settings={"game": "tanks"})
    env.reset(seed=0)
    before = env.observe("player_1")["observation"], env.message("player_1")
    env.step(5)
    assert np.array_equal(before[0], env.observe("player_1")["observation"])
    assert before[1] == env.message("player_1")


def test_a_batch_unpacks_as_its_rows_do():
    env = AECEnv("mages_v0")
    env.reset(seed=0)
    batch = np.stack([env.observe(agent)["observation"] for agent in env.agents])
    assert np.array_equal(env.unpack(batch)["spells"][1], parts_of(env, "player_1")["spells"])
